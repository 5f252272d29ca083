import { add, compare, ZERO, type Decimal } from './decimal';
import { readNumber, type DecimalMark } from './numbers';
import type { Cell, Row } from './sheet';

const MARKS = ['.', ','] as const;

function valueOf(cell: Cell | undefined, mark: DecimalMark): Decimal | undefined {
  const number = cell && readNumber(cell.text);
  return number && (number[cell.stored ? '.' : mark] ?? number['.'] ?? number[',']);
}

/** Checks a row against the rows from `start` on, under either decimal mark. Rows may be added; each is read once. */
export class Sums {
  private readonly columns = new Map<string, { sum: Decimal; count: number; next: number }>();

  constructor(
    private readonly rows: Row[],
    readonly start = 0,
  ) {}

  isSum(row: Row): boolean {
    return this.agrees(row, (value, sum) => compare(value, sum) === 0);
  }

  /** To the last digit that the row shows. */
  isAverage(row: Row): boolean {
    return this.agrees(row, ({ units, scale }, sum, count) => {
      const times = (near: bigint): Decimal => ({ units: near * BigInt(count), scale });
      return count > 1 && compare(times(units - 1n), sum) < 0 && compare(times(units + 1n), sum) > 0;
    });
  }

  private agrees(row: Row, holds: (value: Decimal, sum: Decimal, count: number) => boolean): boolean {
    return MARKS.some((mark) =>
      row.cells.some((cell, column) => {
        const value = valueOf(cell, mark);
        if (!value?.units) return false;
        const tally = this.columns.get(mark + column) ?? { sum: ZERO, count: 0, next: this.start };
        this.columns.set(mark + column, tally);
        for (; tally.next < this.rows.length; tally.next++) {
          const above = valueOf(this.rows[tally.next]!.cells[column], mark);
          if (above) [tally.sum, tally.count] = [add(tally.sum, above), tally.count + 1];
        }
        return holds(value, tally.sum, tally.count);
      }),
    );
  }
}
