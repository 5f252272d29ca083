/** Changes to whole lines, which a small model gets right where it garbles a rewrite. */
import { isJson } from '../../../shared/json';
import { escapeRegExp, filledLines, words } from '../../../shared/text';
import { Rows } from './edit-rows';

export type LineChange =
  | { kind: 'change'; line: number; text: string }
  | { kind: 'replace'; word: string; by: string }
  | { kind: 'delete'; line: number }
  /** `below` is -1 for the top. */
  | { kind: 'add'; below: number; text: string }
  | { kind: 'move'; line: number; above: number }
  /** These lines take each other's places. */
  | { kind: 'order'; lines: number[] };

const indentOf = (line = ''): string => /^[ \t]*/.exec(line)?.[0] ?? '';
const indented = (text: string, like: string | undefined): string[] =>
  text.split('\n').map((line, at) => (at === 0 || indentOf(line) === '' ? indentOf(like) + line.trimStart() : line));

const EDGE = '[\\p{L}\\p{N}]';
export const wholeWord = (...words: string[]): RegExp =>
  new RegExp(`(?<!${EDGE})(?:${words.map(escapeRegExp).join('|')})(?!${EDGE})`, 'gu');

const SETTING = /^"([^"]+)"\s*:\s*("?)(.*?)\2(,?)$/;

/** A record that has a line to itself keeps its braces and its comma. */
function inBracesOf(old: string, written: string): string | undefined {
  const [, start, end] = /^(\{\s*)".*?(\s*\},?)$/.exec(old) ?? [];
  const inside = written.replace(/,$/, '').replace(/^\{\s*(.*?)\s*\}$/, '$1');
  return start && isJson(`{${inside}}`) ? start + inside + end : undefined;
}

/** A new value for a key of a JSON file, with the quotation marks and the comma that the old line had. */
export function inSyntaxOf(old: string, written: string): string {
  const [, key, quote, , comma] = SETTING.exec(old.trim()) ?? [];
  const value = key && new RegExp(`^["']?${escapeRegExp(key)}["']?\\s*:\\s*(.*?),?$`).exec(written.trim())?.[1];
  if (!value) return inBracesOf(old.trim(), written.trim()) ?? written;
  return `"${key}": ${quote && !value.startsWith('"') ? JSON.stringify(value) : value}${comma}`;
}

/** Beside an item of a list, a line without a mark of its own gets that item's. */
export function asItemLike(neighbour: string | undefined, written: string): string {
  const mark = /^\s*([-*+•] (?:\[[ xX]\] )?)/.exec(neighbour ?? '')?.[1]?.replace(/x/i, ' ') ?? '';
  return /^[\p{L}\p{N}][^\n]*$/u.test(written) && !/^\d+[.)] /.test(written) ? mark + written : written;
}

/** Line by line and all at once, so that two words can change places. */
function withWordsReplaced(text: string, changes: LineChange[]): string[] {
  const by = new Map(changes.flatMap((one) => (one.kind === 'replace' ? [[one.word, one.by] as const] : [])));
  if (by.size === 0) return text.split('\n');
  const pattern = wholeWord(...[...by.keys()].sort((a, b) => b.length - a.length));
  return text.split('\n').map((line) => line.replace(pattern, (word) => by.get(word) ?? word));
}

/** Line numbers are those of the text as it was, whatever the order of the changes. */
export function applyChanges(text: string, changes: LineChange[]): string {
  const lines = withWordsReplaced(text, changes);
  const slots = lines.map((line) => ({ above: [] as string[], own: [line], below: [] as string[] }));
  for (const change of changes) {
    if (change.kind === 'change') slots[change.line]!.own = indented(change.text, lines[change.line]);
    if (change.kind === 'delete') slots[change.line]!.own = [];
    if (change.kind !== 'add') continue;
    const into = change.below < 0 ? slots[0]!.above : slots[change.below]!.below;
    const added = indented(change.text, lines[change.below]);
    if (!into.join('\n').endsWith(added.join('\n')) || into.length === 0) into.push(...added);
  }
  for (const change of changes) {
    if (change.kind !== 'order') continue;
    const order = [...new Set(change.lines)];
    const contents = order.map((line) => slots[line]!.own);
    order.toSorted((a, b) => a - b).forEach((line, at) => (slots[line]!.own = contents[at]!));
  }
  for (const change of changes)
    if (change.kind === 'move' && change.line !== change.above)
      slots[change.above]!.above.push(...slots[change.line]!.own.splice(0));
  return slots.flatMap(({ above, own, below }) => [...above, ...own, ...below]).join('\n');
}

export function isIdle(text: string, change: LineChange): boolean {
  return change.kind === 'change' && change.text.trim() === text.split('\n')[change.line]?.trim();
}

/** Whether a change does more than put the lines that there are in another order. */
export function altersLines(text: string, change: LineChange): boolean {
  return change.kind === 'delete' || (change.kind === 'change' && !filledLines(text).includes(change.text.trim()));
}

/** Whether two lines only trade some of their words, as when two events change places and the dates stay. */
export function onlyTrades(text: string, changes: LineChange[]): boolean {
  const lines = text.split('\n');
  const rewrites = changes.filter((change) => change.kind === 'change');
  const wordsOf = (some: (string | undefined)[]): string => words(some.join(' ')).sort().join(' ');
  const [old, now] = [rewrites.map(({ line }) => lines[line]), rewrites.map((change) => change.text)];
  return changes.length === 2 && rewrites.length === 2 && wordsOf(old) === wordsOf(now);
}

/** The numbers of the lines that the changes rewrite or delete. */
export function touchedBy(changes: LineChange[]): number[] {
  return changes.flatMap((change) => (change.kind === 'delete' || change.kind === 'change' ? change.line : []));
}

/** The numbers of the lines that make one list with this one: no gap lies between, and no heading is among them. */
export function listAround(path: string, text: string, line: number): number[] {
  const lines = text.split('\n');
  const markOf = (one: string): string => /^\s*(?:[-*+•#[]|\d+[.)] )?/.exec(one)?.[0].replace(/\d+/, '1') ?? '';
  const header = Rows.of(path, text) ? lines.findIndex((one) => one.trim()) : -1;
  const belongs = (at: number): boolean =>
    at !== header &&
    !!lines[at]?.trim() &&
    !lines[at].trim().endsWith(':') &&
    markOf(lines[at]) === markOf(lines[line] ?? '');
  let [start, end] = [line, line];
  while (belongs(start - 1)) start--;
  while (belongs(end + 1)) end++;
  return Array.from({ length: end - start + 1 }, (_, at) => start + at);
}

/** The smallest run of whole lines that occurs only once and holds every difference, and what it becomes. */
export function editBetween(before: string, after: string): { oldText: string; newText: string } {
  const [old, now] = [before.split(/(?<=\n)/), after.split(/(?<=\n)/)];
  const shorter = Math.min(old.length, now.length);
  let [head, tail] = [0, 0];
  while (head < shorter && old[head] === now[head]) head++;
  while (head + tail < shorter && old.at(-1 - tail) === now.at(-1 - tail)) tail++;
  const run = (lines: string[]): string => lines.slice(head, lines.length - tail).join('');
  while (
    (head > 0 || tail > 0) &&
    (run(old).trim() === '' || before.indexOf(run(old)) !== before.lastIndexOf(run(old)))
  )
    [head, tail] = [Math.max(0, head - 1), Math.max(0, tail - 1)];
  return { oldText: run(old), newText: run(now) };
}
