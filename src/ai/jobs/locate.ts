/** Finds where a file says what the model has copied from it. */
import { diffChars } from 'diff';
import { escapeRegExp, fold } from '../../shared/text';
import type { Source } from '../../shared/tools';
import { readDate } from '../../shared/values/dates';
import { compare } from '../../shared/values/decimal';
import { readNumber } from '../../shared/values/numbers';

export interface Found {
  /** As the file writes it. */
  text: string;
  source: Source;
}

type Finder = (line: string) => string | undefined;

const MAX_WORDS = 5;
const LEAST_MISCOPIED_CHARS = 12;
const EDGE = /^[^\p{L}\p{N}\p{Sc}(−-]+|[^\p{L}\p{N}\p{Sc}%)]+$/gu;

/** Every run of a few words within a cell of a line, the longest first. */
export function runsIn(line: string): string[] {
  const runs = line.split(/[|\t]|: /).flatMap((cell) => {
    const words = cell.split(' ').filter(Boolean);
    return words.flatMap((_, start) =>
      words.slice(start, start + MAX_WORDS).map((__, at) => words.slice(start, start + at + 1).join(' ')),
    );
  });
  return runs.map((run) => run.replace(EDGE, '')).sort((a, b) => b.length - a.length);
}

/** The dates and numbers in a text, by which its way of writing them is known. */
export const valuesIn = (sources: Source[]): string[] =>
  sources.flatMap(({ text = '' }) => text.match(/\d+(?:[-/.,]\d+)+/g) ?? []);

/** A date or an amount may have been copied in another form. Part of a longer number is not that number. */
function finderOf(value: string): Finder {
  const dates = Object.values(readDate(value) ?? {}).filter(Boolean);
  const number = readNumber(value);
  const amounts = [number?.['.'], number?.[',']].filter((one) => one !== undefined);
  const isSame = (run: string): boolean => {
    if (dates.length > 0) return Object.values(readDate(run) ?? {}).some((date) => dates.includes(date));
    const other = readNumber(run);
    return [other?.['.'], other?.[',']].some((one) => one && amounts.some((amount) => compare(amount, one) === 0));
  };
  if (dates.length > 0 || amounts.length > 0)
    return (line) => (/\d/.test(line) ? runsIn(line).find(isSame) : undefined);
  // The marks of a number may have been copied wrongly.
  const hasDigits = (run: string): boolean => run.replace(/\D/g, '') === value.replace(/\D/g, '') && !!readNumber(run);
  if (/^\p{Sc}?\s?\d+([.,]\d+){2,}\s?\p{Sc}?$/u.test(value))
    return (line) => runsIn(line).find(hasDigits) ?? (line.includes(value) ? value : undefined);
  const tokens = fold(value).match(/[\p{L}\p{N}]+/gu) ?? [];
  const pattern = new RegExp(
    `(?<![\\p{sc=Latn}\\d])${tokens.map(escapeRegExp).join('[^\\p{L}\\p{N}]*')}(?![\\p{sc=Latn}\\d])`,
    'u',
  );
  const asWritten = new RegExp(escapeRegExp(value), 'i');
  return (line) => (tokens.length > 0 && pattern.test(fold(line)) ? (asWritten.exec(line)?.[0] ?? value) : undefined);
}

/** With a `label`, a line that has it is preferred. A text may run over two lines. */
function search(find: Finder, value: string, sources: Source[], label: string): Found | undefined {
  const found = [1, 2].flatMap((span) =>
    sources.flatMap(({ text: whole = '', line, ...place }) =>
      whole.split('\n').flatMap((_, at, lines) => {
        const written = lines.slice(at, at + span).join(span > 1 && /\d/.test(value) ? ' | ' : ' ');
        const text = find(written);
        return text ? { text, source: { ...place, ...(line && { line: line + at }), text: written } } : [];
      }),
    ),
  );
  return found.find(({ source }) => label && fold(source.text).includes(fold(label))) ?? found[0];
}

/** A long name may have been copied with a letter dropped, added or changed. It is then given as the file has it. */
function miscopied(value: string): Finder {
  const isNear = (run: string): boolean =>
    Math.abs(run.length - value.length) <= 1 && !!diffChars(fold(run), fold(value), { maxEditLength: 2 });
  return (line) => (value.length >= LEAST_MISCOPIED_CHARS && !/\d/.test(value) ? runsIn(line).find(isNear) : undefined);
}

export function locate(value: string, sources: Source[], label = ''): Found | undefined {
  return search(finderOf(value), value, sources, label) ?? search(miscopied(value), value, sources, label);
}
