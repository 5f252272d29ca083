/** Finds the separate tables of a sheet, which may stand below or beside each other. */
import { isPlaceholder } from './columns';
import { markGroupRows } from './groups';
import { isLabel, isValue, isWords, keyOf } from './layout';
import { filled, isYear, type Row, type Sheet, type SheetStream } from './sheet';
import { mayBeTotal } from './totals';

/**
 * Whether a row names the columns of the one below it: it has words or years wherever that has numbers or dates. Under an
 * `earlier` header, a lone 2000 is an amount, unless that header has a year there too.
 */
function heads(row: Row | undefined, below: Row | undefined, earlier?: Row): boolean {
  if (!row || !below || filled(row).length < 2 || isLabel(row)) return false;
  const years = filled(row).filter(isYear);
  const isSeries = years.length > 1 && Math.abs(Number(years[0]!.text) - Number(years[1]!.text)) === 1;
  const isName = (column: number): boolean => {
    const cell = row.cells[column];
    if (!cell || isPlaceholder(cell.text)) return false;
    if (!isYear(cell)) return !isValue(cell);
    return !isYear(below.cells[column]) && (!earlier || isSeries || isYear(earlier.cells[column]));
  };
  const values = below.cells.flatMap((cell, column) => (cell && isValue(cell) ? [column] : []));
  return values.length > 0 && values.every(isName);
}

const isTitle = (row?: Row): boolean => !!row && filled(row).length === 1 && isWords(row);

function stacked(rows: Row[]): Row[][] {
  const tables: Row[][] = [];
  let [start, header, data, adjoining] = [0, -1, 0, 0];
  for (const [at, row] of rows.entries()) {
    const before = rows[at - 1];
    const isApart = !!before && row.line > before.line + 1 && adjoining > 0;
    const mayStart = header < 0 || isApart || isTitle(before) || (!!before && mayBeTotal(before));
    if (mayStart && heads(row, rows[at + 1], rows[header])) {
      const hasTitle = isTitle(before) && (!isApart || before!.line > (rows[at - 2]?.line ?? 0) + 1);
      const [first, ownTitle] = [rows[header], isTitle(rows[header - 1]) ? keyOf(rows[header - 1]!) : undefined];
      // The same header again, with no title of its own, is the same table on a new page.
      const goesOn =
        !!first &&
        keyOf(first) === keyOf(row) &&
        (!hasTitle || !ownTitle || ownTitle === keyOf(before!) || /\d+ of \d+|page \d/i.test(ownTitle));
      if (goesOn) continue;
      if (data > 1 || (data > 0 && hasTitle)) tables.push(rows.slice(start, (start = hasTitle ? at - 1 : at)));
      [header, data] = [at, 0];
    } else if (header >= 0 && data < 2 && !isWords(row) && !isLabel(row)) data++;
    if (before && row.line === before.line + 1) adjoining++;
  }
  return [...tables, rows.slice(start)];
}

function within(rows: Row[], from: number, to: number): Row[] {
  const kept = rows.map((row) => ({
    ...row,
    cells: row.cells.map((cell, column) => (column >= from && column < to ? cell : undefined)),
  }));
  return kept.filter((row) => filled(row).length > 0);
}

/** An empty column may also be a gap inside one table. Then both sides have the same rows, under different titles. */
function sideBySide(rows: Row[]): Row[][] {
  const used = new Set<number>();
  for (const { cells } of rows) cells.forEach((cell, column) => cell && used.add(column));
  const columns = [...used].sort((a, b) => a - b);
  for (const gap of columns
    .filter((column, at) => at > 1 && at < columns.length - 1 && !used.has(column - 1))
    .slice(0, 20)) {
    const sides = [within(rows, 0, gap), within(rows, gap, Infinity)] as const;
    const [left, right] = sides.map((side) => side.find((row, at) => at < 20 && heads(row, side[at + 1])));
    if (!left || !right) continue;
    const body = sides[1].filter(({ line }) => line > right.line);
    const hasOwnLabels =
      body.slice(0, 2).every((row) => filled(row).length > 1 && row.cells[gap]) &&
      !body.slice(0, 3).every((row) => filled(row).every(isValue));
    const sharesTitles = filled(left).some(({ text }) => filled(right).some((other) => other.text === text));
    const hasOwnRows = left.line !== right.line || sides[0].at(-1)?.line !== sides[1].at(-1)?.line;
    if (hasOwnLabels && (sharesTitles || hasOwnRows)) return [sides[0], ...sideBySide(sides[1])];
  }
  return [rows];
}

export function tablesIn({ rows, floating, hiddenColumns, ...sheet }: Sheet): SheetStream[] {
  const tables = sideBySide(rows).flatMap(stacked).flatMap(sideBySide);
  const widthOf = (table: Row[]): number => Math.max(...table.slice(0, 20).map((row) => filled(row).length));
  // A few lines such as "Account, 1234" above a statement are about it, and the statement is the file's table.
  const [first, second] = tables;
  if (
    first &&
    second &&
    widthOf(first) === 2 &&
    widthOf(second) > 2 &&
    first.length < 10 &&
    second.length >= first.length
  )
    tables.push(tables.shift()!);
  return tables.map((table) => {
    markGroupRows(table);
    const header = table.find((row, at) => heads(row, table[at + 1]));
    const title = filled((isTitle(table[0]) ? table[0] : header) ?? { line: 0, cells: [] })[0]?.text;
    return { ...sheet, ...(tables.length > 1 && { title: title ?? `line ${table[0]?.line}` }), batches: () => [table] };
  });
}
