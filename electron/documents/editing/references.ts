/** The references to cells in a formula, or in a list of ranges. */
import { utils, type Range } from '@e965/xlsx';

const CELL = String.raw`\$?[A-Z]{1,3}\$?\d+`;
const REFERENCE = new RegExp(
  String.raw`"[^"]*"|(?:'((?:[^']|'')+)'!|([\p{L}\d_.]+)!)?(?<![\w.$])(${CELL}(?::${CELL})?)(?![\w(])`,
  'gu',
);
/** A name, a table, a whole column or a function that finds its cells as it runs. */
const UNKNOWN = /INDIRECT|OFFSET|[\p{L}\]](?![\p{L}\d_.]*\()|\d:\d/u;

type Visit = (cells: string, sheet: string) => string;

function mapped(formula: string, home: string, visit: Visit): string {
  return formula.replace(REFERENCE, (whole, quoted?: string, plain?: string, cells?: string) =>
    cells ? whole.slice(0, -cells.length) + visit(cells, quoted?.replaceAll("''", "'") ?? plain ?? home) : whole,
  );
}

/** Undefined if the formula may read any cell. */
export function rangesIn(formula: string, home: string): (Range & { sheet: string })[] | undefined {
  const ranges: (Range & { sheet: string })[] = [];
  mapped(
    formula,
    home,
    (cells, sheet) => (ranges.push({ ...utils.decode_range(cells.replaceAll('$', '')), sheet }), ''),
  );
  return UNKNOWN.test(formula.replace(REFERENCE, '').replace(/TRUE|FALSE/g, '')) ? undefined : ranges;
}

/** As when a formula is copied down. */
export const copiedDown = (formula: string, rows: number): string =>
  mapped(formula, '', (cells) => cells.replace(/(?<=[A-Z])\d+/g, (row) => String(Number(row) + rows)));

export interface Insertion {
  sheet: string;
  /** The row under which the new ones go. */
  after: number;
  rows: number;
  /** Whether there is anything below, which has to make room. */
  pushes: boolean;
}

/** With `grows`, a range that ends above the new ones takes them in. */
export function afterInsertion(
  formula: string,
  home: string,
  { sheet, after, rows, pushes }: Insertion,
  grows: boolean,
): string {
  return mapped(formula, home, (cells, own) => {
    const isMoved = (row: number, at: number): boolean => (pushes && row > after) || (grows && at > 0 && row === after);
    let at = 0;
    return own !== sheet
      ? cells
      : cells.replace(/\d+/g, (row) => String(Number(row) + (isMoved(Number(row), at++) ? rows : 0)));
  });
}
