/** `query_table`: chooses the sheet, and says with the answer whatever was left out or assumed. */
import { badInput } from '../../../../src/shared/errors';
import { joinMsgs, msg } from '../../../../src/shared/i18n';
import { clip, count } from '../../../../src/shared/text';
import type { Place } from '../../../../src/shared/document-parts';
import type { LoadedFile, TableDatabase } from '../database';
import { listed, named, sheetNamed } from '../names';
import { assumption, labelOf, layoutNotes, placeOf, titleOf } from '../notes';
import { valueOf, type Column, type Table } from '../table';
import { answer, valuesOf, type Answer, type TableQuery } from './answer';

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
/** A column with this many spellings is not grouped to count its values, which is slow. */
const MAX_SPELLINGS = 1000;

/** Where the other reading of `1.234` or `01/02/2025` would change the answer, says so. */
function doubtNotes(database: TableDatabase, table: Table, query: TableQuery, file: string, given: Answer): string[] {
  return table.columns.flatMap((column, at) => {
    if (!column.doubt) return [];
    const columns = table.columns.with(at, { ...column, mark: ',', order: 'month' });
    const other = answer(database, { ...table, columns }, query, file);
    if (other.claim === given.claim && other.basis.join() === given.basis.join()) return [];
    const outcome = other.value && other.value !== given.value ? `is ${other.value}` : 'differs';
    return [`${assumption(column)}, which is ambiguous: read the other way, the answer ${outcome}`];
  });
}

function fewValuesOf(database: TableDatabase, table: Table, column: Column): string[] | undefined {
  if (column.type !== 'text') return undefined;
  const spellings = database.rows(`SELECT DISTINCT ${valueOf(column)} FROM ${table.id} LIMIT ${MAX_SPELLINGS}`);
  const values = spellings.length < MAX_SPELLINGS ? valuesOf(database, table, column) : undefined;
  return values && values.length <= MAX_VALUES ? values : undefined;
}

function describe(database: TableDatabase, tables: Table[], file: string): TableResult {
  const sheets = tables.map((table) => ({
    ...(labelOf(table) !== undefined && { name: labelOf(table) }),
    rows: table.rows,
    columns: table.columns.map((column) => {
      const values = fewValuesOf(database, table, column);
      return { name: column.name, type: column.type, ...(values && { values }) };
    }),
  }));
  const clauses = tables.map((table, at) => {
    const columns = sheets[at]!.columns.map(
      ({ name, type, values }) => `${name} (${type}${values?.length ? `: ${listed(values, 5)}` : ''})`,
    );
    const notes = [...layoutNotes(table), ...table.columns.filter(({ doubt }) => doubt).map(assumption)];
    const has = `has ${count(table.rows, 'row')} with the columns ${clip(columns.join(', '), 3000)}`;
    return [`${titleOf(table, file)}${labelOf(table) === undefined ? '' : ','} ${has}`, ...notes].join('; ');
  });
  return { text: `${clauses.join('; ')}.`, places: tables.map((table) => placeOf(table)), sheets };
}

/** Those of a sheet, or one by its own title. A CSV file has no sheets, whatever a model fills in. */
function tablesNamed(all: Table[], wanted: string, file: string): Table[] {
  const by = (nameOf: (table: Table) => string | undefined): { name?: string; table: Table }[] =>
    all.map((table) => ({ name: nameOf(table), table }));
  const sheet = named(
    [...new Set(all.map(({ name }) => name))].map((name) => ({ name })),
    wanted,
  );
  if (sheet) return all.filter(({ name }) => name === sheet.name);
  const titled =
    named(
      by(({ title }) => title),
      wanted,
    ) ?? named(by(labelOf), wanted);
  return titled ? [titled.table] : all[0]?.name === undefined ? all : [sheetNamed(by(labelOf), wanted, file).table];
}

export function queryTable(database: TableDatabase, { file, tables: all }: LoadedFile, query: TableQuery): TableResult {
  const chosen = query.sheet ? tablesNamed(all, query.sheet, file) : all;
  const tables = chosen.filter(({ columns }) => columns.length > 0);
  if (!tables[0])
    throw badInput(msg('tables.isEmptyChosen', { name: chosen.length === 1 ? titleOf(chosen[0]!, file) : file }));
  if (query.operation === 'describe') return describe(database, tables, file);

  const wanted = [query.column, query.group_by, ...(query.where ?? []).map(({ column }) => column)];
  const fitting = tables.filter(({ columns }) => wanted.every((name) => !name || named(columns, name)));
  if (fitting.length === 0 && tables.length > 1) {
    const have = tables.map((one) =>
      msg('tables.sheetHas', { sheet: labelOf(one), columns: listed(one.columns.map((column) => column.name)) }),
    );
    throw badInput(
      msg('tables.noSheet', {
        file,
        wanted: wanted
          .filter(Boolean)
          .map((name) => `"${name}"`)
          .join(' and '),
        sheets: joinMsgs(have),
      }),
    );
  }
  const table = fitting.find(({ rows }) => rows > 0) ?? fitting[0] ?? tables[0];
  const others = fitting.filter((other) => other.name !== table.name && other.rows > 0).map(labelOf);
  const beside = all.filter((other) => other !== table && other.name === table.name).map(({ title }) => title);
  const given = answer(database, table, query, file);
  const counts = query.operation === 'count' || query.operation === 'rows' || given.basis[0] === 0;
  const remarks = [
    `${counts ? `of ${table.rows.toLocaleString('en')} in` : `${count(given.basis[0], 'row')} of`} ${titleOf(table, file)}`,
    ...layoutNotes(table),
    ...given.notes,
    ...doubtNotes(database, table, query, file, given),
    ...(beside.length > 0 ? [`other tables there are not included: ${listed(beside, 12)}`] : []),
    ...(others.length > 0 ? [`not included: ${others.length === 1 ? 'sheet' : 'sheets'} ${listed(others, 12)}`] : []),
  ];
  return {
    text: [`${given.claim} (${remarks.join('; ')}).`, ...(given.lines ?? [])].join('\n'),
    places: [placeOf(table, given.basis[1] ?? undefined)],
  };
}
