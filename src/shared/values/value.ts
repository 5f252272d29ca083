/** What a written cell holds, going by the other cells or words around it. */
import { readDate } from './dates';
import type { Decimal } from './decimal';
import { readNumber } from './numbers';

export type Value = { number: Decimal; unit?: string } | { date: string };

/** Leading zeros, a plus or more digits than a sheet keeps make it a code or a phone number. */
const CODE = /^(0\d|\+)|^\D*(\d\D?){16}|^\d+e\d+$/i;

/** The one of two readings that all of the telling neighbours have. */
function usual<Key extends string>(
  readings: (Partial<Record<Key, unknown>> | undefined)[],
  keys: Key[],
): Key | undefined {
  const told = keys.filter((key) => readings.some((one) => one?.[key] && keys.some((other) => !one[other])));
  return told.length === 1 ? told[0] : undefined;
}

/** Gives a way to read values. A date whose day and month can't be told apart stays text. */
export function valuesAmong(neighbours: string[]): (text: string) => Value | undefined {
  const mark = usual(neighbours.map(readNumber), ['.', ',']) ?? '.';
  const order = usual(neighbours.map(readDate), ['day', 'month']);
  return (text) => {
    const dates = readDate(text);
    if (dates) {
      const [date, other] = new Set([dates.day, dates.month].filter((one) => one !== undefined));
      const meant = other ? order && dates[order] : date;
      return meant ? { date: meant } : undefined;
    }
    const written = CODE.test(text) ? undefined : readNumber(text);
    const number = written?.[mark] ?? written?.['.'] ?? written?.[','];
    return number && { number, ...(written?.unit && { unit: written.unit }) };
  };
}
