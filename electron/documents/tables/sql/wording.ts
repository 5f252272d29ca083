/** The text of `query_tables`. A small model reads every character of it, slowly, so it is short. */
import { clip, count } from '../../../../src/shared/text';
import type { TableDatabase } from '../database';
import { listed } from '../names';
import { assumption, layoutNotes, mixedUnits, shortLine, strayNotes } from '../notes';
import { quoteName } from '../../../../src/shared/sql';
import type { Field, NamedTable } from './catalog';
import type { Misplaced } from './misplaced';

export type Shown = string | number | null;

export const MAX_ROWS = 50;
const MAX_CHARS = 3000;
const CELL_CHARS = { result: 300, sample: 40 };
const MAX_COLUMNS = 100;
const FEW_VALUES = 20;
const LEAST_DIGITS = 6;

/** A name as it has to be written in SQL. Only SQLite knows which of its keywords may name a column. */
function spelled(database: TableDatabase, name: string): string {
  if (!/^[\p{L}_][\p{L}\p{M}\p{N}_]*$/u.test(name)) return quoteName(name);
  try {
    const [value] = database.row(`WITH ${name} AS (SELECT 42 AS ${quoteName(name)}) SELECT ${name} FROM ${name}`);
    return value === 42 ? name : quoteName(name);
  } catch {
    return quoteName(name);
  }
}

/** A number has no more decimals than the data has, or than six digits take. */
function lineOf(row: Shown[], cellChars: number, scale: number): string {
  const textOf = (value: Shown): string => {
    if (typeof value !== 'number') return shortLine(value ?? '', cellChars);
    const decimals = Math.min(100, Math.max(scale, LEAST_DIGITS));
    return String(
      Number(Math.abs(value) < 1 && scale < LEAST_DIGITS ? value.toPrecision(LEAST_DIGITS) : value.toFixed(decimals)),
    );
  };
  return row.map(textOf).join(' | ');
}

/** `total` counts the rows of the result, of which `rows` are the first. */
export function resultLines(
  { columns, rows, total }: { columns: string[]; rows: Shown[][]; total: number },
  scale: number,
): { lines: string[]; shown: number } {
  if (total === 0) return { lines: ['No rows.'], shown: 0 };
  const lines = [lineOf(columns, CELL_CHARS.result, 0)];
  let chars = 0;
  for (const row of rows) {
    // An empty line would not be seen as a row.
    const line = lineOf(row.every((value) => value === null) ? row.map(() => 'NULL') : row, CELL_CHARS.result, scale);
    if ((chars += line.length) > MAX_CHARS && lines.length > 1) break;
    lines.push(clip(line, MAX_CHARS));
  }
  const shown = lines.length - 1;
  if (shown < total) lines.push(`(${count(total - shown, 'more row')} left out, of ${total.toLocaleString('en')}.)`);
  return { lines, shown };
}

export function tableLines(database: TableDatabase, { name, table, fields }: NamedTable, samples: number): string[] {
  const shown = fields.slice(0, MAX_COLUMNS);
  const columns = shown.map((field) => `${spelled(database, field.name)} ${field.type.toUpperCase()}`);
  if (fields.length > shown.length) columns.push(`and ${fields.length - shown.length} more`);
  // A whole number may be too large for JavaScript unless it is read as a float.
  const values = shown.map(({ sql, type }) => (type === 'number' ? `${sql} * 1.0` : sql));
  const scale = Math.max(0, ...table.columns.map((column) => column.scale));
  return [
    `Table ${spelled(database, name)}(${columns.join(', ')}), ${count(table.rows, 'row')}`,
    ...database
      .rows<Shown[]>(`SELECT ${values.join()} FROM ${table.id} LIMIT ${samples}`)
      .map((row) => lineOf(row, CELL_CHARS.sample, scale)),
  ];
}

/** The values that a condition could have matched, for the columns that have few. */
export function valueLines(database: TableDatabase, { table }: NamedTable, fields: Field[]): string[] {
  return fields.flatMap(({ name, type, sql }) => {
    const from = `FROM ${table.id} WHERE ${sql} IS NOT NULL`;
    if (type === 'number') return [];
    if (type === 'date') {
      const [first, last] = database.row<[string | null, string]>(`SELECT min(${sql}), max(${sql}) ${from}`);
      return first ? `${spelled(database, name)} goes from ${first} to ${last}.` : [];
    }
    const values = database.rows<[string]>(`SELECT DISTINCT ${sql} ${from} LIMIT ${FEW_VALUES + 1}`);
    if (values.length > FEW_VALUES) return [];
    return `${spelled(database, name)} has ${listed(values.map(([value]) => `'${shortLine(value, 56)}'`)) || 'no values'}.`;
  });
}

export function misplacedLine(database: TableDatabase, { value, soughtIn, foundIn }: Misplaced): string {
  return `'${shortLine(value, 56)}' is in the column ${spelled(database, foundIn)}, not in ${spelled(database, soughtIn)}.`;
}

/** What was left out of a table, and assumed about these of its columns. `added` are those that the query adds up. */
export function noteLines(
  database: TableDatabase,
  { name, table }: NamedTable,
  fields: Field[],
  added: Field[] = [],
): string[] {
  const notes = fields.flatMap((field) => {
    const { column } = field;
    const { index, units } = column;
    if (field.type === 'text')
      return added.includes(field) ? `${field.name} is text, so its sum or average may be wrong` : [];
    return [
      ...strayNotes(database, table, column, `v${index} IS NULL AND w${index} IS NOT NULL`),
      ...(units.length === 1 ? [`${column.name} is in ${units[0]}`] : mixedUnits(column.name, units)),
      ...(column.doubt ? [`${assumption(column)}, which is ambiguous`] : []),
    ];
  });
  const all = [
    ...(table.title === undefined ? [] : [`this is only the table ${table.title}, one of several`]),
    ...layoutNotes(table),
    ...notes,
  ];
  return all.length > 0 ? [`(${name}: ${all.join('; ')}.)`] : [];
}
