/** Dates as people type them, in English and Spanish. */
import { fold } from '../../shared/text';

/** The first and last day meant, at midnight here, or one moment if a time was given. */
export interface Period {
  first: Date;
  last: Date;
  hasTime?: boolean;
}

/** Spanish that the library lacks, as English that it or `relativePeriod` has. */
const TRANSLATIONS: [RegExp, string][] = [
  [/^(anteayer|antier|antes de ayer|day before yesterday)$/, '2 days ago'],
  [/^(pasado manana|day after tomorrow)$/, 'in 2 days'],
  [/^manana$/, 'tomorrow'],
  [/^hace (\d+) dias?$/, '$1 days ago'],
  [/^hace (\d+) semanas?$/, '$1 weeks ago'],
  [/^hace (\d+) mes(es)?$/, '$1 months ago'],
  [/^est[ae] (semana|mes|ano)$/, 'this $1'],
  [/^(semana|mes|ano) pasad[ao]$/, 'last $1'],
  [/^proxim[ao] (semana|mes|ano)$/, 'next $1'],
];

const day = (date: Date): Period => ({ first: date, last: date });

export function isoDay(date: Date): string {
  const parts = [date.getFullYear(), date.getMonth() + 1, date.getDate()];
  return parts.map((part) => String(part).padStart(2, '0')).join('-');
}

function realDay(year: number, month: number, date: number): Date[] {
  const made = new Date(year, month - 1, date);
  return made.getFullYear() === year && made.getMonth() === month - 1 && made.getDate() === date ? [made] : [];
}

/** Every day that a date in figures can mean, or undefined if the text is none. */
function numericDays(text: string, now: Date): Date[] | undefined {
  const yearFirst = /^(\d{4})[-/.](\d\d?)[-/.](\d\d?)$/.exec(text);
  if (yearFirst) return realDay(Number(yearFirst[1]), Number(yearFirst[2]), Number(yearFirst[3]));
  const [, a, b, written] = /^(\d\d?)[-/.](\d\d?)(?:[-/.](\d\d|\d{4}))?$/.exec(text) ?? [];
  if (!a) return undefined;
  const year = written ? Number(written.padStart(4, '20')) : now.getFullYear();
  const dayFirst = realDay(year, Number(b), Number(a));
  return Number(a) === Number(b) ? dayFirst : [...dayFirst, ...realDay(year, Number(a), Number(b))];
}

const months = (year: number, month: number, length: number): Period => ({
  first: new Date(year, month, 1),
  last: new Date(year, month + length, 0),
});

/** Weeks start on Monday. */
function relativePeriod(text: string, now: Date): Period | undefined {
  if (/^(19|20)\d\d$/.test(text)) return months(Number(text), 0, 12);
  const [, which, unit = ''] = /^(last|this|next) (week|semana|month|mes|year|ano)$/.exec(text) ?? [];
  if (!which) return undefined;
  const [year, month, step] = [now.getFullYear(), now.getMonth(), ['last', 'this', 'next'].indexOf(which) - 1];
  if (/year|ano/.test(unit)) return months(year + step, 0, 12);
  if (/month|mes/.test(unit)) return months(year, month + step, 1);
  const monday = now.getDate() - ((now.getDay() + 6) % 7) + 7 * step;
  return { first: new Date(year, month, monday), last: new Date(year, month, monday + 6) };
}

/** The period, or why the text isn't surely one. A date without a year is in this year. */
export async function parsePeriod(typed: string, now: Date): Promise<Period | string> {
  const folded = fold(typed).replace(/\s+/g, ' ');
  const text = TRANSLATIONS.reduce((said, [from, to]) => said.replace(from, to), folded);
  const [only, other] = numericDays(text, now) ?? [];
  if (only) return other ? `could be ${isoDay(only)} or ${isoDay(other)}` : day(only);
  if (numericDays(text, now)) return 'is not a date';
  const withTime = /^(\d\d?[-/.]\d\d?(?:[-/.]\d+)?)\b/.exec(text)?.[1];
  if (withTime && numericDays(withTime, now)?.length !== 1) return 'could have its day or its month first';
  const relative = relativePeriod(text, now);
  if (relative) return relative;

  const [english, spanish] = await Promise.all([import('chrono-node/en'), import('chrono-node/es')]);
  const attempts = [
    [english, text],
    [spanish, typed],
    // The library reads a Spanish month only after a day.
    [spanish, `1 de ${typed}`],
  ] as const;
  for (const [index, [language, said]] of attempts.entries()) {
    const [found] = language.casual.parse(said, now);
    if (!found || found.text.length < said.length || found.end) continue;
    const { start } = found;
    const date = start.date();
    if (start.isCertain('weekday') && !start.isCertain('day') && !/last|next|this|pasad|proxim|este/.test(text))
      return 'could be the last one or the next';
    if (start.isCertain('month') && !start.isCertain('year')) date.setFullYear(now.getFullYear());
    if (start.isCertain('hour')) return { ...day(date), hasTime: true };
    const isMonth = index === 2 || (start.isCertain('month') && !start.isCertain('day') && !/ ago$|^in \d/.test(text));
    if (isMonth) return months(date.getFullYear(), date.getMonth(), 1);
    return day(new Date(date.getFullYear(), date.getMonth(), date.getDate()));
  }
  return 'is not a date';
}
