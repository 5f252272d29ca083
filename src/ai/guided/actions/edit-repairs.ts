/** What code puts right in a small model's changes, from the shape of the file. */
import { stems, words } from '../../../shared/text';
import { isIdle, wholeWord, type LineChange } from './edit-lines';

const NUMBERED = /^(\s*)(\d+)(?=[.)] )/;

const startOf = (line = ''): string => /^.*?\d.*?(?=[:,;|\t]\D|$)/.exec(line.trim())?.[0] ?? '';

/** The cells after a line's start that the message names. */
function namedIn(line: string, message: string): string[] {
  const said = stems(message);
  const cells = line
    .trim()
    .slice(startOf(line).length)
    .split(/\s*[:,;|\t]\s*/);
  return cells.filter((cell) => stems(cell).some((stem) => /\p{L}{3}/u.test(stem) && said.includes(stem)));
}

/**
 * Two people swap their days, and the model swaps the days. Where the message names one in each line, just those change
 * places. Otherwise each line goes where the line was that began as it does.
 */
export function keptInOrder(text: string, changes: LineChange[], message: string): LineChange[] {
  const lines = text.split('\n');
  const [one, other, ...more] = changes;
  if (one?.kind !== 'change' || other?.kind !== 'change' || more.length > 0) return changes;
  const [first = '', second = ''] = [lines[one.line], lines[other.line]];
  if (
    startOf(first) === startOf(second) ||
    startOf(one.text) !== startOf(second) ||
    startOf(other.text) !== startOf(first)
  )
    return changes;
  const named = [...namedIn(first, message), ...namedIn(second, message)];
  const [mine = '', theirs = ''] = named;
  const isPair = named.length === 2 && !wholeWord(theirs).test(first) && !wholeWord(mine).test(second);
  const swapped = [
    { ...one, text: isPair ? first.replace(wholeWord(mine), () => theirs) : other.text },
    { ...other, text: isPair ? second.replace(wholeWord(theirs), () => mine) : one.text },
  ];
  // Lines that change places whole are meant to.
  const isWhole = one.text.trim() === second.trim() && other.text.trim() === first.trim();
  return isWhole || swapped.some((change) => isIdle(text, change)) ? changes : swapped;
}

/** The numbers of each run of numbered lines. */
function runsIn(lines: string[]): number[][] {
  const runs: number[][] = [];
  for (const [at, line] of lines.entries()) {
    if (!NUMBERED.test(line)) continue;
    if (NUMBERED.test(lines[at - 1] ?? '')) runs.at(-1)?.push(at);
    else runs.push([at]);
  }
  return runs;
}

/** Whether all lists of a text count up from 1. */
function countsUp(text: string): boolean {
  const lines = text.split('\n');
  const counts = (run: string[]): boolean =>
    run.length > 1 && run.every((line, place) => Number(NUMBERED.exec(line)?.[2]) === place + 1);
  // In "1. Mai", the number is a day's.
  const areDays = (run: string[]): boolean =>
    new Set(run.map((line) => words(line)[1])).size === 1 && run.every((line) => /^[^:]{0,16}:/.test(line));
  return runsIn(lines)
    .map((run) => run.map((at) => lines[at] ?? ''))
    .every((run) => counts(run) && !areDays(run));
}

/** Lists that counted up from 1 do so again. */
export function renumbered(before: string, after: string): string {
  const lines = after.split('\n');
  const runs = runsIn(lines);
  if (runs.length !== runsIn(before.split('\n')).length || !countsUp(before)) return after;
  for (const run of runs) run.forEach((at, place) => (lines[at] = lines[at]!.replace(NUMBERED, `$1${place + 1}`)));
  return lines.join('\n');
}

/** Whether a change does no more than give a line another number, or another line's words, in a list that code numbers. */
export function onlyRenumbers(text: string, change: LineChange): boolean {
  if (change.kind !== 'change' || !NUMBERED.test(change.text) || !countsUp(text)) return false;
  const wordsOf = (line: string): string => line.replace(NUMBERED, '').trim();
  return text.split('\n').some((line) => NUMBERED.test(line) && wordsOf(line) === wordsOf(change.text));
}
