/** The lines of a file that a message is about. With the others in view, a small model goes on and changes them too. */
import { isTable } from '../../../shared/file-types';
import { baseName, stems } from '../../../shared/text';
import { weigh } from '../../requests/weigh';
import { glossOf } from '../../requests/dialogue';
import type { Scene } from './action';
import { wordingOf } from './namesakes';

/** Each line costs a request. */
const MAX_WEIGHED = 30;
const MIN_KEPT = 2;
/** A smaller step between two weights is chance. */
export const CLEAR_GAP = 1;
/** What it adds to a line's weight that the message has a word which no other line has. */
const OWN_WORD = 2;
const HEADING = /^(#|\[.*\]$)/;

const isItem = (line = ''): boolean => /^\s*([-*+•]|\d+[.)]) /.test(line);
const depthOf = (line: string): number => line.length - line.trimStart().length;

/** The numbers of the lines that a line stands under: a table's header, or its heading and the keys that hold it. */
export function parentsOf(path: string, lines: string[], at: number): number[] {
  const filled = lines.flatMap((line, other) => (other < at && line.trim() ? other : []));
  if (isTable(path)) return filled.slice(0, 1);
  const parents: number[] = [];
  let depth = depthOf(lines[at] ?? '');
  for (const other of filled.reverse()) {
    const line = lines[other] ?? '';
    const isTitle = other === filled.at(-1) && /:\s*$/.test(line) && depthOf(lines[other + 1] ?? '') === 0;
    if (HEADING.test(line) || isTitle) return [other, ...parents];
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

/** By line number, each with its weight and with what it stands under. */
export type Entries = Map<number, { weight: number; label: string }>;

export interface Concerned {
  entries: number[];
  /** What they stand under. */
  parents: number[];
}

/** Among the lines numbered in `shown`. They all weigh the same where they are too few or too many to be weighed. */
export async function entriesIn(scene: Scene, path: string, text: string, shown: number[]): Promise<Entries> {
  const lines = text.split('\n');
  const parents = new Map(shown.map((at) => [at, parentsOf(path, lines, at)]));
  const headings = new Set([...parents.values()].flat());
  const entries = shown.filter((at) => !headings.has(at) && /[\p{L}\p{N}]/u.test(lines[at] ?? ''));
  const hasSections = new Set(entries.map((at) => String(parents.get(at)))).size > 1;
  const labelOf = (at: number): string =>
    [...((hasSections && parents.get(at)) || []), at].map((one) => lines[one]?.trim()).join(' ');
  const weighing = { noun: 'entry', of: baseName(path), gloss: glossOf(scene.turn, scene.plan) };
  const isWorthIt = entries.length > MIN_KEPT && entries.length <= MAX_WEIGHED;
  const odds = isWorthIt ? await weigh(scene.turn, entries.map(labelOf), weighing) : undefined;
  const named = singledOut(
    entries.map((at) => lines[at] ?? ''),
    wordingOf(scene),
  );
  const weightAt = (place: number): number => (odds ? (odds[place] ?? 0) + (named.includes(place) ? OWN_WORD : 0) : 0);
  return new Map(entries.map((at, place) => [at, { weight: weightAt(place), label: labelOf(at) }]));
}

/** Undefined when none stands out. */
export function concernedAmong(all: Entries, path: string, text: string): Concerned | undefined {
  const outstanding = (some: number[]): number[] =>
    standingOut(some.map((at) => all.get(at)?.weight ?? 0))?.flatMap((place) => some[place] ?? []) ?? [];
  const lines = text.split('\n');
  const [first = -1, ...others] = all.keys();
  const kept = outstanding([first, ...others]);
  // A first line may be a title without a mark. It fits any message about its file, and would take an entry's place.
  const mayBeTitle = kept.includes(first) && first === lines.findIndex((line) => line.trim()) && !isItem(lines[first]);
  const entries = [...new Set([...kept, ...(mayBeTitle ? outstanding(others) : [])])];
  return entries.length > 0 ? { entries, parents: entries.flatMap((at) => parentsOf(path, lines, at)) } : undefined;
}
