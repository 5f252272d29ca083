import { fold } from '../text';

export type DateOrder = 'day' | 'month';

/** A date as `2025-03-01` or `2025-03-01 14:30:00`, for each of day first and month first that makes sense of it. */
export type WrittenDate = Partial<Record<DateOrder, string>>;

const LANGUAGES = ['en', 'de', 'fr', 'es', 'it', 'pt', 'nl'];
const TIME = /(?:t|,? +)(\d\d?):(\d\d)(?::(\d\d)(?:[.,]\d+)?)? ?(?:([ap])\.?m\.?)? ?(?:z|utc|gmt|[+-]\d\d:?\d\d)?$/;

let names: { months: Map<string, number>; weekdays: RegExp } | undefined;
function loadNames(): NonNullable<typeof names> {
  const months = new Map([
    ['sept', 9],
    ['mrz', 3],
  ]);
  for (const language of LANGUAGES) {
    for (const month of ['long', 'short'] as const) {
      const format = new Intl.DateTimeFormat(language, { month });
      for (let at = 0; at < 12; at++) months.set(fold(format.format(new Date(2001, at, 15))).replace('.', ''), at + 1);
    }
  }
  return { months, weekdays: /^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? +/ };
}

const pad = (value: number | string, length = 2): string => String(value).padStart(length, '0');

function isoDate(year: string, month: number | string, day: string): string | undefined {
  if (year.length !== 2 && year.length !== 4) return undefined;
  const full = year.length === 4 ? year : `${Number(year) < 50 ? 20 : 19}${year}`;
  const date = new Date(Date.UTC(Number(full), Number(month) - 1, Number(day)));
  return date.getUTCMonth() === Number(month) - 1 && day.length <= 2 ? `${full}-${pad(month)}-${pad(day)}` : undefined;
}

/** A month without a day, such as `March 2025`, gives `2025-03`. Times are taken as written, whatever their zone. */
export function readDate(written: string): WrittenDate | undefined {
  if (written.length > 60 || written.length < 6 || !/\d\d/.test(written)) return undefined;
  const { months, weekdays } = (names ??= loadNames());
  // Most text with a number in it is ruled out by its first word.
  const word = /^[a-z]+(?=[ ,.-])/i.exec(written)?.[0].toLowerCase();
  if (word && !months.has(word) && !weekdays.test(`${word} `)) return undefined;
  const text = fold(written.normalize('NFKC')).replace(/\s+/g, ' ').replace(/^'/, '');
  const [clock = '', hours = '', minutes, seconds = '00', half] = TIME.exec(text) ?? [];
  const hour = half ? (Number(hours) % 12) + (half === 'p' ? 12 : 0) : hours;
  const time = clock ? ` ${pad(hour)}:${minutes}:${seconds}`.replace(' 00:00:00', '') : '';
  const date = text
    .slice(0, text.length - clock.length)
    .replace(weekdays, '')
    .replace(/(?<=\d)(st|nd|rd|th|er)\b| (of|de)(?= )/g, '');
  const fields = date.split(/[-/., 年月日]+/).filter(Boolean);
  const numbers = fields.filter((field) => /^\d+$/.test(field));
  const month = months.get(fields.find((field) => !numbers.includes(field)) ?? '');
  if (fields.length > 3 || numbers.length !== fields.length - (month ? 1 : 0)) return undefined;
  const [a = '', b = '', c = ''] = numbers;
  const dated = (day?: string, monthFirst = day): WrittenDate | undefined =>
    day || monthFirst ? { day: day && day + time, month: monthFirst && monthFirst + time } : undefined;

  if (month && !b) return a.length === 4 ? dated(`${a}-${pad(month)}`) : undefined;
  if (month) return dated(a.length === 4 ? isoDate(a, month, b) : isoDate(b, month, a));
  if (/^\d{4}[-/]\d\d$/.test(date)) return dated(isoDate(a, b, '1')?.slice(0, 7));
  if (!/^\d+([-/.]) ?\d+\1 ?\d+\.?$|年/.test(date)) return undefined;
  if (a.length === 4) return dated(isoDate(a, b, c));
  const [dayFirst, monthFirst] = [isoDate(c, b, a), isoDate(c, a, b)];
  // Nobody who writes dates with points puts the month first.
  if (date.includes('.') && dayFirst) return dated(dayFirst);
  return dayFirst
    ? { day: dayFirst + time, month: monthFirst && monthFirst + time }
    : monthFirst
      ? { month: monthFirst + time }
      : undefined;
}
