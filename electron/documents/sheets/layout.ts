/** Finds the table in a sheet as people lay it out: under a title, above its notes. */
import { fold } from '../../../src/shared/text';
import { isPlaceholder } from './columns';
import { readDate } from '../../../src/shared/values/dates';
import { readNumber } from '../../../src/shared/values/numbers';
import { filled, isYear, type Cell, type Row, type SheetStream } from './sheet';
import { ONLY_TOTAL } from './totals';

export interface Layout {
  header?: Row;
  /** The rows above the header, nearest first, which may name groups of columns. */
  groups?: Row[];
  /** The header is the second line of titles that start in the row above it. */
  isWrapped?: boolean;
  /** The row under the header, if it gives the columns' units. */
  units?: Row;
  /** How many rows come before the data. */
  start: number;
  /** The first rows of data. */
  sample: Row[];
}

const HEAD_ROWS = 1000;
/** Notes under a table are looked for in this many rows. */
const TAIL_ROWS = 200;

export const isValue = ({ text }: Cell): boolean => !!(readNumber(text) ?? readDate(text));
export const isWords = (row?: Row): boolean => !!row && !filled(row).some(isValue);
export const isLabel = (row: Row): boolean => /:$|^#./.test(filled(row)[0]?.text ?? '');

function usualWidth(rows: Row[]): number {
  const tally = new Map<number, number>();
  for (const row of rows) tally.set(filled(row).length, (tally.get(filled(row).length) ?? 0) + 1);
  // Lines of a title have one cell, and may outnumber the rows of a short table.
  if (rows.length - (tally.get(1) ?? 0) >= Math.max(2, rows.length / 4)) tally.delete(1);
  return [...tally].sort((a, b) => b[1] - a[1] || b[0] - a[0])[0]?.[0] ?? 0;
}

/** Remarks in a column of their own may make the later rows wider than the header and the first rows. */
function narrowerHeader(top: Row[], at: number): number | undefined {
  const first = top[at]!.cells.findIndex(Boolean);
  const isNarrower = (row: Row | undefined, below: Row): row is Row =>
    !!row && row.line === below.line - 1 && !isLabel(row) && filled(row).length > 1 && !!row.cells[first];
  let header = at;
  while (isNarrower(top[header - 1], top[header]!) && !(header < at && isWords(top[header]) && !isWords(top[at])))
    header--;
  const [row, next] = [top[header]!, top[header + 1]];
  if (at - header < 2 || !isWords(row) || filled(row).some(({ span }) => span)) return undefined;
  // Only if the row that seemed to be the header is no different from those above it.
  const isData = !isWords(top[at]) || (isWords(top[at + 1]) && filled(row).length === filled(next!).length);
  return isData && filled(row).length * 2 >= filled(top[at]!).length ? header : undefined;
}

/** Titles in two lines, such as "Unit" above "price". */
function continuesHeader(header: Row, [row, below, further]: (Row | undefined)[]): boolean {
  if (!row || !below || row.line !== header.line + 1 || !isWords(row) || (further && isWords(further))) return false;
  const values = below.cells.flatMap((cell, column) => (cell && isValue(cell) ? [column] : []));
  const isTitle = (column: number): boolean => !!row.cells[column] && !isPlaceholder(row.cells[column].text);
  const isGrouped = filled(header).some(({ span }) => span) || !row.cells[below.cells.findIndex(Boolean)];
  return values.length > (isGrouped ? 0 : 1) && values.every(isTitle) && keyOf(row) !== keyOf(header);
}

/** The index of the first row of data, and whether the row before it is a header. */
function findStart(rows: Row[]): { start: number; headed: boolean } {
  const top = rows.slice(0, 200);
  const width = usualWidth(top);
  let at = top.findIndex((row) => filled(row).length >= width);
  // A title can be as wide as a narrow table. A header then follows it, set apart or wider.
  for (let next = at + 1; next < Math.min(top.length - 1, at + 8); next++) {
    const [row, before, candidate, after] = [top[at]!, top[next - 1]!, top[next]!, top[next + 1]!];
    if (!isWords(candidate) || filled(candidate).length < filled(row).length) {
      if (isWords(row) && !isLabel(row) && !isWords(candidate)) break;
      continue;
    }
    const apart = candidate.line > before.line + 1 && after.line === candidate.line + 1;
    const wider = filled(candidate).length > filled(row).length;
    if ((isLabel(before) && !isLabel(candidate)) || ((apart || wider || width === 1) && !isWords(after))) at = next;
  }
  if (at > 0) at = narrowerHeader(top, at) ?? at;
  const [before, row, after] = [top[at - 1], top[at], top[at + 1]];
  if (!row || isWords(row)) return { start: at + 1, headed: true };
  // A header may leave a column unnamed.
  if (before && isWords(before) && filled(before).length > width / 2) return { start: at, headed: true };
  // Years, months and dates also name columns, and so does anything in a row that has words above numbers.
  const namesPeriod = (cell: Cell, column: number): boolean =>
    isYear(cell) ? !isYear(after?.cells[column]) : !!readDate(cell.text) && !readDate(after?.cells[column]?.text ?? '');
  const headed = row.cells.some((cell, column) => {
    const below = after?.cells[column];
    return cell && below && isValue(below) && (namesPeriod(cell, column) || (!isValue(cell) && cell.text.length > 3));
  });
  return { start: headed ? at + 1 : at, headed };
}

/** Such as `,,€,[kg]`: a unit above numbers, and nothing that names a thing as a row of data would. */
function givesUnits(row: Row | undefined, below: Row | undefined): boolean {
  const units = (row?.cells ?? []).flatMap((cell, column) =>
    cell && !/^[-–—]$/.test(cell.text) ? { text: cell.text, value: below?.cells[column] } : [],
  );
  const isUnit = (text: string): boolean =>
    !!readNumber(`1 ${text}`)?.unit ||
    /^[([].+[)\]]$/.test(text) ||
    (/^°?[\p{L}/²³]{1,4}$/u.test(text) && units.length < filled(below!).length);
  return units.length > 0 && isWords(row) && units.every(({ text, value }) => value && isValue(value) && isUnit(text));
}

export const keyOf = (row: Row): string =>
  filled(row)
    .map(({ text }) => text)
    .join('\n');

/** How many of the last rows are lines of text under the table. */
function countNotes(rows: Row[], header: Row | undefined): number {
  const top = header ?? rows[0];
  if (!top || filled(top).length < 2) return 0;
  const lastWide = rows.findLastIndex((row) => filled(row).length > 1 || !isWords(row));
  const wordsIn = (row: Row): number => filled(row)[0]?.text.split(' ').length ?? 0;
  const longest = Math.max(0, ...rows.slice(0, lastWide + 1).map(wordsIn));
  /** Such as "Source: the bank", "* estimated", or a sentence where the rows have a name. */
  const isRemark = (row: Row): boolean =>
    /^(\p{L}[\p{L} .]{0,20}: |[*†‡¹²³]|\(?\w\) |\[\w+\] )/u.test(filled(row)[0]?.text ?? '') ||
    wordsIn(row) > Math.max(3, longest + 1);
  const first = rows.findIndex((row, at) => {
    const before = rows[at - 1];
    if (at <= lastWide || !before) return false;
    return (
      row.line > before.line + 1 ||
      isLabel(row) ||
      isRemark(row) ||
      filled(before).some(({ text }) => ONLY_TOTAL.test(fold(text)))
    );
  });
  return first > 0 ? rows.length - first : 0;
}

/**
 * Visits the rows between the header and the notes, but not a header that is repeated. `below` counts the rows still to
 * come, exactly for the last ones. Gives the number of notes.
 */
export function walkBody(
  sheet: SheetStream,
  { header, start }: Omit<Layout, 'sample'>,
  visit: (row: Row, below: number) => void,
): number {
  const [headerKey, firstTitle] = [header && !sheet.bare && keyOf(header), header?.cells[0]?.text];
  const held: Row[] = [];
  let seen = 0;
  for (const batch of sheet.batches()) {
    for (const row of batch)
      if (seen++ >= start && (row.cells[0]?.text !== firstTitle || keyOf(row) !== headerKey)) held.push(row);
    for (const row of held.splice(0, held.length - TAIL_ROWS)) visit(row, TAIL_ROWS);
  }
  const notes = sheet.bare ? 0 : countNotes(held, header);
  held.length -= notes;
  held.forEach((row, at) => visit(row, held.length - 1 - at));
  return notes;
}

export function layoutOf(sheet: SheetStream): Layout {
  const head: Row[] = [];
  for (const batch of sheet.batches()) {
    head.push(...batch.slice(0, HEAD_ROWS - head.length));
    if (head.length === HEAD_ROWS) break;
  }
  const { start, headed } = sheet.bare ? { start: 1, headed: true } : findStart(head);
  const units = headed && !sheet.bare && givesUnits(head[start], head[start + 1]) ? head[start] : undefined;
  const isWrapped = headed && !sheet.bare && !units && continuesHeader(head[start - 1]!, head.slice(start, start + 3));
  const last = isWrapped ? start : start - 1;
  const groups = head
    .slice(Math.max(0, last - 3), last)
    .reverse()
    .filter(({ line }, at) => at === 0 || line + 1 + at === head[last]?.line);
  const layout: Layout = {
    ...(headed && { header: head[last], groups, units, isWrapped }),
    start: units || isWrapped ? start + 1 : start,
    sample: [],
  };
  walkBody({ ...sheet, batches: () => [head] }, layout, (row) => void layout.sample.push(row));
  return layout;
}
