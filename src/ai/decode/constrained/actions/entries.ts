/** The lines of a file that a message is about. With the others in view, a small model goes on and changes them too. */
import { isTable } from '../../../../shared/file-types';
import { baseName } from '../../../../shared/text';
import { objectOf } from '../../structured';
import { weigh } from '../../weigh';
import { Dialogue, glossOf, type Example } from '../dialogue';
import type { Scene } from './action';

/** Each line costs a request. */
const MAX_WEIGHED = 30;
const MIN_KEPT = 2;
/** A smaller step between two weights is chance. */
const CLEAR_GAP = 1;
const HEADING = /^(#|\[.*\]$)/;

const [NAMED, ADD, ORDER, ALL] = [
  'change or remove the entries that it names',
  'add a new entry',
  'reorder the entries',
  'go through the whole file',
];
const SCOPE = 'What does it want done in the file?';
const EXAMPLES = Object.entries({
  'got the milk n eggs already, cross em off': NAMED,
  'paid the plumber 80 quid on 4 may, stick it in my expenses': ADD,
  'pon todo en mayúsculas': ALL,
  'the car should come before the fence': ORDER,
  'omar said yes to the party, update it': NAMED,
  'double every amount': ALL,
  'der Wecker soll um halb 8 klingeln': NAMED,
  'clear out whatever has been ticked': ALL,
  'we need eggs too': ADD,
}).map(([message, wants]): Example => [`The user's message: ${message}\n${SCOPE}`, { wants }]);

const depthOf = (line: string): number => line.length - line.trimStart().length;

/** The numbers of the lines that a line stands under: a table's header, or its heading and the keys that hold it. */
export function parentsOf(path: string, lines: string[], at: number): number[] {
  const filled = lines.flatMap((line, other) => (other < at && line.trim() ? other : []));
  if (isTable(path)) return filled.slice(0, 1);
  const parents: number[] = [];
  let depth = depthOf(lines[at] ?? '');
  for (const other of filled.reverse()) {
    const line = lines[other] ?? '';
    if (HEADING.test(line)) return [other, ...parents];
    if (depthOf(line) >= depth) continue;
    parents.unshift(other);
    depth = depthOf(line);
  }
  return parents;
}

/** The places of the weights above the widest gap. Undefined when none stand out. */
export function standingOut(weights: number[]): number[] | undefined {
  const sorted = weights.toSorted((a, b) => b - a);
  const gaps = sorted.slice(1).map((weight, at) => (sorted[at] ?? 0) - weight);
  const widest = Math.max(0, ...gaps);
  if (widest < CLEAR_GAP) return undefined;
  const least = sorted[Math.max(MIN_KEPT - 1, gaps.indexOf(widest))] ?? 0;
  return weights.flatMap((weight, at) => (weight >= least ? at : []));
}

export interface Concerned {
  /** By line number, each with its weight and with what it stands under. */
  entries: Map<number, { weight: number; label: string }>;
  /** What they stand under. */
  parents: number[];
}

/** Among the lines numbered in `shown`. Undefined when the message is not about single entries, or none stands out. */
export async function concernedIn(
  { turn, plan }: Scene,
  path: string,
  text: string,
  shown: number[],
): Promise<Concerned | undefined> {
  const lines = text.split('\n');
  const parents = new Map(shown.map((at) => [at, parentsOf(path, lines, at)]));
  const headings = new Set([...parents.values()].flat());
  const entries = shown.filter((at) => !headings.has(at) && /[\p{L}\p{N}]/u.test(lines[at] ?? ''));
  if (entries.length <= MIN_KEPT || entries.length > MAX_WEIGHED) return undefined;
  const dialogue = Dialogue.apart(turn, plan, EXAMPLES);
  const scope = await dialogue.ask(
    `${dialogue.request}\n${SCOPE}`,
    objectOf({ wants: { enum: [NAMED, ADD, ORDER, ALL] } }),
  );
  if (scope?.wants !== NAMED) return undefined;
  const hasSections = new Set(entries.map((at) => String(parents.get(at)))).size > 1;
  const labelOf = (at: number): string =>
    [...((hasSections && parents.get(at)) || []), at].map((one) => lines[one]?.trim()).join(' ');
  const weights = await weigh(turn, entries.map(labelOf), {
    noun: 'entry',
    of: baseName(path),
    gloss: glossOf(turn, plan),
  });
  const places = weights && standingOut(weights);
  if (!places) return undefined;
  const kept = entries.flatMap((at, place) =>
    places.includes(place) ? [[at, { weight: weights[place] ?? 0, label: labelOf(at) }] as const] : [],
  );
  return { entries: new Map(kept), parents: kept.flatMap(([at]) => parents.get(at) ?? []) };
}

/** Lines that read the same, of which only some changed although nothing in the message tells them apart. */
export function twinsAmong({ entries }: Concerned, text: string, touched: number[]): string[] {
  const lines = text.split('\n').map((line) => line.trim());
  for (const [at, own] of entries) {
    const twins = [...entries].filter(
      ([other, { weight, label }]) =>
        lines[other] === lines[at] &&
        label !== own.label &&
        !touched.includes(other) &&
        weight > own.weight - CLEAR_GAP,
    );
    if (touched.includes(at) && twins.length > 0) return [own.label, ...twins.map(([, { label }]) => label)];
  }
  return [];
}
