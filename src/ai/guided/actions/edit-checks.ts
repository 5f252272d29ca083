/** What code can tell about an edit before it is made. */
import { isJson } from '../../../shared/json';
import { filledLines } from '../../../shared/text';
import { wholeWord, type LineChange } from './edit-lines';
import { Rows } from './edit-rows';
import { faultInSettings } from './edit-settings';

/** A longer text, such as a phone number, is the same thing wherever it stands. */
const MAX_COMMON_CHARS = 8;
const LONE_FIGURE = /(?<![\p{L}\p{N}])\d+(?![\p{L}\p{N}])/gu;

const figuresIn = (text: string, figure = /\d+/g): number[] => (text.match(figure) ?? []).map(Number);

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
    return length > 1 && (rows || change.word.length <= MAX_COMMON_CHARS)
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

/** Whether a new row has an amount that stands in another row, and not in the message. */
export function hasStrayAmount(message: string, path: string, before: string, changes: LineChange[]): boolean {
  const rows = Rows.of(path, before);
  const isStray = (amount: string): boolean => wholeWord(amount).test(before) && !wholeWord(amount).test(message);
  return changes.some((change) => change.kind === 'add' && !!rows?.amountsIn(change.text).some(isStray));
}

/** A new date whose month is a figure of the message, and whose day is none. The model has taken the day for the month. */
export function swappedDate(message: string, before: string, after: string): string | undefined {
  const said = figuresIn(message);
  const [date, month] =
    [...after.matchAll(/\b\d{4}-(\d\d)-(\d\d)\b/g)].find(
      ([date, month, day]) => !before.includes(date) && said.includes(Number(month)) && !said.includes(Number(day)),
    ) ?? [];
  const time = Date.parse(date ?? '');
  if (Number.isNaN(time)) return undefined;
  const spelt = new Date(time).toLocaleDateString('en-GB', { dateStyle: 'long', timeZone: 'UTC' });
  return `${date} is ${spelt}. Dates here are year-month-day. If the message's ${Number(month)} is the day, it comes last.`;
}
