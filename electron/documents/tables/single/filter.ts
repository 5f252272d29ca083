/** A condition of `query_table`, as SQL. */
import { badInput } from '../../../../src/shared/errors';
import { msg } from '../../../../src/shared/i18n';
import { dateReadsTwoWays } from '../../sheets/columns';
import type { TableDatabase } from '../database';
import { readDate } from '../../../../src/shared/values/dates';
import { toNumber } from '../../../../src/shared/values/decimal';
import { plain } from '../names';
import { readNumber } from '../../../../src/shared/values/numbers';
import { isEmpty, quoteText, valueOf, writtenOf, type Column, type Table } from '../table';

export type Operator = '=' | '!=' | '>' | '>=' | '<' | '<=' | 'contains';

/** Whether the column is to be read the other way than it was stored, to see if its doubt matters. */
export const isReread = ({ doubt, mark, order }: Column): boolean => !!doubt && (mark === ',' || order === 'month');

/** SQL for the cell as a number, or in a column of dates as a date. NULL where it is not one. */
export function typedOf(column: Column): string {
  const { type, index, mark, order } = column;
  if (type === 'text') return `number_in(v${index}, '${mark}')`;
  if (!isReread(column)) return valueOf(column);
  const reread = type === 'date' ? `date_in(w${index}, '${order}')` : `number_in(w${index}, '${mark}')`;
  return `coalesce(${reread}, v${index})`;
}

/** The two sides of a comparison, if the value is of the column's type. */
function sidesOf(column: Column, value: string, some: (sql: string) => boolean): [string, string] | undefined {
  const cell = typedOf(column);
  if (column.type !== 'date') {
    const number = readNumber(value);
    const wanted = number?.['.'] ?? number?.[','];
    return wanted && [cell, String(toNumber(wanted)).replace('Infinity', '1e999')];
  }
  const date = /^\d{4}$/.test(value) ? { day: value, month: value } : readDate(value);
  // Only a column that writes its dates this way shows which order is meant.
  if (
    dateReadsTwoWays(date) &&
    !some(`w${column.index} GLOB '[0-9]*[-/][0-9]*[-/][0-9]*' AND w${column.index} NOT GLOB '[0-9][0-9][0-9][0-9]*'`)
  )
    throw badInput(msg('tables.dateAmbiguous', { value, one: date?.day, other: date?.month }));
  const period = date && (date[column.order] ?? date.day ?? date.month);
  if (!period) return undefined;
  // A year, a month or a day stands for all of it.
  return [`substr(${cell} || substr('0000-01-01 00:00:00', length(${cell}) + 1), 1, ${period.length})`, `'${period}'`];
}

/** SQL that is true for a row that passes, and NULL if its cell can't be compared with the value. */
export function conditionOf(
  database: TableDatabase,
  table: Table,
  column: Column,
  op: Operator,
  value: string,
): string {
  const some = (sql: string): boolean => database.rows(`SELECT 1 FROM ${table.id} WHERE ${sql} LIMIT 1`).length > 0;
  const [text, wanted] = [`plain(${writtenOf(column)})`, quoteText(plain(value))];
  if (op === 'contains') {
    const asDate = column.type === 'date' ? ` OR instr(coalesce(${typedOf(column)}, ''), ${wanted}) > 0` : '';
    return `(instr(${text}, ${wanted}) > 0${asDate})`;
  }
  const sides = sidesOf(column, value.trim(), some);
  if (op === '=' || op === '!=') {
    const asText = `${text} ${op} ${wanted}`;
    // Codes such as 007 and 7 differ.
    if (sides && column.type !== 'text' && !/^0\d+$/.test(plain(value)))
      return `coalesce(${sides.join(` ${op} `)}, ${asText})`;
    if (column.type === 'text' || !plain(value) || sides || some(`${text} = ${wanted}`)) return `(${asText})`;
  } else if (sides) return `iif(${isEmpty(column)}, 0, ${sides.join(` ${op} `)})`;
  else if (column.type === 'text') return `iif(${isEmpty(column)}, 0, ${text} ${op} ${wanted})`;
  const example = column.type === 'date' ? '2025-03-31, 2025-03 or 2025' : '1234.5';
  throw badInput(msg('tables.wrongType', { name: column.name, type: column.type, value, example }));
}
