/** Reads a page by where its text stands, whatever order it was drawn in. */
import { spellOut } from '../marks';
import { findColumns } from './columns';
import { overlap, type Fragment, type Span } from './fragment';
import { columnsOf, fitsInto, rowOf } from './grid';
import { linesOf, type Line } from './lines';

/** In ems, between baselines. */
const [PARAGRAPH_GAP, TABLE_GAP] = [1.9, 4];
/** Lines with one cell that may come between two rows, as when a description runs on. */
const MAX_BETWEEN = 3;
const MAX_DEPTH = 12;

/** Whether a row can belong to the same table as the one above it. */
function agrees(above: Line, row: Line): boolean {
  const meets = (one: Line, other: Line): number[] =>
    one.cells.map((cell) => other.cells.filter((its) => overlap(cell, its) > 0).length);
  const isClose = row.y - above.y < row.size * PARAGRAPH_GAP;
  return isClose || [...meets(above, row), ...meets(row, above)].every((count) => count < 2);
}

/** The index after the last row of the table that starts at `start`. */
function endOfTable(lines: Line[], start: number): number {
  let last = start;
  for (let at = start + 1; at < lines.length && at - last <= MAX_BETWEEN + 1; at++) {
    const [line, before] = [lines[at]!, lines[at - 1]!];
    if (line.y - before.y > line.size * TABLE_GAP) break;
    if (line.cells.length > 1 && !agrees(lines[last]!, line)) break;
    if (line.cells.length > 1) last = at;
    else if (lines[last]!.cells.filter((cell) => overlap(cell, line.cells[0]!) > 0).length > 1) break;
  }
  return last + 1;
}

/** One for a document, since a table may go on over its pages. */
export class PageLayout {
  private lastTable: Span[] = [];

  textOf(fragments: Fragment[]): string {
    return this.inOrder(linesOf(fragments), 0).map(spellOut).join('\n').trim();
  }

  private inOrder(lines: Line[], depth: number): string[] {
    const columns = depth < MAX_DEPTH && lines.length > 0 ? findColumns(lines) : undefined;
    if (!columns) return this.downwards(lines);
    const { start, end, x } = columns;
    const fragments = lines.slice(start, end).flatMap(({ cells }) => cells.flatMap((cell) => cell.fragments));
    const sides = [fragments.filter(({ left }) => left < x), fragments.filter(({ left }) => left >= x)];
    if (fragments.filter(({ isRightToLeft }) => isRightToLeft).length > fragments.length / 2) sides.reverse();
    return [lines.slice(0, start), ...sides.map(linesOf), lines.slice(end)].flatMap((some) =>
      this.inOrder(some, depth + 1),
    );
  }

  private downwards(lines: Line[]): string[] {
    const texts: string[] = [];
    for (let at = 0; at < lines.length;) {
      const [line, before] = [lines[at]!, lines[at - 1]];
      if (before && line.y - before.y > Math.max(line.size, before.size) * PARAGRAPH_GAP) texts.push('');
      const rows = lines.slice(at, (at = line.cells.length > 1 ? endOfTable(lines, at) : at + 1));
      if (line.cells.length === 1) texts.push(line.cells[0]!.text);
      else {
        const own = columnsOf(rows);
        const columns =
          own.length > 1 && this.lastTable.length > own.length && fitsInto(rows, this.lastTable) ? this.lastTable : own;
        if (rows.length > 1) this.lastTable = columns;
        texts.push(...rows.map((row) => rowOf(row, columns)));
      }
    }
    return texts;
  }
}
