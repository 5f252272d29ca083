/** Runs one query on one table, and words the outcome. */
import { WrenchyError } from '../../../src/shared/errors';
import { clip, count } from '../../../src/shared/text';
import { aggregate, isUsable, unitsOf, type Aggregate } from './aggregate';
import { testOf, type Operator } from './filter';
import { dateAt, listed, named, plain, type Column, type Table } from './table';

export interface TableQuery {
  operation: 'describe' | 'rows' | 'count' | Aggregate;
  sheet?: string;
  column?: string;
  where?: { column: string; op: Operator; value: string | number }[];
  group_by?: string;
}

export interface Answer {
  /** A sentence without its end. */
  claim: string;
  /** The figure in the claim, if it has just one. */
  value?: string;
  /** The rows that it rests on. */
  rows: number[];
  notes: string[];
  /** What follows the sentence: the header and rows. */
  lines?: string[];
}

const MAX_GROUPS = 60;
const MAX_ROWS_CHARS = 4000;
const NOUNS = { sum: 'sum of', average: 'average of', min: 'lowest', max: 'highest' };
const DATE_NOUNS = { ...NOUNS, min: 'earliest', max: 'latest' };

function columnNamed(table: Table, wanted: string | undefined, file: string): Column {
  const column = wanted && named(table.columns, wanted);
  if (column) return column;
  const fault = wanted ? `${file} has no column "${wanted}"` : 'Say which column to use';
  throw new WrenchyError('bad-input', `${fault}. The columns are: ${listed(table.columns.map(({ name }) => name))}.`);
}

/** The rows for each value, which is spelled as in the first of them. */
export function groupsOf(column: Column, rows: number[]): { name: string; rows: number[] }[] {
  const groups = new Map<string, { name: string; rows: number[] }>();
  for (const row of rows) {
    const name = (column.type === 'date' && dateAt(column, row)) || (column.cells[row]?.text ?? '');
    const key = plain(name);
    if (!groups.has(key)) groups.set(key, { name, rows: [] });
    groups.get(key)?.rows.push(row);
  }
  return [...groups.values()];
}

function leftOut(table: Table, column: Column, rows: number[]): string[] {
  if (rows.length === 0) return [];
  const place = table.name === undefined ? 'on line' : 'in row';
  const examples = rows
    .slice(0, 3)
    .map((row) => `"${clip(column.cells[row]!.text.replace(/\s+/g, ' '), 40)}" ${place} ${table.rows[row]!.line}`);
  const noun = column.type === 'date' ? 'date' : 'number';
  const verb = rows.length === 1 ? `is not a ${noun} and was` : `are not ${noun}s and were`;
  return [
    `${count(rows.length, 'cell')} of ${column.name} ${verb} left out: ${examples.join(', ')}${rows.length > 3 ? ', …' : ''}`,
  ];
}

function lineOf(columns: Column[], row: number): string {
  return columns.map(({ cells }) => clip(cells[row]?.text.replace(/\s+/g, ' ') ?? '', 200)).join(' | ');
}

function filter(table: Table, query: TableQuery, file: string): Pick<Answer, 'rows' | 'notes'> & { condition: string } {
  const all = table.rows.map((_, row) => row);
  const tests = (query.where ?? []).map(({ column: name, op, value }) => {
    const column = columnNamed(table, name, file);
    return { column, op, value: String(value), passes: all.map(testOf(column, op, String(value))) };
  });
  const possible = all.filter((row) => tests.every(({ passes }) => passes[row] !== false));
  const notes = tests.flatMap(({ column, passes }) => {
    if (passes.includes(true) || column.type !== 'text')
      return leftOut(
        table,
        column,
        possible.filter((row) => passes[row] === undefined),
      );
    return [
      `${column.name} has ${
        listed(
          groupsOf(column, all)
            .map(({ name }) => name)
            .filter(Boolean),
          12,
        ) || 'no values'
      }`,
    ];
  });
  const conditions = tests.map(({ column, op, value, passes }) => {
    const spelled = op === '=' && column.type === 'text' && column.cells[passes.indexOf(true)]?.text;
    return `${column.name} ${op} ${spelled || value || '(empty)'}`;
  });
  return {
    rows: possible.filter((row) => tests.every(({ passes }) => passes[row])),
    notes: [...new Set(notes)],
    condition: conditions.length > 0 ? ` where ${conditions.join(' and ')}` : '',
  };
}

function byGroup(column: Column, rows: number[], valueOf: (rows: number[]) => string): string {
  const groups = groupsOf(column, rows);
  const shown = groups
    .slice(0, MAX_GROUPS)
    .map((group) => `${clip(group.name.replace(/\s+/g, ' '), 60) || '(empty)'}: ${valueOf(group.rows)}`);
  return shown.join('; ') + (groups.length > MAX_GROUPS ? `; and ${groups.length - MAX_GROUPS} more groups` : '');
}

export function answer(table: Table, query: TableQuery, file: string): Answer {
  const { operation } = query;
  const { rows, notes, condition } = filter(table, query, file);
  const grouped = query.group_by ? columnNamed(table, query.group_by, file) : undefined;
  const there = `There ${rows.length === 1 ? 'is' : 'are'} ${count(rows.length, 'row')}${condition}`;

  if (operation === 'rows' || operation === 'describe') {
    const lines = [table.columns.map(({ name }) => name).join(' | ')];
    for (let shown = 0, chars = 0; shown < rows.length && chars < MAX_ROWS_CHARS; shown++) {
      lines.push(lineOf(table.columns, rows[shown]!));
      chars += lines.at(-1)!.length;
    }
    if (lines.length <= rows.length) notes.push(`only the first ${lines.length - 1} are shown`);
    return { claim: there, rows, notes, lines: rows.length > 0 ? lines : undefined };
  }
  if (operation === 'count') {
    const counted = query.column ? named(table.columns, query.column) : undefined;
    const empty = counted ? rows.filter((row) => !counted.cells[row]).length : 0;
    if (empty > 0) notes.push(`${counted?.name} is empty in ${empty} of them`);
    if (!grouped || rows.length === 0) return { claim: there, value: rows.length.toLocaleString('en'), rows, notes };
    const counts = byGroup(grouped, rows, ({ length }) => length.toLocaleString('en'));
    return { claim: `The number of rows${condition} by ${grouped.name} is ${counts}`, rows, notes };
  }

  const numeric = table.columns.filter(({ type }) => type === 'number');
  const column = columnNamed(table, query.column || (numeric.length === 1 ? numeric[0]?.name : undefined), file);
  const adds = operation === 'sum' || operation === 'average';
  if (column.type === 'date' ? adds : table.rows.length > 0 && !column.numbers.some(Boolean)) {
    const example = column.cells.find(Boolean)?.text;
    const advice =
      numeric.length > 0
        ? `The columns of numbers are: ${listed(numeric.map(({ name }) => name))}.`
        : 'The table has no column of numbers.';
    throw new WrenchyError(
      'bad-input',
      `${column.name} holds no numbers${example ? `, but values like "${clip(example, 40)}"` : ''}. ${advice}`,
    );
  }
  const subject = `${(column.type === 'date' ? DATE_NOUNS : NOUNS)[operation]} ${column.name}`;
  if (rows.length === 0) return { claim: `${there}, so there is no ${subject}`, rows, notes };

  notes.push(
    ...leftOut(
      table,
      column,
      rows.filter((row) => column.cells[row] && !isUsable(column, row)),
    ),
  );
  const empty = rows.filter((row) => !column.cells[row]).length;
  if (empty > 0) notes.push(`${count(empty, 'empty cell')} left out`);
  const units = unitsOf(column, rows);
  if (units.length > 1) notes.push(`the column mixes ${units.join(' and ')}, which were not converted`);
  const used = rows.filter((row) => isUsable(column, row));
  const result = aggregate(operation, column, rows);
  if (!result) return { claim: `There is no ${subject}${condition}`, rows: used, notes };
  if (grouped) {
    const values = byGroup(grouped, rows, (group) => aggregate(operation, column, group)?.value ?? 'none');
    return { claim: `The ${subject}${condition} by ${grouped.name} is ${values}`, rows: used, notes };
  }
  const [holder, ...ties] = result.rows ?? [];
  const others = ties.length > 0 ? ` and ${count(ties.length, 'other')}` : '';
  const where =
    holder === undefined || table.columns.length < 2
      ? ''
      : `, in the row "${clip(lineOf(table.columns, holder), 200)}"${others}`;
  return { claim: `The ${subject}${condition} is ${result.value}${where}`, value: result.value, rows: used, notes };
}
