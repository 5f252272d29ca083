import { WrenchyError } from '../../../src/shared/errors';
import { readDate } from './dates';
import { compare } from './decimal';
import { readNumber } from './numbers';
import { dateAt, numberAt, plain, type Column } from './table';

export type Operator = '=' | '!=' | '>' | '>=' | '<' | '<=' | 'contains';

/** Whether a row passes, or undefined if its cell can't be compared with the value. */
export type Test = (row: number) => boolean | undefined;

const HOLDS: Record<Exclude<Operator, 'contains'>, (order: number) => boolean> = {
  '=': (order) => order === 0,
  '!=': (order) => order !== 0,
  '>': (order) => order > 0,
  '>=': (order) => order >= 0,
  '<': (order) => order < 0,
  '<=': (order) => order <= 0,
};

const orderOf = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0);

/** How a row's cell compares with the value, if the value is of the column's type. */
function comparer(column: Column, value: string): ((row: number) => number | undefined) | undefined {
  if (column.type === 'date') {
    const date = /^\d{4}$/.test(value) ? { day: value, month: value } : readDate(value);
    const twoWays = date?.day && date.month && date.day !== date.month;
    if (twoWays && column.dates.every((each) => each?.day === each?.month))
      throw new WrenchyError(
        'bad-input',
        `"${value}" can mean ${date.day} or ${date.month}. Write it as one of those.`,
      );
    const period = date && (date[column.order] ?? date.day ?? date.month);
    if (!period) return undefined;
    // A year, a month or a day stands for all of it.
    return (row) => {
      const cell = dateAt(column, row);
      return cell
        ? orderOf((cell + '0000-01-01 00:00:00'.slice(cell.length)).slice(0, period.length), period)
        : undefined;
    };
  }
  const number = readNumber(value);
  const wanted = number?.['.'] ?? number?.[','];
  if (!wanted) return undefined;
  return (row) => {
    const cell = numberAt(column, row);
    return cell && compare(cell, wanted);
  };
}

export function testOf(column: Column, op: Operator, value: string): Test {
  const wanted = plain(value);
  const textAt = (row: number): string => plain(column.cells[row]?.text ?? '');
  if (op === 'contains') return (row) => textAt(row).includes(wanted) || !!dateAt(column, row)?.includes(wanted);
  const holds = HOLDS[op];
  const typed = comparer(column, value.trim());
  if (op === '=' || op === '!=') {
    // Codes such as 007 and 7 differ.
    const byValue = column.type === 'text' || /^0\d+$/.test(wanted) ? undefined : typed;
    const asText = (row: number): boolean => textAt(row) === wanted;
    if (byValue || column.type === 'text' || !wanted || typed || column.cells.some((_, row) => asText(row)))
      return (row) => holds(byValue?.(row) ?? (asText(row) ? 0 : 1));
  } else if (typed) {
    return (row) => {
      const order = typed(row);
      if (order !== undefined) return holds(order);
      return column.cells[row] ? undefined : false;
    };
  } else if (column.type === 'text') return (row) => !!column.cells[row] && holds(orderOf(textAt(row), wanted));
  const example = column.type === 'date' ? '2025-03-31, 2025-03 or 2025' : '1234.5';
  throw new WrenchyError(
    'bad-input',
    `${column.name} holds ${column.type}s, and "${value}" is not one. Write it like ${example}.`,
  );
}
