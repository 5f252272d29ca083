/** Which rows of a short table belong together, by name. A small model that goes through a list skips one. */
import { baseName, words } from '../../shared/text';
import { areNames, columnsOf, shortTable, type ShortTable } from '../context/records';

const MAX_KINDS = 3;
const MIN_ROWS = 4;
const MIN_GRID = 4;
/** One name may stand in another file by chance. */
const MIN_SHARED = 2;
/** More columns of figures make too many pairs to be of use. */
const MAX_COMPARED = 3;

const spaced = (text: string): string => ` ${words(text).join(' ')} `;

/** The rows in which a figure is below that of a later column, as a stock is below its minimum. */
function comparisons(header: string[], columns: string[][], names: string[]): string[] {
  const figures = columns.flatMap((cells, at) =>
    cells.every((cell) => /^\d+(\.\d{1,2})?$/.test(cell)) ? [{ title: header[at], values: cells.map(Number) }] : [],
  );
  if (figures.length > MAX_COMPARED) return [];
  return figures.flatMap((left, at) =>
    figures.slice(at + 1).flatMap((right) => {
      const below = names.filter((_, row) => (left.values[row] ?? 0) < (right.values[row] ?? 0));
      const isTelling = below.length > 0 && below.length < names.length;
      return isTelling ? `${left.title} is below ${right.title} only for: ${below.join(', ')}` : [];
    }),
  );
}

/** The columns that all hold the same few marks, as the dates of a register do. */
function gridIn(columns: string[][]): number[] {
  const marked = columns.flatMap((cells, at) =>
    new Set(cells).size <= MAX_KINDS && !/\d/.test(cells.join()) ? at : [],
  );
  const marks = new Set(marked.flatMap((at) => columns[at] ?? []));
  return marked.length >= MIN_GRID && marks.size <= MAX_KINDS ? marked : [];
}

/** Whether a text is a short table of marks. A small model can't write the query that counts across its columns. */
export function isGrid(text: string): boolean {
  const table = shortTable(text);
  return !!table && table.rows.length >= MIN_ROWS && gridIn(columnsOf(table)).length > 0;
}

/** How often each mark stands in each column and in each row, the most first. */
function tallies({ header, rows }: ShortTable, grid: number[], names: string[]): string[] {
  const cellsOf = (row: string[]): string[] => grid.map((at) => row[at] ?? '');
  const ranked = (mark: string, lines: [name: string | undefined, cells: (string | undefined)[]][]): string =>
    lines
      .map(([name, cells]) => ({ name, count: cells.filter((cell) => cell === mark).length }))
      .sort((a, b) => b.count - a.count)
      .map(({ name, count }) => `${name}: ${count}`)
      .join(', ');
  return [...new Set(rows.flatMap(cellsOf))].flatMap((mark) => [
    `Number of '${mark}' by column: ${ranked(
      mark,
      grid.map((at) => [header[at], rows.map((row) => row[at])]),
    )}`,
    `Number of '${mark}' by row: ${ranked(
      mark,
      rows.map((row, at) => [names[at], cellsOf(row)]),
    )}`,
  ]);
}

/** A small model that filters dates lets the next month in. */
function months(header: string[], columns: string[][], names: string[]): string[] {
  return columns.flatMap((cells, at) => {
    const held = cells.map((cell) => /^\d{4}-\d\d(?=-\d\d)/.exec(cell)?.[0]);
    const kinds = [...new Set(held)].sort();
    if (kinds.length < 2 || kinds.includes(undefined)) return [];
    const named = (kind?: string): string => `${kind}: ${names.filter((_, row) => held[row] === kind).join(', ')}`;
    return `${header[at]} by month: ${kinds.map(named).join('; ')}`;
  });
}

/** By a column with few values, by month, by how two figures compare, and by whether another file names them. `texts` has the table's own too. */
export function rollCall(path: string, texts: Map<string, string>): string[] {
  const table = shortTable(texts.get(path) ?? '') ?? { header: [], rows: [] };
  const [{ header }, columns] = [table, columnsOf(table)];
  const names = columns.find(areNames);
  if (!names || names.length < MIN_ROWS) return [];
  const groups = columns.flatMap((cells, at) => {
    const kinds = [...new Set(cells)];
    const named = (kind: string): string => names.filter((_, row) => cells[row] === kind).join(', ');
    return kinds.length > 1 && kinds.length <= MAX_KINDS
      ? kinds.map((kind) => `${header[at]} '${kind}': ${named(kind)}`)
      : [];
  });
  const absences = [...texts].flatMap(([other, text]) => {
    const missing = names.filter((name) => !spaced(text).includes(spaced(name)));
    const isAboutThem = missing.length > 0 && missing.length <= (names.length * 2) / 3;
    if (isAboutThem) return `In ${baseName(path)} but not in ${baseName(other)}: ${missing.join(', ')}`;
    const shared = names.filter((name) => !missing.includes(name));
    const hasFew = missing.length > 0 && shared.length >= MIN_SHARED;
    return hasFew ? `In both ${baseName(path)} and ${baseName(other)} are only: ${shared.join(', ')}` : [];
  });
  return [
    ...groups,
    ...months(header, columns, names),
    ...tallies(table, gridIn(columns), names),
    ...comparisons(header, columns, names),
    ...absences,
  ];
}
