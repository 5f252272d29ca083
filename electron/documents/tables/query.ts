/** `query_table`: chooses the sheet, and says with the answer whatever was left out or assumed. */
import { WrenchyError } from '../../../src/shared/errors';
import { clip, count } from '../../../src/shared/text';
import type { Place } from '../parts';
import { answer, groupsOf, type Answer, type TableQuery } from './answer';
import { listed, named, sheetNamed, type Column, type Table } from './table';

export interface SheetSummary {
  name?: string;
  rows: number;
  columns: { name: string; type: Column['type']; values?: string[] }[];
}

export interface TableResult {
  text: string;
  places: Place[];
  sheets?: SheetSummary[];
}

const MAX_VALUES = 200;

const titleOf = ({ name }: Table, file: string): string => (name === undefined ? file : `${file}, sheet ${name}`);
const placeOf = ({ name, rows }: Table, row = 0): Place =>
  name === undefined ? { line: rows[row]?.line ?? 1 } : { sheet: name };

function layoutNotes({ name, header, rows, totals, notes }: Table): string[] {
  const said: string[] = [];
  if (totals.length > 0)
    said.push(`${totals.length === 1 ? 'the Total row was' : `${totals.length} Total rows were`} left out`);
  if (notes.length > 0) said.push(`${count(notes.length, 'line')} of text under the table left out`);
  const long = header && name === undefined && rows.find(({ cells }) => cells.slice(header.cells.length).some(Boolean));
  if (long) said.push(`line ${long.line} has more cells than the header, so its values may be in the wrong columns`);
  return said;
}

function assumption({ type, doubt = '' }: Column): string {
  if (type === 'date') return `${doubt} was read with the day first`;
  return doubt.includes('.')
    ? `the point in ${doubt} was read as a decimal point`
    : `the comma in ${doubt} was read as separating thousands`;
}

/** Where the other reading of `1.234` or `01/02/2025` would change the answer, says so. */
function doubtNotes(table: Table, query: TableQuery, file: string, given: Answer): string[] {
  return table.columns.flatMap((column, at) => {
    if (!column.doubt) return [];
    const columns = table.columns.with(at, { ...column, mark: ',', order: 'month' });
    const other = answer({ ...table, columns }, query, file);
    if (other.claim === given.claim && other.rows.join() === given.rows.join()) return [];
    const outcome = other.value && other.value !== given.value ? `is ${other.value}` : 'differs';
    return [`${assumption(column)}, which is ambiguous: read the other way, the answer ${outcome}`];
  });
}

function describe(tables: Table[], file: string): TableResult {
  const sheets = tables.map(({ name, rows, columns }) => ({
    ...(name !== undefined && { name }),
    rows: rows.length,
    columns: columns.map((column) => {
      const groups =
        column.type === 'text'
          ? groupsOf(
              column,
              rows.map((_, row) => row),
            )
          : undefined;
      const values = groups?.map((group) => group.name).filter(Boolean);
      return { name: column.name, type: column.type, ...(values && values.length <= MAX_VALUES && { values }) };
    }),
  }));
  const clauses = tables.map((table, at) => {
    const columns = sheets[at]!.columns.map(
      ({ name, type, values }) => `${name} (${type}${values?.length ? `: ${listed(values, 5)}` : ''})`,
    );
    const notes = [...layoutNotes(table), ...table.columns.filter(({ doubt }) => doubt).map(assumption)];
    const has = `has ${count(table.rows.length, 'row')} with the columns ${clip(columns.join(', '), 3000)}`;
    return [`${titleOf(table, file)}${table.name === undefined ? '' : ','} ${has}`, ...notes].join('; ');
  });
  return { text: `${clauses.join('; ')}.`, places: tables.map((table) => placeOf(table)), sheets };
}

export function queryTables(all: Table[], query: TableQuery, file: string): TableResult {
  // A CSV file has no sheets, whatever a model fills in.
  const chosen = query.sheet && all[0]?.name !== undefined ? [sheetNamed(all, query.sheet, file)] : all;
  const tables = chosen.filter(({ columns }) => columns.length > 0);
  if (!tables[0])
    throw new WrenchyError('bad-input', `${chosen.length === 1 ? titleOf(chosen[0]!, file) : file} is empty.`);
  if (query.operation === 'describe') return describe(tables, file);

  const wanted = [query.column, query.group_by, ...(query.where ?? []).map(({ column }) => column)];
  const fitting = tables.filter(({ columns }) => wanted.every((name) => !name || named(columns, name)));
  if (fitting.length === 0 && tables.length > 1) {
    const have = tables.map(
      ({ name, columns }) => `Sheet ${name} has: ${listed(columns.map((column) => column.name))}.`,
    );
    throw new WrenchyError(
      'bad-input',
      `No sheet of ${file} has ${wanted
        .filter(Boolean)
        .map((name) => `"${name}"`)
        .join(' and ')}. ${have.join(' ')}`,
    );
  }
  const table = fitting.find(({ rows }) => rows.length > 0) ?? fitting[0] ?? tables[0];
  const others = fitting.filter((other) => other !== table && other.rows.length > 0).map(({ name }) => name);
  const given = answer(table, query, file);
  const counts = query.operation === 'count' || query.operation === 'rows' || given.rows.length === 0;
  const remarks = [
    `${counts ? `of ${table.rows.length.toLocaleString('en')} in` : `${count(given.rows.length, 'row')} of`} ${titleOf(table, file)}`,
    ...layoutNotes(table),
    ...given.notes,
    ...doubtNotes(table, query, file, given),
    ...(others.length > 0 ? [`not included: ${others.length === 1 ? 'sheet' : 'sheets'} ${listed(others, 12)}`] : []),
  ];
  return {
    text: [`${given.claim} (${remarks.join('; ')}).`, ...(given.lines ?? [])].join('\n'),
    places: [placeOf(table, given.rows[0])],
  };
}
