/** Gives each cell of a table its column by where it stands, so that an empty cell stays an empty cell. */
import { overlap, type Span } from './fragment';
import type { Cell, Line } from './lines';

const MAX_HEADER_ROWS = 3;

export function columnsOf(rows: Line[]): Span[] {
  const columns: Span[] = [];
  // The fullest rows come first, since a cell of any other may span several columns.
  for (const { cells } of rows.filter((row) => row.cells.length > 1).sort((a, b) => b.cells.length - a.cells.length))
    for (const { left, right } of cells) {
      const [met, ...others] = columns.filter((column) => overlap(column, { left, right }) > 0);
      if (!met) columns.push({ left, right });
      else if (others.length === 0)
        Object.assign(met, { left: Math.min(met.left, left), right: Math.max(met.right, right) });
    }
  return joined(
    columns.sort((a, b) => a.left - b.left),
    rows,
  );
}

/** A title that is set to the left may not even touch the figures that are set to the right under it. */
function joined(columns: Span[], rows: Line[]): Span[] {
  const wide = rows.filter(({ cells }) => cells.length > 1);
  const headers = wide
    .slice(0, MAX_HEADER_ROWS)
    .filter(({ cells }, at) => at === 0 || cells.every(({ text }) => /\p{L}/u.test(text)));
  const used = columns.map((column) => wide.filter(({ cells }) => cells.some((cell) => overlap(cell, column) > 0)));
  const isTitleOf = (title: Line[] = [], figures: Line[] = []): boolean =>
    title.every((row) => headers.includes(row) && !figures.includes(row)) &&
    (title.includes(wide[0]!) || figures.some((row) => /\d/.test(row.cells.at(-1)!.text)));
  for (let at = 0; at < columns.length - 1; at++) {
    const isPair = isTitleOf(used[at], used[at + 1]) || isTitleOf(used[at + 1], used[at]);
    if (isPair)
      return joined(columns.toSpliced(at, 2, { left: columns[at]!.left, right: columns[at + 1]!.right }), rows);
  }
  return columns;
}

/** Whether these are the rows of an earlier table, which goes on without its header. */
export function fitsInto(rows: Line[], columns: Span[]): boolean {
  const isAligned = (cell: Cell, size: number): boolean =>
    columns.some(
      (column) =>
        overlap(column, cell) > 0 &&
        Math.min(Math.abs(column.left - cell.left), Math.abs(column.right - cell.right)) < size / 2,
    );
  return rows.every(
    ({ cells, size }) =>
      cells.length < 2 ||
      (cells.every((cell) => isAligned(cell, size)) &&
        new Set(cells.map((cell) => indexOf(cell, columns))).size === cells.length),
  );
}

function indexOf(cell: Cell, columns: Span[]): number {
  const first = columns.findIndex((column) => overlap(column, cell) > 0);
  const overlaps = columns.map((column) => overlap(column, cell));
  return first >= 0 ? first : overlaps.indexOf(Math.max(...overlaps));
}

export function rowOf({ cells }: Line, columns: Span[]): string {
  const [first] = cells;
  if (first && cells.length === 1 && indexOf(first, columns) === 0) return first.text;
  const texts = columns.map((): string[] => []);
  for (const cell of cells) {
    // Two cells of one row are never one, even if a wide cell elsewhere has joined their columns.
    const own = texts[indexOf(cell, columns)]!;
    own.push(cell.text);
  }
  const ordered = cells.some(({ fragments }) => fragments.some(({ isRightToLeft }) => isRightToLeft))
    ? texts.reverse()
    : texts;
  return ordered
    .map((own) => own.join(' / '))
    .join(' | ')
    .trim();
}
