/** What a table holds beyond its first rows. Those don't show which value a condition needs, or what a column means. */
import type { TableDatabase } from '../database';
import { precisionOf, withoutNoise } from './arithmetic';
import type { Field, NamedTable } from './catalog';
import { valueLines } from './wording';

const MAX_ROWS = 100_000;
const MIN_ROWS = 4;
const MAX_NUMBERS = 3;
const MAX_GROUPS = 8;
const MAX_VALUE_CHARS = 30;

export function profileLines(database: TableDatabase, named: NamedTable): string[] {
  const { table, fields } = named;
  if (table.rows < MIN_ROWS || table.rows > MAX_ROWS) return [];
  const kindsOf = ({ sql }: Field): number =>
    database.row<[number]>(`SELECT count(DISTINCT ${sql}) FROM ${table.id}`)[0];
  const categories = fields.filter((field) => field.type === 'text' && kindsOf(field) <= table.rows * 0.75);
  // Years are not added up.
  const isAmount = ({ type, sql }: Field): boolean =>
    type === 'number' && !!database.row<[number]>(`SELECT max(${sql} NOT BETWEEN 1900 AND 2100) FROM ${table.id}`)[0];
  const numbers = fields.filter(isAmount).slice(0, MAX_NUMBERS);
  const shown = ({ column }: Field, value: number): string => String(withoutNoise(value, precisionOf([column], [])));

  const totals = numbers.map((field) => {
    const { name, sql } = field;
    const query = `SELECT total(${sql}), avg(${sql}), min(${sql}) * 1.0, max(${sql}) * 1.0 FROM ${table.id}`;
    const [sum, mean, least, most] = database.row<[number, number, number, number]>(query);
    return `${name}: sum ${shown(field, sum)}, mean ${Number(mean?.toFixed(2))}, from ${least} to ${most}`;
  });
  const [grouped] = categories.filter((field) => kindsOf(field) > 1 && kindsOf(field) <= MAX_GROUPS);
  const sums = numbers.map(({ sql }) => `, total(${sql})`).join('');
  const groups = grouped
    ? database
        .rows<[string, number, ...number[]]>(
          `SELECT ${grouped.sql}, count(*)${sums} FROM ${table.id} WHERE ${grouped.sql} IS NOT NULL GROUP BY 1 ORDER BY 2 DESC`,
        )
        .map(([value, rows, ...values]) => {
          const parts = numbers.map((field, at) => (values[at] ? `, ${field.name} ${shown(field, values[at])}` : ''));
          return `${grouped.name} = '${value.replace(/\s+/g, ' ').slice(0, MAX_VALUE_CHARS)}': rows ${rows}${parts.join('')}`;
        })
    : [];
  const others = categories.filter((field) => field !== grouped);
  return [...valueLines(database, named, others), ...totals, ...groups];
}
