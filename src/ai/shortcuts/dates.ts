/** Dates as people type them, in English and Spanish. */
import { msg, type Msg } from '../../shared/i18n';
import { fold } from '../../shared/text';
import { withoutArticle } from './wording';

/** The first and last day meant, at midnight here, or one moment if a time was given. */
export interface Period {
  first: Date;
  last: Date;
  hasTime?: boolean;
}

const WEEKDAYS = {
  ...{ lunes: 'monday', martes: 'tuesday', miercoles: 'wednesday', jueves: 'thursday' },
  ...{ viernes: 'friday', sabado: 'saturday', domingo: 'sunday' },
};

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
  [/^(semana|mes|ano) (que viene|proxim[ao])$/, 'next $1'],
  [/^ultim[ao]s (\d+) /, 'last $1 '],
  [/^proxim[ao]s (\d+) /, 'next $1 '],
  ...Object.entries(WEEKDAYS).flatMap(([spanish, english]): [RegExp, string][] => [
    [new RegExp(`^(${spanish} pasado|pasado ${spanish})$`), `last ${english}`],
    [new RegExp(`^(${spanish} (proximo|que viene)|proximo ${spanish})$`), `next ${english}`],
  ]),
];

const day = (date: Date): Period => ({ first: date, last: date });

/** A date that was typed without a year: this year's or, if it must be past and its month is still to come, last year's. */
function withYear(date: Date, now: Date, isPast: boolean): Date {
  const year = now.getFullYear() - Number(isPast && date.getMonth() > now.getMonth());
  return new Date(new Date(date).setFullYear(year));
}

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

/** "The last 7 days" end today, and "the next 7 days" start today. */
function spanFromToday(text: string, now: Date): Period | undefined {
  const [, which, amount, unit = ''] =
    /^(last|past|next) (\d{1,3}) (day|dia|week|semana|month|mes)e?s?$/.exec(text) ?? [];
  if (!which || Number(amount) === 0) return undefined;
  const [year, month, date, sign] = [now.getFullYear(), now.getMonth(), now.getDate(), which === 'next' ? 1 : -1];
  const step = sign * Number(amount);
  const today = new Date(year, month, date);
  const other = /month|mes/.test(unit)
    ? new Date(year, month + step, Math.min(date, months(year, month + step, 1).last.getDate()) - sign)
    : new Date(year, month, date + step * (/week|semana/.test(unit) ? 7 : 1) - sign);
  return sign > 0 ? { first: today, last: other } : { first: other, last: today };
}

/** Weeks start on Monday. */
function relativePeriod(text: string, now: Date): Period | undefined {
  if (/^(19|20)\d\d$/.test(text)) return months(Number(text), 0, 12);
  const [, which, unit = ''] = /^(last|this|next) (week|semana|month|mes|year|ano)$/.exec(text) ?? [];
  if (!which) return spanFromToday(text, now);
  const [year, month, step] = [now.getFullYear(), now.getMonth(), ['last', 'this', 'next'].indexOf(which) - 1];
  if (/year|ano/.test(unit)) return months(year + step, 0, 12);
  if (/month|mes/.test(unit)) return months(year, month + step, 1);
  const monday = now.getDate() - ((now.getDay() + 6) % 7) + 7 * step;
  return { first: new Date(year, month, monday), last: new Date(year, month, monday + 6) };
}

interface Doubt {
  doubt: Msg;
}

async function singlePeriod(typed: string, now: Date, isPast: boolean): Promise<Period | Doubt> {
  const folded = fold(typed).replace(/\s+/g, ' ');
  const text = TRANSLATIONS.reduce((said, [from, to]) => said.replace(from, to), folded);
  const [only, other] = (numericDays(text, now) ?? []).map((date) =>
    /^\d+\D\d+$/.test(text) ? withYear(date, now, isPast) : date,
  );
  if (only)
    return other ? { doubt: msg('shortcuts.couldBeOr', { day: isoDay(only), other: isoDay(other) }) } : day(only);
  if (numericDays(text, now)) return { doubt: msg('shortcuts.notDate') };
  const withTime = /^(\d\d?[-/.]\d\d?(?:[-/.]\d+)?)\b/.exec(text)?.[1];
  if (withTime && numericDays(withTime, now)?.length !== 1) return { doubt: msg('shortcuts.couldDayMonthFirst') };
  const relative = relativePeriod(text, now);
  if (relative) return relative;
  // The library would take "the past 2 years" for one day.
  if (/^(last|past|next|within) (\S+ )?(hour|day|week|month|year)s?$/.test(text))
    return { doubt: msg('shortcuts.notKnownPeriod') };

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
    let date = start.date();
    if (start.isCertain('weekday') && !start.isCertain('day') && !/last|next|this|pasad|proxim|este/.test(text)) {
      if (!isPast) return { doubt: msg('shortcuts.couldLastOneNext') };
      if (isoDay(date) > isoDay(now)) date.setDate(date.getDate() - 7);
    }
    if (start.isCertain('month') && !start.isCertain('year')) date = withYear(date, now, isPast);
    if (start.isCertain('hour')) return { ...day(date), hasTime: true };
    const isMonth = index === 2 || (start.isCertain('month') && !start.isCertain('day') && !/ ago$|^in \d/.test(text));
    if (isMonth) return months(date.getFullYear(), date.getMonth(), 1);
    return day(new Date(date.getFullYear(), date.getMonth(), date.getDate()));
  }
  return { doubt: msg('shortcuts.notDate') };
}

/**
 * The period, or why the text isn't surely one. The start of a range takes the month and the year that only its end
 * gives.
 */
export async function parsePeriod(typed: string, now: Date, isPast: boolean): Promise<Period | Doubt> {
  const whole = await singlePeriod(typed, now, isPast);
  const [from = '', to, ...more] = typed.split(/\s(?:to|until|through|al?|hasta|[-–])\s/i).map(withoutArticle);
  if (!('doubt' in whole) || to === undefined || more.length > 0) return whole;
  const end = await singlePeriod(to, now, isPast);
  if ('doubt' in end) return end;
  const year = /\s\d{4}$/.exec(to)?.[0];
  const completed = /^\d\d?$/.test(from) ? to.replace(/^\d\d?(?=\s)|^.*/, from) : year && from + year;
  for (const text of completed ? [completed, from] : [from]) {
    const start = await singlePeriod(text, now, isPast);
    if (!('doubt' in start))
      return start.first <= end.last ? { ...end, first: start.first } : { doubt: msg('shortcuts.endsBeforeStarts') };
  }
  return whole;
}
