/** Tells total, subtotal and average rows from data, as the rows go by. */
import { fold } from '../../../src/shared/text';
import { toNumber } from '../../../src/shared/values/decimal';
import { readNumber } from '../../../src/shared/values/numbers';
import { filled, type Row } from './sheet';

const TOTAL =
  '(?:grand |sub[- ]?|sous-)?(?:totals?|totale|totaal|totalt|sum|suma|soma|somme)(?: g[eé]n[eé]ral)?|(?:gesamt|zwischen)?summe|(?:ins)?gesamt|razem|итого|всего|合計|合计|总计|総計|小計|小计';
export const ONLY_TOTAL = new RegExp(`^(?:${TOTAL}) ?:?$`, 'i');
const WITH_TOTAL = new RegExp(`^(?:${TOTAL})(?:[ :]|$)| (?:${TOTAL}):?$`, 'i');
const AVERAGE = /^(?:average|avg|mean|promedio|media|moyenne|durchschnitt|mittelwert|gemiddelde)\.? ?:?$/;

export function mayBeTotal({ cells, isTotal }: Row): boolean {
  if (isTotal) return true;
  for (const cell of cells) if (cell && (cell.isTotal || WITH_TOTAL.test(cell.text))) return true;
  return false;
}

/** The running sum of each column's numbers. */
class Sums {
  rows = 0;
  private readonly columns: { sum: number; lost: number; size: number; count: number }[] = [];

  add(column: number, value: number): void {
    const tally = (this.columns[column] ??= { sum: 0, lost: 0, size: 0, count: 0 });
    // Kahan's summation, since thousands of equal amounts all round the same way.
    const [before, added] = [tally.sum, value - tally.lost];
    tally.sum += added;
    tally.lost = tally.sum - before - added;
    tally.size += Math.abs(value);
    tally.count++;
  }

  isSum(row: Row): boolean {
    return this.agrees(row, (value, _, { sum, size, count }) => {
      const drift = size * Math.sqrt(count) * Number.EPSILON * 2;
      return Math.abs(value - sum) <= drift;
    });
  }

  /** To the last digit that the row shows. */
  isAverage(row: Row): boolean {
    return this.agrees(
      row,
      (value, scale, { sum, count }) => count > 1 && Math.abs(value - sum / count) < 0.999 * 10 ** -scale,
    );
  }

  private agrees(row: Row, holds: (value: number, scale: number, tally: Sums['columns'][0]) => boolean): boolean {
    return row.cells.some((cell, column) => {
      const [tally, number] = [this.columns[column], cell && readNumber(cell.text)];
      const readings = [number?.['.'], number?.[',']];
      return tally && readings.some((value) => !!value?.units && holds(toNumber(value), value.scale, tally));
    });
  }
}

export class Totals {
  /** The last total, if it is not the sum of the rows. */
  differing?: Row;
  private readonly all = new Sums();
  /** The rows since the last total. */
  private section?: Sums;
  private readonly recent: Row[] = [];

  /** `below` counts the rows that follow. A row that is not a total is data, and its numbers are to be added. */
  isTotal(row: Row, below: number): boolean {
    if ((below < 2 || mayBeTotal(row)) && this.judge(row, below)) {
      const isChecked = this.all.isSum(row) || this.section?.isSum(row) || this.all.isAverage(row);
      const isGrand = filled(row).some(({ text }) => ONLY_TOTAL.test(text)) && !row.isTotal;
      if (isChecked || isGrand) this.differing = isChecked || this.all.rows === 0 ? undefined : row;
      this.section = new Sums();
      return true;
    }
    this.recent[this.all.rows++ % 3] = row;
    if (this.section) this.section.rows++;
    return false;
  }

  add(column: number, value: number): void {
    this.all.add(column, value);
    this.section?.add(column, value);
  }

  /** "Total" is also a firm's name, so the word alone is not enough in a row that otherwise looks like data. */
  private judge(row: Row, below: number): boolean {
    const { all, section = all } = this;
    const [cells, last] = [filled(row), below === 0];
    if (row.isTotal || cells.some((cell) => cell.isTotal)) return true;
    if (below < 2 && AVERAGE.test(fold(cells[0]?.text ?? ''))) return all.isAverage(row);
    const label = cells.find(({ text }) => WITH_TOTAL.test(text))?.text;
    if (!label && !last) return false;
    const wordsIn = (each: Row): number => filled(each).filter(({ text }) => !readNumber(text)).length;
    const [words, usual] = [wordsIn(row), Math.max(0, ...this.recent.map(wordsIn))];
    if (!label) return words === 0 && usual > 0 && all.rows > 1 && all.isSum(row);
    if (ONLY_TOTAL.test(label) && words === 1 && (last || usual !== 1)) return true;
    if (words >= usual && usual > 1 && !last) return false;
    const enough = words < usual || ONLY_TOTAL.test(label) ? 1 : 2;
    return (section.rows >= enough && section.isSum(row)) || (section.rows < all.rows && all.isSum(row));
  }
}
