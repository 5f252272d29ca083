/** Words for what was left out of a table, or assumed about it. */
import { clip, count } from '../../../src/shared/text';
import type { Place } from '../../../src/shared/document-parts';
import type { TableDatabase } from './database';
import { listed } from './names';
import { HIDDEN_COLUMN, writtenOf, type Column, type Table } from './table';

export const shortLine = (text: string, length: number): string => clip(text.replace(/\s+/g, ' '), length);

/** What a table is asked for by: its sheet, with its own title if the sheet has several. */
export const labelOf = ({ name, title }: Table): string | undefined =>
  title === undefined ? name : name === undefined ? title : `${name} (${title})`;

export const titleOf = ({ name, title }: Table, file: string): string =>
  [file, ...(name === undefined ? [] : [`sheet ${name}`]), ...(title === undefined ? [] : [`table ${title}`])].join(
    ', ',
  );

export const placeOf = ({ name, firstLine }: Table, line = firstLine): Place =>
  name === undefined ? { line } : { sheet: name };

export function layoutNotes({ units, totals, notes, longLine, hidden, hiddenRows, differingTotal }: Table): string[] {
  const said: string[] = [];
  if (hidden) said.push('this sheet is hidden');
  if (hiddenRows) said.push(`it includes ${count(hiddenRows, 'hidden row')}, where ${HIDDEN_COLUMN} is yes`);
  if (units) said.push(`the row of units (${listed(units, 12)}) was left out`);
  if (totals > 0) said.push(`${totals === 1 ? 'the Total row was' : `${totals} Total rows were`} left out`);
  if (differingTotal)
    said.push(`the table's own total differs from the sum of its rows: "${shortLine(differingTotal, 80)}"`);
  if (notes > 0) said.push(`${count(notes, 'line')} of text under the table left out`);
  if (longLine) said.push(`line ${longLine} has more cells than the header, so its values may be in the wrong columns`);
  return said;
}

export function assumption({ type, doubt = '' }: Column): string {
  if (type === 'date') return `${doubt} was read with the day first`;
  return doubt.includes('.')
    ? `the point in ${doubt} was read as a decimal point`
    : `the comma in ${doubt} was read as separating thousands`;
}

export const mixedUnits = (subject: string, units: string[]): string[] =>
  units.length > 1 ? [`${subject} mixes ${units.join(' and ')}, which were not converted`] : [];

/** Names the cells of a column that gave no value, which are those where the SQL `condition` holds. */
export function strayNotes(database: TableDatabase, table: Table, column: Column, condition: string): string[] {
  if (column.type !== 'text' && column.strays === 0) return [];
  const from = `FROM ${table.id} WHERE ${condition}`;
  const [amount] = database.row<[number]>(`SELECT count(*) ${from}`);
  if (amount === 0) return [];
  const examples = database
    .rows<[string, number]>(`SELECT ${writtenOf(column)}, line ${from} LIMIT 3`)
    .map(([text, line]) => `"${shortLine(text, 40)}" ${table.name === undefined ? 'on line' : 'in row'} ${line}`);
  const noun = column.type === 'date' ? 'date' : 'number';
  const verb = amount === 1 ? `is not a ${noun} and was` : `are not ${noun}s and were`;
  return [
    `${count(amount, 'cell')} of ${column.name} ${verb} left out: ${examples.join(', ')}${amount > 3 ? ', …' : ''}`,
  ];
}
