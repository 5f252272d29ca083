/** A small model counts the commas of a row wrong, and takes a figure from the next column. */
import Papa from 'papaparse';

export const SHORT_TABLE_ROWS = 20;

export interface ShortTable {
  header: string[];
  rows: string[][];
}

/** Undefined unless the text is a short table whose rows all fit its header. */
export function shortTable(text: string): ShortTable | undefined {
  const { data, errors } = Papa.parse<string[]>(text.trim(), { skipEmptyLines: true });
  const [header = [], ...rows] = data.map((cells) => cells.map((cell) => cell.trim()));
  const isHeader = header.length > 1 && header.every((name) => /\p{L}/u.test(name));
  const isRegular = errors.length === 0 && rows.every(({ length }) => length === header.length);
  return isHeader && isRegular && rows.length > 0 && rows.length <= SHORT_TABLE_ROWS ? { header, rows } : undefined;
}

export const columnsOf = ({ header, rows }: ShortTable): string[][] =>
  header.map((_, at) => rows.map((cells) => cells[at] ?? ''));

/** Whether a column gives each row a name of its own. */
export const areNames = (cells: string[]): boolean =>
  new Set(cells).size === cells.length && cells.every((cell) => /\p{L}/u.test(cell));

/** A short table with each cell behind its column's name. Any other text stays as it is. */
export function asRecords(text: string): string {
  const { header, rows } = shortTable(text) ?? {};
  const recordOf = (cells: string[]): string =>
    cells.map((cell, at) => `${header?.[at]}: ${cell || '(empty)'}`).join(', ');
  return rows?.map((cells) => `- ${recordOf(cells)}`).join('\n') ?? text;
}
