/** Finds the table in a sheet as people lay it out: under a title, above its total and notes. */
import { fold } from '../../../src/shared/text';
import { readDate } from './dates';
import { add, compare, ZERO, type Decimal } from './decimal';
import { readNumber } from './numbers';
import type { Cell, Row } from './sheet';

export interface Layout {
  header?: Row;
  rows: Row[];
  totals: Row[];
  /** Lines of text under the table. */
  notes: Row[];
}

const TOTAL =
  '(?:grand |sub[- ]?|sous-)?(?:totals?|totale|totaal|totalt|sum|suma|soma|somme)(?: general)?|(?:gesamt|zwischen)?summe|(?:ins)?gesamt|razem|итого|всего|合計|合计|总计|総計|小計|小计';
const ONLY_TOTAL = new RegExp(`^(?:${TOTAL}) ?:?$`);
const WITH_TOTAL = new RegExp(`^(?:${TOTAL})(?:[ :]|$)| (?:${TOTAL}):?$`);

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

function addsUp(row: Row, above: Row[]): boolean {
  if (above.length === 0) return false;
  return (['.', ','] as const).some((mark) => {
    const valueOf = (cell?: Cell): Decimal | undefined => {
      const number = cell && readNumber(cell.text);
      return number && (number[cell.stored ? '.' : mark] ?? number['.'] ?? number[',']);
    };
    return row.cells.some((cell, column) => {
      const value = valueOf(cell);
      if (!value?.units) return false;
      return (
        compare(
          value,
          above.reduce((sum, { cells }) => add(sum, valueOf(cells[column]) ?? ZERO), ZERO),
        ) === 0
      );
    });
  });
}

/** "Total" is also a firm's name, so the word alone is not enough in a row that otherwise looks like data. */
function isTotal(row: Row, data: Row[], sectionStart: number, last: boolean): boolean {
  const cells = filled(row);
  if (cells.some((cell) => cell.sumsAbove)) return true;
  const label = cells.map(({ text }) => fold(text)).find((text) => WITH_TOTAL.test(text));
  if (!label && !last) return false;
  const wordsIn = (each: Row): number => filled(each).filter(({ text }) => !readNumber(text)).length;
  const [words, usual] = [wordsIn(row), Math.max(0, ...data.slice(-3).map(wordsIn))];
  if (!label) return words === 0 && usual > 0 && data.length > 1 && addsUp(row, data);
  if (ONLY_TOTAL.test(label) && words === 1 && (last || usual !== 1)) return true;
  if (words >= usual && usual > 1 && !last) return false;
  const section = data.slice(sectionStart);
  const enough = words < usual || ONLY_TOTAL.test(label) ? 1 : 2;
  return (section.length >= enough && addsUp(row, section)) || (sectionStart > 0 && addsUp(row, data));
}

export function layoutOf(all: Row[]): Layout {
  const { start, headed } = findStart(all);
  const layout: Layout = { header: headed ? all[start - 1] : undefined, rows: [], totals: [], notes: [] };
  const key = (row: Row): string =>
    filled(row)
      .map(({ text }) => text)
      .join('\n');
  const headerKey = layout.header && key(layout.header);
  const body = all.slice(start).filter((row) => key(row) !== headerKey);

  const wide = filled(layout.header ?? body[0] ?? { line: 0, cells: [] }).length > 1;
  const lastWide = body.findLastIndex((row) => filled(row).length > 1 || !isWords(row));
  const notesStart = body.findIndex((row, at) => {
    const before = body[at - 1];
    if (!wide || at <= lastWide || !before) return false;
    return row.line > before.line + 1 || isLabel(row) || filled(before).some(({ text }) => ONLY_TOTAL.test(fold(text)));
  });
  if (notesStart > 0) layout.notes = body.splice(notesStart);

  let sectionStart = 0;
  for (const row of body) {
    if (isTotal(row, layout.rows, sectionStart, row === body.at(-1))) {
      layout.totals.push(row);
      sectionStart = layout.rows.length;
    } else layout.rows.push(row);
  }
  return layout;
}
