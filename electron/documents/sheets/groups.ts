/** Finds rows that sum up their group without a formula or a word such as "Total", as those of a pivot table do. */
import { toNumber } from '../../../src/shared/values/decimal';
import { readNumber } from '../../../src/shared/values/numbers';
import { filled, type Row } from './sheet';
import { mayBeTotal } from './totals';

const MAX_LEVELS = 3;
/** Smaller figures add up by chance. */
const TELLING = 20;

function amountsOf({ cells }: Row, columns: number[]): number[] {
  return columns.map((column) => {
    const number = readNumber(cells[column]?.text ?? '');
    const exact = number?.['.'] ?? number?.[','];
    return exact ? toNumber(exact) : 0;
  });
}

const agree = (one: number[], other: number[]): boolean =>
  one.every((value, at) => Math.abs(value - other[at]!) < 0.005);
const plus = (one: number[], other: number[]): number[] => one.map((value, at) => value + other[at]!);

/** The indexes of the groups' rows, if all the rows fall into groups of this many levels, each under its sum. */
function groupsIn(
  amounts: number[][],
  levels: number,
): { heads: number[]; top: number[]; several: number } | undefined {
  const found = { heads: [] as number[], top: [] as number[], several: 0 };
  const endOf = (start: number, level: number): number => {
    if (level === 0 || start >= amounts.length) return start < amounts.length ? start + 1 : -1;
    let [at, sum, members] = [start + 1, amounts[start]!.map(() => 0), 0];
    do {
      if (!amounts[at]) return -1;
      [sum, at] = [plus(sum, amounts[at]!), endOf(at, level - 1)];
      members++;
    } while (at >= 0 && !agree(sum, amounts[start]!));
    found.heads.push(start);
    if (members > 1) found.several++;
    return at;
  };
  for (let at = 0; at < amounts.length; at = endOf(at, levels)) {
    if (at < 0) return undefined;
    found.top.push(at);
  }
  return found;
}

export function markGroupRows(rows: Row[]): void {
  const hasAmount = (row: Row): boolean =>
    filled(row).length > 1 && filled(row).some(({ text }, at) => at > 0 && readNumber(text));
  const body = rows.slice(rows.findIndex((row, at) => at > 0 && hasAmount(row))).filter(hasAmount);
  const total = body.length > 0 && mayBeTotal(body.at(-1)!) ? body.pop() : undefined;
  if (body.length < 4 || body.some(mayBeTotal)) return;
  const columns = body[0]!.cells.flatMap((cell, column) =>
    cell && readNumber(cell.text) && !cell.text.includes('%') ? [column] : [],
  );
  // A column of prices or averages beside the sums doesn't add up, so each is also tried alone.
  for (const tried of [columns, ...(columns.length > 1 && total ? columns.slice(0, 10).map((column) => [column]) : [])])
    for (const ordered of [body, body.toReversed()]) {
      const amounts = ordered.map((row) => amountsOf(row, tried));
      for (let levels = MAX_LEVELS; levels > 0 && tried.length > 0; levels--) {
        const groups = groupsIn(amounts, levels);
        if (!groups || groups.several === 0) continue;
        const sum = groups.top.map((at) => amounts[at]!).reduce(plus);
        const isShown = total
          ? agree(sum, amountsOf(total, tried))
          : groups.several > 1 &&
            groups.top.length > 1 &&
            sum.some((value) => Math.abs(value) >= TELLING * groups.top.length);
        if (!isShown || sum.every((value) => value === 0)) continue;
        for (const at of groups.heads) ordered[at]!.isTotal = true;
        return;
      }
    }
}
