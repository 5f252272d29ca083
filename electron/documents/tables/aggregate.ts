import { add, compare, divide, formatDecimal, ZERO } from './decimal';
import { dateAt, numberAt, type Column } from './table';

export type Aggregate = 'sum' | 'average' | 'min' | 'max';

/** Whether the row's cell takes part in the operation. */
export function isUsable(column: Column, row: number): boolean {
  return !!(column.type === 'date' ? dateAt(column, row) : numberAt(column, row));
}

export function unitsOf(column: Column, rows: number[]): string[] {
  return [...new Set(rows.flatMap((row) => column.numbers[row]?.unit ?? []))];
}

/** The value as text, and for the lowest or highest the rows that have it. Undefined if no cell is usable. */
export function aggregate(
  operation: Aggregate,
  column: Column,
  all: number[],
): { value: string; rows?: number[] } | undefined {
  const rows = all.filter((row) => isUsable(column, row));
  if (rows.length === 0) return undefined;
  const percent = rows.every((row) => column.numbers[row]?.unit === '%') ? '%' : '';
  if (operation === 'sum' || operation === 'average') {
    const total = rows.reduce((sum, row) => add(sum, numberAt(column, row)!), ZERO);
    if (operation === 'sum') return { value: formatDecimal(total) + percent };
    const average = divide(total, rows.length);
    return { value: `${average.rounded ? 'about ' : ''}${formatDecimal(average)}${percent}` };
  }
  const order = (a: number, b: number): number =>
    column.type === 'date'
      ? dateAt(column, a)!.localeCompare(dateAt(column, b)!, 'en')
      : compare(numberAt(column, a)!, numberAt(column, b)!);
  const sign = operation === 'max' ? 1 : -1;
  const best = rows.reduce((leader, row) => (order(row, leader) * sign > 0 ? row : leader));
  const isYear = rows.every((row) => /^(19|20)\d\d$/.test(column.cells[row]!.text));
  const number = numberAt(column, best);
  const value = isYear ? column.cells[best]!.text : number ? formatDecimal(number) + percent : dateAt(column, best)!;
  return { value, rows: rows.filter((row) => order(row, best) === 0) };
}
