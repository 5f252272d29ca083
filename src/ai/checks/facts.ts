/** Finds the names, numbers and codes in a text that stand in none of its sources. It reads shapes, and no language. */
import { fold } from '../../shared/text';
import { unknownTimes } from './times';

const NUMBER = /\d+(?:[.,]\d+|['’\u00a0\u202f ]\d{3}(?!\d))*/g;
const DAY_OR_TIME = /\b(?:\d{4}-\d\d-\d\d|\d\d?[./]\d\d?[./]\d{4}|\d\d?:\d\d|\d\d?(?:\.\d\d)? ?[ap]m)\b/gi;
/** Letters and digits together, such as KX7Q2M, and addresses. A short ending is a unit or an ordinal's. */
const CODE =
  /[\w.+-]+@[\w.-]+\w|(?<![\p{sc=Latn}\d])(?!\d+[a-z]{1,4}(?![a-z\d]))(?=[a-z\d]*\d)(?=[a-z\d]*[a-z])[a-z\d]{4,}/giu;
/** A capitalised word that doesn't start a sentence, with any that follow it. */
const NAME = /(?<=[\p{Ll}\d,] (?:\*\*|["“])?)\p{Lu}\p{Ll}{2,}(?: \p{Lu}\p{Ll}+)*(?![\p{L}\d]|\**:)/gu;
const SIGN = /[-+*×=|]/;
/** Up to here a number is as likely to count the answer's own items. */
const SMALL = 10;
const MAX_OPERANDS = 40;
/** In a text with more capitals than this, as in German, they don't mark names. */
const CAPITAL_SHARE = 0.2;

/** What a number can mean: with either decimal mark, or as several, as in a date or a row of a CSV file. */
function readings(written: string): { values: number[]; pieces: number[] } {
  const digits = written.replace(/[^\d.,]/g, '');
  const values = [digits.replaceAll(',', ''), digits.replaceAll('.', '').replace(',', '.')].map(Number);
  const pieces = [...written.split(/[, ]/), ...written.split(/\D/)].map(Number);
  return { values: values.filter(Number.isFinite), pieces };
}

const withoutDates = (text: string): string => text.replace(DAY_OR_TIME, ({ length }) => '_'.repeat(length));

const isMoneyAt = (text: string, index: number, { length }: string): boolean =>
  /\p{Sc}/u.test(text.slice(Math.max(0, index - 2), index + length + 2));

/** An amount such as £20,000 is one number. */
function numbersIn(text: string): Set<number> {
  const found = new Set<number>();
  for (const { 0: written, index } of text.matchAll(NUMBER)) {
    const { values, pieces } = readings(written);
    if (isMoneyAt(text, index, written) && /^\d{1,3}([.,])\d{3}(\1\d{3})*$/.test(written))
      found.add(Number(written.replace(/\D/g, '')));
    else for (const value of [...values, ...pieces]) found.add(value);
  }
  return found;
}

/** What one step of arithmetic makes of some numbers, and the sum and mean of each run of them. */
function* outcomesOf(numbers: number[]): Generator<number> {
  for (const [at, a] of numbers.entries()) {
    for (const b of numbers)
      yield* [a + b, a - b, a * b, a / b, (a * b) / 100, a * (1 + b / 100), a * (1 - b / 100), (100 * a) / b];
    let sum = 0;
    for (const [index, b] of numbers.slice(at).entries()) yield* [(sum += b), sum / (index + 1)];
  }
}

function unknownNumbers(text: string, sources: string, request: string): string[] {
  const known = numbersIn(sources);
  const [amounts, undated] = [numbersIn(withoutDates(sources)), withoutDates(text)];
  const all = [...text.matchAll(NUMBER)].map(({ 0: written, index }) => {
    const { values, pieces } = readings(written);
    const precision = 0.5 / 10 ** (/[.,](\d\d?)$/.exec(written)?.[1]?.length ?? 0);
    // 1,350 may be 1.35, but that is not 1.3 rounded.
    const isExact = (value: number): boolean =>
      /[.,]\d{3}$/.test(written) && value !== Number(written.replace(/\D/g, ''));
    const is = (other: number): boolean =>
      values.some((value) => Math.abs(value - other) <= (isExact(value) ? 1e-9 : precision));
    const isMoney = undated.startsWith(written, index) && isMoneyAt(text, index, written);
    const isSeveral =
      (values.length === 0 || /^\d+( \d+)+$/.test(written)) && pieces.every((piece) => known.has(piece));
    const stands =
      isSeveral ||
      values.some((value) =>
        isMoney ? amounts.has(value) : known.has(value) || (Number.isInteger(value) && value <= SMALL),
      ) ||
      [...known].some((other) => !Number.isInteger(other) && is(other));
    const isTerm = SIGN.test(undated.slice(Math.max(0, index - 2), index + written.length + 2));
    return { written, values, is, stands, isMoney, mayBeAmount: isMoney || isTerm || /\D/.test(written) };
  });
  // A figure that follows from others in the text or the request is worked out, not invented.
  for (let progress = true; progress;) {
    const operands = [
      ...all.flatMap(({ stands, values }) => (stands ? values.slice(0, 1) : [])).slice(0, MAX_OPERANDS),
      ...[...numbersIn(request)].slice(0, MAX_OPERANDS),
    ];
    const outcomes = [...outcomesOf(operands)];
    // No price follows from counts alone.
    const hasAmount = /\d/.test(request) || all.some(({ stands, mayBeAmount }) => stands && mayBeAmount);
    const derived = all.filter(({ stands, is, isMoney }) => !stands && (hasAmount || !isMoney) && outcomes.some(is));
    for (const number of derived) number.stands = true;
    progress = derived.length > 0;
  }
  return all.filter(({ stands }) => !stands).map(({ written }) => written);
}

let calendar: Set<string> | undefined;
/** Months and weekdays, which a model may work out from a date. */
function calendarWords(): Set<string> {
  const formats = [{ month: 'long' }, { weekday: 'long' }] as const;
  const dates = Array.from({ length: 12 }, (_, at) => new Date(2001, at, 1 + at));
  const week = Array.from({ length: 7 }, (_, at) => new Date(2001, 0, 1 + at));
  return (calendar ??= new Set(
    formats.flatMap((format) => [...dates, ...week].map((date) => fold(date.toLocaleDateString('en', format)))),
  ));
}

function unknownNames(text: string, sources: string): string[] {
  const prose = text.replace(/^\s*(#|\|).*$/gm, '');
  const words = prose.match(/\p{L}+/gu) ?? [];
  const names = prose.match(NAME) ?? [];
  const lower = new Set(words.filter((word) => /^\p{Ll}/u.test(word)).map(fold));
  // Many languages change a name's ending.
  const stands = (word: string): boolean =>
    sources.includes(word.slice(0, Math.max(4, word.length - 2))) ||
    lower.has(word) ||
    calendarWords().has(word.replace(/(?<=y)s$/, ''));
  const isMarked = (name: string): boolean =>
    name.includes(' ') || names.length <= Math.max(1, words.length * CAPITAL_SHARE);
  return names.filter((name) => isMarked(name) && !fold(name).split(' ').every(stands));
}

export function unsupportedFacts(answer: string, sources: string, request: string): string[] {
  const text = answer.replace(/```[^]*?(```|$)/g, ' ').replace(/^[\s#*]*\d+[.)] /gm, '');
  const folded = fold(sources);
  const codes = (text.match(CODE) ?? []).filter((code) => !folded.includes(fold(code)));
  const times = unknownTimes(text, sources);
  const rest = times.reduce((left, time) => left.replaceAll(time, ' '), text).replace(CODE, ' ');
  return [
    ...new Set([
      ...codes,
      ...times,
      ...unknownNumbers(rest, `${sources}\n${sources.replace(CODE, ' ')}`, request),
      ...unknownNames(rest, folded),
    ]),
  ];
}
