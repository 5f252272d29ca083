/** Finds where a page's running text stands in columns, which are read one after the other. */
import type { Cell, Line } from './lines';

export interface Columns {
  /** The lines that they cover, the last not included. */
  start: number;
  end: number;
  /** In the gutter between the first and the rest. */
  x: number;
}

const MIN_LINES = 3;
const MAX_TRIED = 12;

const isWordy = ({ text }: Cell): boolean =>
  /^(\P{L}*\p{L}{2,}\P{L}+){2}\P{L}*\p{L}|[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}]{8}/u.test(text);
const share = <T>(items: T[], holds: (item: T) => boolean): number => items.filter(holds).length / (items.length || 1);

/**
 * The cells of a table may be as wordy as a column. But a table is drawn row by row and each of its cells starts
 * afresh, where a column is drawn from top to bottom and its lines run on.
 */
function isRunningText(lines: Line[], x: number): boolean {
  const left = lines.flatMap(({ cells }) => cells.findLast(({ right }) => right <= x) ?? []);
  const right = lines.flatMap(({ cells }) => cells.find((cell) => cell.left >= x) ?? []);
  if (Math.min(left.length, right.length) < MIN_LINES - 1 || lines.length < MIN_LINES) return false;
  const [wordyLeft, wordyRight] = [share(left, isWordy), share(right, isWordy)];
  const orders = right.map(({ order }) => order).sort((a, b) => a - b);
  const isDrawnApart = share(left, ({ order }) => order < orders[Math.floor(orders.length / 10)]!) >= 0.85;
  const runsOn = (cells: Cell[]): boolean => share(cells, ({ text }) => /^\p{Ll}/u.test(text)) >= 0.4;
  const isLong = (cells: Cell[]): boolean => share(cells, ({ text }) => text.length > 22) >= 0.5;
  if (Math.min(wordyLeft, wordyRight) >= 0.5)
    return (
      (runsOn(left) && runsOn(right)) ||
      (isDrawnApart && ((isLong(left) && isLong(right)) || runsOn(left) || runsOn(right)))
    );
  // A long column of text beside one with a table or a figure in it.
  return (
    isDrawnApart &&
    lines.length >= 12 &&
    [left, right].some((cells) => share(cells, isWordy) > 0.7 && runsOn(cells) && isLong(cells))
  );
}

export function findColumns(lines: Line[]): Columns | undefined {
  const starts = new Map<number, number>();
  const margin = Math.min(...lines.map(({ cells }) => cells[0]?.left ?? Infinity));
  for (const { cells, size } of lines)
    for (const { left } of cells) {
      const x = Math.floor((left - size * 0.2) / 2) * 2;
      if (left > margin + size * 5) starts.set(x, (starts.get(x) ?? 0) + 1);
    }
  const tried = [...starts]
    .filter(([, count]) => count > 1)
    .sort((a, b) => b[1] - a[1])
    .slice(0, MAX_TRIED);
  let best: Columns | undefined;
  for (const [x] of tried) {
    const isClear = ({ cells }: Line): boolean => cells.every(({ left, right }) => right <= x || left >= x);
    for (let start = 0, end = 0; start < lines.length; start = ++end) {
      while (
        end < lines.length &&
        isClear(lines[end]!) &&
        (end === start || lines[end]!.y - lines[end - 1]!.y < lines[end]!.size * 4)
      )
        end++;
      if (end - start > (best ? best.end - best.start : 0) && isRunningText(lines.slice(start, end), x))
        best = { start, end, x };
      if (end > start && lines[end] && isClear(lines[end]!)) end--;
    }
  }
  return best;
}
