/** Finds the table in a sheet as people lay it out: under a title, above its total and notes. */
import { fold } from '../../../src/shared/text';
import { readDate } from './dates';
import { readNumber } from './numbers';
import type { Cell, Row } from './sheet';
import { Sums } from './sums';

export interface Layout {
  header?: Row;
  /** The row above the header, which may name groups of columns. */
  groups?: Row;
  rows: Row[];
  totals: Row[];
  /** Lines of text under the table. */
  notes: Row[];
}

const TOTAL =
  '(?:grand |sub[- ]?|sous-)?(?:totals?|totale|totaal|totalt|sum|suma|soma|somme)(?: g[eé]n[eé]ral)?|(?:gesamt|zwischen)?summe|(?:ins)?gesamt|razem|итого|всего|合計|合计|总计|総計|小計|小计';
const ONLY_TOTAL = new RegExp(`^(?:${TOTAL}) ?:?$`);
const WITH_TOTAL = new RegExp(`^(?:${TOTAL})(?:[ :]|$)| (?:${TOTAL}):?$`);

const AVERAGE = /^(?:average|avg|mean|promedio|media|moyenne|durchschnitt|mittelwert|gemiddelde)\.? ?:?$/;

const filled = (row: Row): Cell[] => row.cells.filter((cell) => cell !== undefined);
const isValue = ({ text }: Cell): boolean => !!(readNumber(text) ?? readDate(text));
const isWords = (row?: Row): boolean => !!row && !filled(row).some(isValue);
const isLabel = (row: Row): boolean => /:$|^#./.test(filled(row)[0]?.text ?? '');

function usualWidth(rows: Row[]): number {
  const tally = new Map<number, number>();
  for (const row of rows) tally.set(filled(row).length, (tally.get(filled(row).length) ?? 0) + 1);
  // Lines of a title have one cell, and may outnumber the rows of a short table.
  if (rows.length - (tally.get(1) ?? 0) >= Math.max(2, rows.length / 4)) tally.delete(1);
  return [...tally].sort((a, b) => b[1] - a[1] || b[0] - a[0])[0]?.[0] ?? 0;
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
  const [before, row, after] = [top[at - 1], top[at], top[at + 1]];
  if (!row || isWords(row)) return { start: at + 1, headed: true };
  // A header may leave a column unnamed.
  if (before && isWords(before) && filled(before).length > width / 2) return { start: at, headed: true };
  // Years, months and dates also name columns, and so does anything in a row that has words above numbers.
  const namesPeriod = ({ text }: Cell, column: number): boolean =>
    /^(19|20)\d\d$/.test(text)
      ? !/^(19|20)\d\d$/.test(after?.cells[column]?.text ?? '')
      : !!readDate(text) && !readDate(after?.cells[column]?.text ?? '');
  const headed = row.cells.some((cell, column) => {
    const below = after?.cells[column];
    return cell && below && isValue(below) && (namesPeriod(cell, column) || (!isValue(cell) && cell.text.length > 3));
  });
  return { start: headed ? at + 1 : at, headed };
}

/** "Total" is also a firm's name, so the word alone is not enough in a row that otherwise looks like data. */
function isTotal(row: Row, data: Row[], all: Sums, section: Sums, below: number): boolean {
  const [cells, last] = [filled(row), below === 0];
  if (cells.some((cell) => cell.sumsAbove)) return true;
  if (below < 2 && AVERAGE.test(fold(cells[0]?.text ?? ''))) return all.isAverage(row);
  const label = cells.map(({ text }) => text.toLowerCase()).find((text) => WITH_TOTAL.test(text));
  if (!label && !last) return false;
  const wordsIn = (each: Row): number => filled(each).filter(({ text }) => !readNumber(text)).length;
  const [words, usual] = [wordsIn(row), Math.max(0, ...data.slice(-3).map(wordsIn))];
  if (!label) return words === 0 && usual > 0 && data.length > 1 && all.isSum(row);
  if (ONLY_TOTAL.test(label) && words === 1 && (last || usual !== 1)) return true;
  if (words >= usual && usual > 1 && !last) return false;
  const enough = words < usual || ONLY_TOTAL.test(label) ? 1 : 2;
  return (data.length - section.start >= enough && section.isSum(row)) || (section.start > 0 && all.isSum(row));
}

export function layoutOf(all: Row[]): Layout {
  const { start, headed } = findStart(all);
  const layout: Layout = {
    ...(headed && { header: all[start - 1], groups: all[start - 2] }),
    rows: [],
    totals: [],
    notes: [],
  };
  const key = (row: Row): string =>
    filled(row)
      .map(({ text }) => text)
      .join('\n');
  const headerKey = layout.header && key(layout.header);
  const body = all
    .slice(start)
    .filter((row) => row.cells[0]?.text !== layout.header?.cells[0]?.text || key(row) !== headerKey);

  const wide = filled(layout.header ?? body[0] ?? { line: 0, cells: [] }).length > 1;
  const lastWide = body.findLastIndex((row) => filled(row).length > 1 || !isWords(row));
  const notesStart = body.findIndex((row, at) => {
    const before = body[at - 1];
    if (!wide || at <= lastWide || !before) return false;
    return row.line > before.line + 1 || isLabel(row) || filled(before).some(({ text }) => ONLY_TOTAL.test(fold(text)));
  });
  if (notesStart > 0) layout.notes = body.splice(notesStart);

  const sums = new Sums(layout.rows);
  let section = sums;
  for (const [at, row] of body.entries()) {
    if (isTotal(row, layout.rows, sums, section, body.length - 1 - at)) {
      layout.totals.push(row);
      section = new Sums(layout.rows, layout.rows.length);
    } else layout.rows.push(row);
  }
  return layout;
}
