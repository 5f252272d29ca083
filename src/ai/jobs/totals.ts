import type { ResultTable } from '../../shared/products';
import { add, formatDecimal, type Decimal } from '../../shared/values/decimal';
import { valuesAmong } from '../../shared/values/value';

/** So that amounts with a code and with its sign add up together. Many currencies share the other signs. */
const SIGNS: Record<string, string> = { EUR: '€', GBP: '£', INR: '₹' };

export function formatAmount(number: Decimal, written = ''): string {
  const unit = SIGNS[written] ?? written;
  const digits = formatDecimal(number);
  return /^\p{Sc}$/u.test(unit)
    ? digits.replace(/\d/, (first) => unit + first)
    : `${digits}${unit === '%' ? '' : ' '}${unit}`.trim();
}

/** Of a column of amounts, with a sum for each currency. Whole numbers without one are as likely to be codes or years. */
function totalOf(texts: string[]): string {
  const values = texts.filter(Boolean).map(valuesAmong(texts));
  const amounts = values.filter((value) => value && 'number' in value) as { number: Decimal; unit?: string }[];
  const units = [...new Set(amounts.flatMap(({ unit }) => unit ?? []))];
  if (
    amounts.length < Math.max(2, values.length) ||
    units.includes('%') ||
    !amounts.some(({ unit, number }) => unit || number.scale > 0)
  )
    return '';
  const sums = new Map<string | undefined, Decimal>();
  for (const { number, unit } of amounts) {
    const key = units.length === 1 ? units[0] : unit;
    sums.set(key, add(sums.get(key) ?? { units: 0n, scale: 0 }, number));
  }
  // Some of the amounts don't say that they are in that currency.
  const isOnlyLikely = units.length === 1 && amounts.some(({ unit }) => !unit);
  return [...sums].map(([unit, sum]) => formatAmount(sum, isOnlyLikely ? '' : unit)).join(' + ');
}

export function totalsOf({ columns, rows }: ResultTable): string[] | undefined {
  const totals = columns.slice(1).map((_, at) => totalOf(rows.map((cells) => cells[at + 1]?.text ?? '')));
  return totals.some(Boolean) ? ['Total', ...totals] : undefined;
}
