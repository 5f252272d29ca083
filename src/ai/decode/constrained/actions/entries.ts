/** The lines of a file that a message is about. With the others in view, a small model goes on and changes them too. */
import { isTable } from '../../../../shared/file-types';
import { baseName, stems } from '../../../../shared/text';
import { weigh } from '../../weigh';
import { glossOf } from '../dialogue';
import type { Scene } from './action';
import { isNamesake, meansEither, wordingOf } from './namesakes';

/** Each line costs a request. */
const MAX_WEIGHED = 30;
const MIN_KEPT = 2;
/** A smaller step between two weights is chance. */
const CLEAR_GAP = 1;
/** What it adds to a line's weight that the message has a word which no other line has. */
const OWN_WORD = 2;
const HEADING = /^(#|\[.*\]$)/;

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

/** The places of the lines that alone have one of a message's longer words. */
export function singledOut(lines: string[], message: string): number[] {
  const held = lines.map((line) => stems(line));
  return stems(message).flatMap((stem) => {
    const places = held.flatMap((own, place) => (own.includes(stem) ? place : []));
    return places.length === 1 && /\p{L}{4}/u.test(stem) ? places : [];
  });
}

export interface Concerned {
  /** By line number, each with its weight and with what it stands under. */
  entries: Map<number, { weight: number; label: string }>;
  /** What they stand under. */
  parents: number[];
}

/** Among the lines numbered in `shown`. Undefined when none stands out. */
export async function concernedIn(
  scene: Scene,
  path: string,
  text: string,
  shown: number[],
): Promise<Concerned | undefined> {
  const lines = text.split('\n');
  const parents = new Map(shown.map((at) => [at, parentsOf(path, lines, at)]));
  const headings = new Set([...parents.values()].flat());
  const entries = shown.filter((at) => !headings.has(at) && /[\p{L}\p{N}]/u.test(lines[at] ?? ''));
  if (entries.length <= MIN_KEPT || entries.length > MAX_WEIGHED) return undefined;
  const hasSections = new Set(entries.map((at) => String(parents.get(at)))).size > 1;
  const labelOf = (at: number): string =>
    [...((hasSections && parents.get(at)) || []), at].map((one) => lines[one]?.trim()).join(' ');
  const gloss = glossOf(scene.turn, scene.plan);
  const odds = await weigh(scene.turn, entries.map(labelOf), {
    noun: 'entry',
    of: baseName(path),
    gloss,
  });
  const named = singledOut(
    entries.map((at) => lines[at] ?? ''),
    wordingOf(scene),
  );
  const weights = odds?.map((weight, place) => weight + (named.includes(place) ? OWN_WORD : 0));
  const places = weights && standingOut(weights);
  if (!places) return undefined;
  const kept = entries.flatMap((at, place) =>
    places.includes(place) ? [[at, { weight: weights[place] ?? 0, label: labelOf(at) }] as const] : [],
  );
  return { entries: new Map(kept), parents: kept.flatMap(([at]) => parents.get(at) ?? []) };
}

/** A line that changed, and those that nothing in the message tells from it although it means only one. */
export async function twinsAmong(
  scene: Scene,
  { entries }: Concerned,
  text: string,
  touched: number[],
): Promise<string[]> {
  const lines = text.split('\n').map((line) => line.trim());
  const wording = wordingOf(scene);
  for (const [at, own] of [...entries].filter(([at]) => touched.includes(at))) {
    const near = [...entries].filter(([, { weight, label }]) => label !== own.label && weight > own.weight - CLEAR_GAP);
    const same = near.filter(([other]) => lines[other] === lines[at] && !touched.includes(other));
    const alike = near.filter(
      ([other, { label }]) =>
        isNamesake(wording, own.label, label) &&
        (!touched.includes(other) || (other > at && isNamesake(wording, label, own.label))),
    );
    const twins = [own.label, ...(same.length > 0 ? same : alike).map(([, { label }]) => label)];
    if (same.length > 0 || (alike.length > 0 && (await meansEither(scene, twins.slice(0, 2))))) return twins;
  }
  return [];
}
