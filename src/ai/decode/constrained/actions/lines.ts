/** Changes to whole lines, which a small model gets right where it garbles a rewrite. */
import { isJson } from '../../../../shared/json';
import { escapeRegExp, filledLines } from '../../../../shared/text';
import { Rows } from './rows';
import { faultInSettings } from './settings';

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
const wholeWord = (word: string): RegExp => new RegExp(`(?<!${EDGE})${escapeRegExp(word)}(?!${EDGE})`, 'gu');

const LONE_FIGURE = new RegExp(`(?<!${EDGE})\\d+(?!${EDGE})`, 'gu');
const SETTING = /^"([^"]+)"\s*:\s*("?)(.*?)\2(,?)$/;

/** A new value for a key of a JSON file, with the quotation marks and the comma that the old line had. */
export function inSyntaxOf(old: string, written: string): string {
  const [, key, quote, , comma] = SETTING.exec(old.trim()) ?? [];
  const value = key && new RegExp(`^["']?${escapeRegExp(key)}["']?\\s*:\\s*(.*?),?$`).exec(written.trim())?.[1];
  if (!value) return written;
  return `"${key}": ${quote && !value.startsWith('"') ? JSON.stringify(value) : value}${comma}`;
}

/** Beside an item of a list, a line without a mark of its own gets that item's. */
export function asItemLike(neighbour: string | undefined, written: string): string {
  const mark = /^\s*([-*+•] (?:\[[ xX]\] )?)/.exec(neighbour ?? '')?.[1]?.replace(/x/i, ' ') ?? '';
  return /^[\p{L}\p{N}][^\n]*$/u.test(written) && !/^\d+[.)] /.test(written) ? mark + written : written;
}

/** Line numbers are those of the text as it was, whatever the order of the changes. */
export function applyChanges(text: string, changes: LineChange[]): string {
  const replace = (line: string): string =>
    changes.reduce((now, one) => (one.kind === 'replace' ? now.replace(wholeWord(one.word), () => one.by) : now), line);
  const lines = text.split('\n').map(replace);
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

/** What is wrong with an edit whatever was asked, in words for the model. */
export function faultIn(path: string, before: string, after: string, changes: LineChange[]): string | undefined {
  if (after === before) return `That leaves ${path} as it is.`;
  if (isJson(before) && !isJson(after)) return `That leaves ${path} without valid JSON.`;
  const rewrites = changes.filter((change) => change.kind === 'change');
  const disputed = rewrites.find((one) => rewrites.some(({ line, text }) => line === one.line && text !== one.text));
  if (disputed)
    return `Two changes rewrite the line "${before.split('\n')[disputed.line]?.trim()}". Give each line once, with all that changes in it.`;
  const [old, now] = [filledLines(before), filledLines(after)];
  const written = changes.flatMap((change) => ('text' in change ? filledLines(change.text) : []));
  const isRepeated = (line: string): boolean => now.indexOf(line) < now.lastIndexOf(line);
  const twice = new Set(old).size === old.length && written.find((line) => old.includes(line) && isRepeated(line));
  if (twice)
    return `That would give ${path} the line "${twice}" twice. To reorder, give the lines in their new order, as {"order": […]}.`;
  const copied = changes.filter(
    (one) =>
      one.kind === 'change' &&
      old.includes(one.text.trim()) &&
      !before.split('\n')[one.line]?.includes(one.text.trim()),
  );
  if (copied.length > 2)
    return 'Do not write lines over each other. Give only the line that moves, as {"move_to_top": …}, {"move_to_end": …} or {"move": …, "over": …}.';
  const rows = Rows.of(path, before);
  return written.map((line) => rows?.faultIn(line)).find(Boolean) ?? faultInSettings(path, before, after);
}

/** What may be wrong with an edit, but may also be just what was asked. */
export function doubtAbout(path: string, before: string, changes: LineChange[]): string | undefined {
  const rows = Rows.of(path, before);
  const doubtOf = (change: LineChange): string | undefined => {
    if (change.kind === 'add') return rows?.doubtAbout(change.text);
    if (change.kind !== 'replace') return undefined;
    const { length } = before.split('\n').filter((line) => wholeWord(change.word).test(line));
    if (length === 0) return `"${change.word}" is not in ${path}.`;
    return length > 1
      ? `"${change.word}" is on ${length} lines. If only some are meant, use "change" on them.`
      : undefined;
  };
  return changes.map(doubtOf).find(Boolean);
}

/** Where the figures of a message should be after an edit. Among a table's rows, any small figure is found by chance. */
export function placeOfFigures(path: string, before: string, after: string, changes: LineChange[]): string {
  const added = changes.flatMap((change) => (change.kind === 'add' ? change.text : []));
  const onlyAddsRows = added.length === changes.length && !!Rows.of(path, before);
  return onlyAddsRows ? [path, ...added].join('\n') : `${before}\n${after}`;
}

/**
 * A figure that the message and its plan both speak of, and that is not in `held`. A model forgets one of two changes, or
 * copies a neighbour's date. A figure in the plan alone may be made up, since the plan comes before the file is seen.
 */
export function leftOut(message: string, wishes: string[], held: string): string | undefined {
  const figuresIn = (text: string, figure = /\d+/g): number[] => (text.match(figure) ?? []).map(Number);
  const [said, known] = [figuresIn(message), figuresIn(held)];
  const missing = (wish: string): number | undefined =>
    figuresIn(`${wish} ${message}`, LONE_FIGURE).find(
      (figure) => said.includes(figure) && figuresIn(wish).includes(figure) && !known.includes(figure),
    );
  const wish = wishes.find((one) => missing(one) !== undefined);
  return (
    wish &&
    `The message means: ${wish} No change of yours has the ${missing(wish)}. If it belongs in the file, add that change.`
  );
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
