/** What a table holds beyond its first rows. Those don't show which value a condition needs, or what a column means. */
import { count } from '../../../../src/shared/text';
import type { TableDatabase } from '../database';
import { precisionOf, withoutNoise } from './arithmetic';
import type { Field, NamedTable } from './catalog';
import { valueLines } from './wording';

const MAX_ROWS = 100_000;
const MIN_ROWS = 4;
const MAX_NUMBERS = 3;
const MAX_GROUPS = 8;
const MAX_VALUE_CHARS = 30;

export interface Profile {
  /** The values of the columns that have few. */
  values: string[];
  totals: string[];
}

export function profileOf(database: TableDatabase, named: NamedTable): Profile {
  const { table, fields } = named;
  if (table.rows < MIN_ROWS || table.rows > MAX_ROWS) return { values: [], totals: [] };
  const categories = fields
    .filter(({ type }) => type === 'text')
    .map((field) => ({
      field,
      kinds: database.row<[number]>(`SELECT count(DISTINCT ${field.sql}) FROM ${table.id}`)[0],
    }))
    .filter(({ kinds }) => kinds <= table.rows * 0.75);
  // Years are not added up, nor are amounts in several units.
  const isAmount = ({ type, sql, column }: Field): boolean =>
    type === 'number' &&
    column.units.length < 2 &&
    !!database.row<[number]>(`SELECT max(${sql} NOT BETWEEN 1900 AND 2100) FROM ${table.id}`)[0];
  // Nor is a first column that only numbers the rows.
  const counts = (field: Field): boolean =>
    field === fields[0] &&
    !!database.row<[number]>(
      `SELECT count(DISTINCT ${field.sql}) = count(*) AND max(${field.sql}) - min(${field.sql}) = count(*) - 1 FROM ${table.id}`,
    )[0];
  const numbers = fields.filter((field) => isAmount(field) && !counts(field)).slice(0, MAX_NUMBERS);
  const shown = ({ column }: Field, value: number): string => String(withoutNoise(value, precisionOf([column], [])));

  const totals = numbers.map((field) => {
    const { name, sql } = field;
    const query = `SELECT total(${sql}), avg(${sql}), min(${sql}) * 1.0, max(${sql}) * 1.0 FROM ${table.id}`;
    const [sum, mean, least, most] = database.row<[number, number, number, number]>(query);
    return `Total of "${name}": ${shown(field, sum)}, average ${Number(mean?.toFixed(2))}, from ${least} to ${most}`;
  });
  const grouped = categories.find(({ kinds }) => kinds > 1 && kinds <= MAX_GROUPS)?.field;
  const sums = numbers.map(({ sql }) => `, total(${sql})`).join('');
  const groups = grouped
    ? database
        .rows<[string, number, ...number[]]>(
          `SELECT ${grouped.sql}, count(*)${sums} FROM ${table.id} WHERE ${grouped.sql} IS NOT NULL GROUP BY 1 ORDER BY 2 DESC`,
        )
        .map(([value, rows, ...values]) => {
          const parts = numbers.map((field, at) =>
            values[at] ? `, total ${field.name} ${shown(field, values[at])}` : '',
          );
          return `${grouped.name} '${value.replace(/\s+/g, ' ').slice(0, MAX_VALUE_CHARS)}': ${count(rows, 'row')}${parts.join('')}`;
        })
    : [];
  const others = categories.flatMap(({ field }) => (field === grouped ? [] : field));
  return { values: valueLines(database, named, others), totals: [...totals, ...groups] };
}
