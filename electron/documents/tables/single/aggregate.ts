/** A calculation of `query_table`, as SQL, and the words for its outcome. */
import type { TableDatabase } from '../database';
import { divide, formatDecimal, type Decimal } from '../../../../src/shared/values/decimal';
import { valueOf, type Column, type Table } from '../table';
import { isReread, typedOf } from './filter';

export type Aggregate = 'sum' | 'average' | 'min' | 'max';

export interface Calculation {
  /** An aggregate expression, which is NULL if no cell is usable. */
  sql: string;
  /** `used` counts the cells that took part. */
  word(outcome: string, used: number): string;
}

/** A float holds 15 digits exactly, and SQLite's integers 18. */
const [FLOAT_DIGITS, INTEGER_DIGITS] = [15, 18];
const UNKNOWN_SCALE = 6;

const digitsOf = (size: number): number => Math.floor(Math.log10(Math.max(1, size))) + 1;

function trimmed({ units, scale }: Decimal, least: number): Decimal {
  for (; scale > least && units % 10n === 0n; scale--) units /= 10n;
  return { units, scale };
}

/** Numbers are added as whole cents, or whatever their last decimal is, so nothing is lost on the way. */
export function calculationOf(
  database: TableDatabase,
  table: Table,
  column: Column,
  operation: Aggregate,
): Calculation {
  const cell = typedOf(column);
  if (column.type === 'date') return { sql: `${operation}(${cell})`, word: (date) => date };
  const counted = column.type === 'number' && !isReread(column);
  const [largest, magnitude] = counted
    ? [column.largest, column.magnitude]
    : database.row<[number, number]>(`SELECT max(abs(${cell})) * 1.0, total(abs(${cell})) FROM ${table.id}`);
  const needed = counted ? column.scale : UNKNOWN_SCALE;
  const scale = Math.min(needed, FLOAT_DIGITS - digitsOf(largest), INTEGER_DIGITS - digitsOf(magnitude));
  const about = scale < (counted ? needed : 0) ? 'about ' : '';
  const decimalOf = (units: string): Decimal => {
    const whole = { units: BigInt(units) * 10n ** BigInt(Math.max(0, -scale)), scale: Math.max(0, scale) };
    const short = trimmed(whole, counted ? column.minScale : 0);
    // Money has no decimals or two.
    return scale === 2 && short.scale === 1 ? whole : short;
  };
  const percent = column.units.join() === '%' ? '%' : '';
  const adds = operation === 'sum' || operation === 'average';
  const isYear = (): boolean =>
    counted &&
    column.scale === 0 &&
    database.rows(
      `SELECT 1 FROM ${table.id} WHERE ${valueOf(column)} NOT BETWEEN 1900 AND 2099 OR w${column.index} GLOB '?[,. ]???' LIMIT 1`,
    ).length === 0;
  const years = !adds && column.units.length === 0 && isYear();
  return {
    sql: `CAST(${adds ? 'sum' : operation}(CAST(round(${cell} * 1e${scale}) AS INTEGER)) AS TEXT)`,
    word(units, used) {
      if (years) return units;
      if (operation !== 'average') return about + formatDecimal(decimalOf(units)) + percent;
      const average = divide(decimalOf(units), used);
      return (average.rounded ? 'about ' : about) + formatDecimal(average) + percent;
    },
  };
}
