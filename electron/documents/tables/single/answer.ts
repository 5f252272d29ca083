/** Runs one request of `query_table` on one table, and words the outcome. */
import { badInput } from '../../../../src/shared/errors';
import { joinMsgs, msg } from '../../../../src/shared/i18n';
import { clip, count } from '../../../../src/shared/text';
import type { TableDatabase } from '../database';
import { listed, named } from '../names';
import { mixedUnits, shortLine, strayNotes } from '../notes';
import { isEmpty, writtenOf, type Column, type Table } from '../table';
import { calculationOf, type Aggregate } from './aggregate';
import { conditionOf, typedOf, type Operator } from './filter';

export interface TableQuery {
  operation: 'describe' | 'rows' | 'count' | Aggregate;
  sheet?: string;
  column?: string;
  where?: { column: string; op: Operator; value: string | number }[];
  group_by?: string;
}

/** The rows that an answer rests on: how many, the first one's line, and the sum of their lines to tell sets apart. */
type Basis = [rows: number, line: number | null, checksum: number];

export interface Answer {
  /** A sentence without its end. */
  claim: string;
  /** The figure in the claim, if it has just one. */
  value?: string;
  basis: Basis;
  notes: string[];
  /** What follows the sentence: the header and rows. */
  lines?: string[];
}

/** The rows of a table that pass the conditions. */
interface Selection {
  database: TableDatabase;
  table: Table;
  /** The conditions as SQL, and in words. */
  where: string;
  condition: string;
}

const MAX_GROUPS = 60;
const MAX_ROWS_CHARS = 4000;
const NOUNS = { sum: 'sum of', average: 'average of', min: 'lowest', max: 'highest' };
const DATE_NOUNS = { ...NOUNS, min: 'earliest', max: 'latest' };

function columnNamed(table: Table, wanted: string | undefined, file: string): Column {
  const column = wanted && named(table.columns, wanted);
  if (column) return column;
  const fault = wanted ? msg('tables.hasNoColumn', { file, wanted }) : msg('tables.sayColumnUse');
  throw badInput(msg('tables.columnsAre', { fault, columns: listed(table.columns.map(({ name }) => name)) }));
}

/** SQL for each value of a column as it is first spelled, in the order of the rows, with `more` about its rows. */
function groupsSql(table: Table, column: Column, where: string, more = 'NULL'): string {
  const name = `coalesce(${column.type === 'date' ? `${typedOf(column)}, ` : ''}${writtenOf(column)}, '')`;
  // Beside an aggregate other than min or max, a bare column comes from any row, so the first is looked up.
  return `SELECT (SELECT ${name} FROM ${table.id} WHERE rowid = first), * FROM (
    SELECT min(rowid) AS first, ${more} FROM ${table.id} WHERE ${where} GROUP BY plain(${name})) ORDER BY first`;
}

export function valuesOf(database: TableDatabase, table: Table, column: Column): string[] {
  return database.rows<[string]>(groupsSql(table, column, `NOT ${isEmpty(column)}`)).map(([name]) => name);
}

function basisOf({ database, table, where }: Selection, also = '1'): Basis {
  return database.row(`SELECT count(*), min(line), total(line) FROM ${table.id} WHERE ${where} AND ${also}`);
}

function linesOf({ database, table, where }: Selection, most: number, also = '1'): string[] {
  const cells = table.columns.map(writtenOf).join();
  return database
    .rows<(string | null)[]>(`SELECT ${cells} FROM ${table.id} WHERE ${where} AND ${also} LIMIT ${most}`)
    .map((row) => row.map((text) => shortLine(text ?? '', 200)).join(' | '));
}

function select(database: TableDatabase, table: Table, query: TableQuery, file: string): [Selection, string[]] {
  const tests = (query.where ?? []).map(({ column: name, op, value }) => {
    const column = columnNamed(table, name, file);
    const sql = conditionOf(database, table, column, op, String(value));
    const [match] = database.rows<[string | null]>(`SELECT ${writtenOf(column)} FROM ${table.id} WHERE ${sql} LIMIT 1`);
    const spelled = op === '=' && column.type === 'text' && match?.[0];
    return { column, sql, match, words: `${column.name} ${op} ${spelled || String(value) || '(empty)'}` };
  });
  const possible = tests.map(({ sql }) => `${sql} IS NOT 0`).join(' AND ');
  const notes = tests.flatMap(({ column, sql, match }) =>
    match || column.type !== 'text'
      ? strayNotes(database, table, column, `${sql} IS NULL AND ${possible}`)
      : `${column.name} has ${listed(valuesOf(database, table, column), 12) || 'no values'}`,
  );
  const where = tests.map(({ sql }) => sql).join(' AND ') || '1';
  const condition = tests.length > 0 ? ` where ${tests.map(({ words }) => words).join(' and ')}` : '';
  return [{ database, table, where, condition }, [...new Set(notes)]];
}

function byGroup(
  { database, table, where }: Selection,
  column: Column,
  aggregates: string,
  word: (outcome: string | null, used: number) => string,
): string {
  const groups = database.rows<[string, number, string | null, number]>(groupsSql(table, column, where, aggregates));
  const shown = groups
    .slice(0, MAX_GROUPS)
    .map(([name, , outcome, used]) => `${shortLine(name, 60) || '(empty)'}: ${word(outcome, used)}`);
  return shown.join('; ') + (groups.length > MAX_GROUPS ? `; and ${groups.length - MAX_GROUPS} more groups` : '');
}

function columnToCalculate(
  selection: Selection,
  operation: Aggregate,
  wanted: string | undefined,
  file: string,
): Column {
  const { database, table } = selection;
  const numeric = table.columns.filter(({ type }) => type === 'number');
  const column = columnNamed(table, wanted || (numeric.length === 1 ? numeric[0]?.name : undefined), file);
  const first = (condition: string): string | undefined =>
    database.rows<[string]>(`SELECT ${writtenOf(column)} FROM ${table.id} WHERE ${condition} LIMIT 1`)[0]?.[0];
  const adds = operation === 'sum' || operation === 'average';
  if (column.type === 'date' ? !adds : table.rows === 0 || first(`${typedOf(column)} IS NOT NULL`)) return column;
  const example = first(`NOT ${isEmpty(column)}`);
  const advice = /^-?\d+:\d\d(:\d\d)?$/.test(example ?? '')
    ? msg('tables.addUpDurations', { name: column.name })
    : numeric.length > 0
      ? msg('tables.columnsNumbers', { numeric: listed(numeric.map(({ name }) => name)) })
      : msg('tables.tableNoColumnNumbers');
  throw badInput(
    joinMsgs([
      example
        ? msg('tables.holdsNoNumbersBut', { name: column.name, example: clip(example, 40) })
        : msg('tables.holdsNoNumbers', { name: column.name }),
      advice,
    ]),
  );
}

function columnNotes(selection: Selection, column: Column): string[] {
  const { database, table, where } = selection;
  const notes = strayNotes(
    database,
    table,
    column,
    `${typedOf(column)} IS NULL AND NOT ${isEmpty(column)} AND ${where}`,
  );
  const [empty] = column.values + column.strays === table.rows ? [0] : basisOf(selection, isEmpty(column));
  if (empty > 0) notes.push(`${count(empty, 'empty cell')} left out`);
  if (column.type !== 'text' && column.units.length < 2) return notes;
  const units = database.rows<[string | null]>(
    `SELECT DISTINCT unit_in(${writtenOf(column)}) FROM ${table.id} WHERE ${where}`,
  );
  return [
    ...notes,
    ...mixedUnits(
      'the column',
      units.flatMap(([unit]) => unit ?? []),
    ),
  ];
}

/** Where the lowest or highest value stands. */
function holderOf(selection: Selection, column: Column, operation: Aggregate): string {
  const { table, where } = selection;
  if ((operation !== 'min' && operation !== 'max') || table.columns.length < 2) return '';
  const holds = `${typedOf(column)} = (SELECT ${operation}(${typedOf(column)}) FROM ${table.id} WHERE ${where})`;
  const [[holders], [line = '']] = [basisOf(selection, holds), linesOf(selection, 1, holds)];
  return `, in the row "${clip(line, 200)}"${holders > 1 ? ` and ${count(holders - 1, 'other')}` : ''}`;
}

export function answer(database: TableDatabase, table: Table, query: TableQuery, file: string): Answer {
  const { operation } = query;
  const [selection, notes] = select(database, table, query, file);
  const { where, condition } = selection;
  const grouped = query.group_by ? columnNamed(table, query.group_by, file) : undefined;
  const there = (rows: number): string => `There ${rows === 1 ? 'is' : 'are'} ${count(rows, 'row')}${condition}`;

  if (operation === 'rows' || operation === 'describe') {
    const basis = basisOf(selection);
    let chars = 0;
    const shown = linesOf(selection, MAX_ROWS_CHARS / 2).filter(
      ({ length }) => (chars += length) - length < MAX_ROWS_CHARS,
    );
    if (shown.length < basis[0]) notes.push(`only the first ${shown.length} are shown`);
    const lines = [table.columns.map(({ name }) => name).join(' | '), ...shown];
    return { claim: there(basis[0]), basis, notes, lines: shown.length > 0 ? lines : undefined };
  }
  if (operation === 'count') {
    const basis = basisOf(selection);
    const [rows] = basis;
    const counted = query.column ? named(table.columns, query.column) : undefined;
    const [empty] = counted ? basisOf(selection, isEmpty(counted)) : [0];
    if (empty > 0) notes.push(`${counted?.name} is empty in ${empty} of them`);
    if (!grouped || rows === 0) return { claim: there(rows), value: rows.toLocaleString('en'), basis, notes };
    const counts = byGroup(selection, grouped, 'NULL, count(*)', (_, used) => used.toLocaleString('en'));
    return { claim: `The number of rows${condition} by ${grouped.name} is ${counts}`, basis, notes };
  }

  const column = columnToCalculate(selection, operation, query.column, file);
  const subject = `${(column.type === 'date' ? DATE_NOUNS : NOUNS)[operation]} ${column.name}`;
  const { sql, word } = calculationOf(database, table, column, operation);
  const [outcome, ...basis] = database.row<[string | null, ...Basis]>(
    `SELECT ${sql}, count(*), min(line), total(line) FROM ${table.id} WHERE ${where} AND ${typedOf(column)} IS NOT NULL`,
  );
  if (outcome === null && basisOf(selection)[0] === 0)
    return { claim: `${there(0)}, so there is no ${subject}`, basis, notes };
  notes.push(...columnNotes(selection, column));
  if (outcome === null) return { claim: `There is no ${subject}${condition}`, basis, notes };
  if (grouped) {
    const values = byGroup(selection, grouped, `${sql}, count(${typedOf(column)})`, (each, used) =>
      each === null ? 'none' : word(each, used),
    );
    return { claim: `The ${subject}${condition} by ${grouped.name} is ${values}`, basis, notes };
  }
  const value = word(outcome, basis[0]);
  return {
    claim: `The ${subject}${condition} is ${value}${holderOf(selection, column, operation)}`,
    value,
    basis,
    notes,
  };
}
