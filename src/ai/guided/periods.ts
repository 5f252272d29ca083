/** The years, quarters and months that a question is limited to. English or Spanish. */
import { words } from '../../shared/text';

/** In months since the year 0. `until` is the first month that is left out. */
export interface Period {
  from?: number;
  until?: number;
}

export const MONTHS = ['en', 'es'].flatMap((language) =>
  Array.from({ length: 12 }, (_, month) =>
    new Date(2000, month).toLocaleDateString(language, { month: 'long' }).toLowerCase(),
  ),
);
const QUARTERS = ['first', 'second', 'third', 'fourth'];
const YEAR = String.raw`(?:19|20)\d\d`;
const NAMED = new RegExp(
  String.raw`(?<= )(?:(?<month>${MONTHS.join('|')}|q[1-4])(?: (?:of |de )?(?<its>${YEAR}))?|(?<!(?:than|over|under|above|below|least|most|mas de|menos de) )(?<year>${YEAR}))(?= )`,
  'g',
);

/** With "last month" and the like written out, and without the verb "may". */
function spelled(question: string, now: Date): string {
  const month = (back: number): string => {
    const date = new Date(now.getFullYear(), now.getMonth() - back);
    return `${MONTHS[date.getMonth()]} ${date.getFullYear()}`;
  };
  return ` ${words(question).join(' ')} `
    .replace(/(?<! (?:in|for|of|during|from|to|and|since|until|before|after|between)) may (?!\d)/g, ' ')
    .replace(/(?:the )?(first|second|third|fourth) quarter/g, (_, nth: string) => `q${QUARTERS.indexOf(nth) + 1}`)
    .replace(/this month|este mes/g, month(0))
    .replace(/last month|(?:el )?mes pasado/g, month(1))
    .replace(/this year|este ano/g, String(now.getFullYear()))
    .replace(/last year|(?:el )?ano pasado/g, String(now.getFullYear() - 1));
}

export function lacksYear(question: string): boolean {
  const named = [...spelled(question, new Date()).matchAll(NAMED)];
  return named.length > 0 && !named.some(({ groups }) => groups?.its ?? groups?.year);
}

/** A month alone is taken in the year that the question names, or else in `defaultYear`. */
export function periodsIn(question: string, defaultYear?: string, now = new Date()): Period[] {
  const text = spelled(question, now);
  const named = [...text.matchAll(NAMED)];
  const someYear = named.map(({ groups }) => groups?.its ?? groups?.year).findLast(Boolean) ?? defaultYear;
  const hasMonths = named.some(({ groups }) => groups?.month);
  const spans = named.flatMap(({ groups: { month, its, year } = {}, index }) => {
    if (!someYear || (year && hasMonths && !named.some(({ groups }) => groups?.its))) return [];
    const isQuarter = month?.startsWith('q');
    const offset = !month ? 0 : isQuarter ? (Number(month[1]) - 1) * 3 : MONTHS.indexOf(month) % 12;
    const from = Number(its ?? year ?? someYear) * 12 + offset;
    return [{ from, until: from + (!month ? 12 : isQuarter ? 3 : 1), before: text.slice(0, index) }];
  });
  const [first, second] = spans;
  if (
    first &&
    second &&
    (/ (between|entre) $/.test(first.before) || / (to|through|until|a|hasta) $/.test(second.before))
  )
    return [{ from: first.from - (first.from >= second.until ? 12 : 0), until: second.until }];
  return spans.map(({ from, until, before }) => {
    if (/ (since|desde) $/.test(before)) return { from };
    if (/ (after|despues de) $/.test(before)) return { from: until };
    if (/ (before|antes de) $/.test(before)) return { until: from };
    return / (until|up to|hasta) $/.test(before) ? { until } : { from, until };
  });
}
