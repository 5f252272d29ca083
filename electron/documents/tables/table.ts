/**
 * A sheet as it is stored in SQLite. Its table has the `line` of each row, and for the column at index 3 the value `v3`.
 * For numbers and dates there is also `w3`, the cell as it was written, which is NULL where the value shows that.
 */
import type { ColumnFacts } from './cells';
import type { ColumnPlan } from '../sheets/columns';

export const HIDDEN_COLUMN = 'Hidden';

export type Column = ColumnPlan & ColumnFacts;

export interface Table {
  /** Its name in the database. */
  id: string;
  /** The name of the sheet, in a workbook. */
  name?: string;
  /** Tells it from the other tables of its sheet. */
  title?: string;
  hidden?: boolean;
  /** How many of its rows are hidden in the sheet. They are counted, and have a column that says so. */
  hiddenRows?: number;
  /** A total row whose figures are not the sums of the rows. */
  differingTotal?: string;
  columns: Column[];
  rows: number;
  firstLine: number;
  /** How many rows were left out as totals, and as text under the table. */
  totals: number;
  notes: number;
  /** The cells of a row of units that was left out. */
  units?: string[];
  /** The first line that has more cells than the header. */
  longLine?: number;
}

export const quoteText = (text: string): string => `'${text.replaceAll("'", "''").replaceAll('\0', '')}'`;

/** SQL for a column's value. */
export const valueOf = ({ index }: ColumnPlan): string => `v${index}`;

/** SQL for whether the cell is empty. */
export const isEmpty = ({ index, type }: ColumnPlan): string =>
  type === 'text' ? `v${index} IS NULL` : `(v${index} IS NULL AND w${index} IS NULL)`;

/** SQL for the cell as it was written, or NULL for an empty one. */
export function writtenOf({ index, type, mark, usualScale, serial }: Column): string {
  const [value, written] = [`v${index}`, `w${index}`];
  if (type === 'text' || serial) return value;
  if (type === 'date') return `coalesce(${written}, ${value})`;
  const shown = `replace(printf('%.${Math.max(0, usualScale)}f', ${value}), '.', '${mark}')`;
  return `coalesce(${written}, iif(${value} IS NULL, NULL, ${shown}))`;
}
