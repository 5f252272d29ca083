/** What a table's own rows say about a new one. */
import { isTable } from '../../../shared/file-types';
import { filledLines, fold, stems } from '../../../shared/text';
import type { LineChange } from './edit-lines';
import { mayName } from './namesakes';

const ISO_DATE = /^\d{4}-\d\d-\d\d/;
const DATE = /^\d+[-./]\d+[-./]\d+/;
const MIN_KEYED = 4;
const MIN_LABELLED = 4;

const isNothing = (cell = ''): boolean => /^[0.,]*$/.test(cell);
const isAmount = (cell = ''): boolean => /^\p{Sc}?-?[\d.,]+$/u.test(cell) && !isNothing(cell);

/** A few words that come again and again, such as yes and no. */
function areLabels(column: string[]): boolean {
  const filled = column.filter(Boolean);
  return filled.length >= MIN_LABELLED && new Set(filled).size * 2 <= filled.length && !/\d/.test(filled.join());
}

export class Rows {
  private readonly rows: string[];

  private constructor(
    private readonly text: string,
    private readonly mark: string,
  ) {
    this.rows = filledLines(text);
  }

  static of(path: string, text: string): Rows | undefined {
    const mark = isTable(path) && [',', ';', '\t'].find((one) => filledLines(text)[0]?.includes(one));
    return mark ? new Rows(text, mark) : undefined;
  }

  private cellsOf(line = ''): string[] {
    const plain = line.replace(/"([^"]*)"/g, (_, inside: string) => inside.replaceAll(this.mark, ' '));
    return plain.split(this.mark).map((cell) => fold(cell.trim()));
  }

  amountsIn(row: string): string[] {
    return this.cellsOf(row).filter(isAmount);
  }

  /** In words for the model. */
  faultIn(row: string): string | undefined {
    const [own, [header = [], ...others]] = [this.cellsOf(row), this.rows.map((line) => this.cellsOf(line))];
    if (![header, ...others].some(({ length }) => length === own.length))
      return `The row "${row}" does not have a value for each of the columns ${this.rows[0]}.`;
    const stray = own.findIndex((cell, at) => isAmount(cell) && areLabels(others.map((cells) => cells[at] ?? '')));
    return stray < 0
      ? undefined
      : `The column "${header[stray]}" holds words, and ${own[stray]} does not belong there.`;
  }

  /** Where a column counts the rows, a new row that repeats a number gets the next, unless the message gives that one. */
  numbering(changes: LineChange[], message: string): LineChange[] {
    const rows = this.rows.slice(1).map((line) => this.cellsOf(line));
    const counts = (at: number): boolean =>
      rows.every((cells, row) => cells[at] === String(Number(rows[0]?.[at]) + row));
    const column = rows.length >= MIN_KEYED ? (rows[0]?.findIndex((_, at) => counts(at)) ?? -1) : -1;
    const taken = rows.map((cells) => Number(cells[column]));
    return changes.map((change) => {
      if (column < 0 || change.kind !== 'add' || /["\n]/.test(change.text)) return change;
      const cells = change.text.split(this.mark);
      const number = Number(cells[column]);
      const isRepeated = taken.includes(number) && !stems(message).includes(String(number));
      taken.push(isRepeated ? Math.max(...taken) + 1 : number);
      return isRepeated ? { ...change, text: cells.with(column, String(taken.at(-1))).join(this.mark) } : change;
    });
  }

  /** It stands in the first column, or in the second if the first only numbers the rows. */
  private nameOf(line: string): string {
    const [first = '', second = ''] = this.cellsOf(line);
    return stems(/^\d+$/.test(first) ? second : first).join(' ');
  }

  /** Empty unless the table has one row for each name. */
  private get names(): string[] {
    const names = this.rows.slice(1).map((line) => this.nameOf(line));
    const areKeys = new Set(names).size === names.length && names.every((name) => /^\p{L}/u.test(name));
    return areKeys && names.length >= MIN_KEYED ? names : [];
  }

  hasNameIn(message: string): boolean {
    const said = stems(message).filter(mayName);
    return this.names.some((name) => name.split(' ').some((stem) => said.includes(stem)));
  }

  private differsInOneCell(row: string, other: string): boolean {
    const cells = this.cellsOf(other);
    return this.cellsOf(row).filter((cell, at) => cell !== cells[at]).length === 1;
  }

  /**
   * The row that has this one's name already. A dated row is a new event. A few rows don't show that each name has only
   * one, so there it has to be a copy with one new value.
   */
  namesakeOf(row: string): string | undefined {
    const cells = this.cellsOf(row);
    if (cells.some((cell) => DATE.test(cell))) return undefined;
    const [known, ...more] = this.rows.slice(1).filter((line) => this.nameOf(line) === this.nameOf(row));
    if (!known || this.names.length > 0) return known;
    const mayBeCopy = more.length === 0 && this.rows.length <= MIN_KEYED && cells.length > 2;
    return mayBeCopy && this.differsInOneCell(row, known) ? known : undefined;
  }

  /** Among several changes, a new row that is a known one with a new value takes that one's place. */
  updating(changes: LineChange[]): LineChange[] {
    const lines = this.text.split('\n').map((line) => line.trim());
    return changes.map((change) => {
      const known = changes.length > 1 && change.kind === 'add' && this.namesakeOf(change.text);
      const line = known ? lines.indexOf(known) : -1;
      if (!known || changes.some((other) => 'line' in other && other.line === line)) return change;
      return this.differsInOneCell(change.text, known) ? { kind: 'change', line, text: change.text } : change;
    });
  }

  private get titles(): string[] {
    return (this.rows[0] ?? '').split(this.mark).map((title) => title.trim());
  }

  /** A changed row's cells as they were and as they become. Quoted ones can't be put together again. */
  private cellsAround(change: LineChange): [old: string[], now: string[]] {
    const lines = change.kind === 'change' ? [this.text.split('\n')[change.line] ?? '', change.text] : [];
    const [old = [], now = []] = lines.map((line) => (line.includes('"') ? [] : line.split(this.mark)));
    return old.length === now.length ? [old, now] : [[], []];
  }

  /** The titles of the columns whose figures a change moves by one difference or to one value, if there are several. */
  shiftedAlike(change: LineChange): string[] {
    const [old, now] = this.cellsAround(change);
    const shifts = old.map((cell, at) => (isAmount(cell) && Math.round((Number(now[at]) - Number(cell)) * 100)) || 0);
    const hasTwin = (at: number): boolean =>
      shifts.some((shift, other) => other !== at && shift && (shift === shifts[at] || now[other] === now[at]));
    return this.titles.filter((_, at) => shifts[at] && hasTwin(at));
  }

  /** The change, with the old values in the columns of these titles. */
  keeping(titles: string[], change: LineChange): LineChange {
    const [old, now] = this.cellsAround(change);
    if (change.kind !== 'change' || old.length === 0) return change;
    const cells = now.map((cell, at) => (titles.includes(this.titles[at] ?? '') ? old[at] : cell));
    return { ...change, text: cells.join(this.mark) };
  }

  /** The amount stands in a column that the rows most like it leave empty, and not in theirs. That may be meant. */
  doubtAbout(row: string): string | undefined {
    const own = this.cellsOf(row);
    const shared = (line: string): number =>
      this.cellsOf(line).filter((cell, at) => cell === own[at] && /\p{L}/u.test(cell)).length;
    const most = this.rows.reduce((best, line) => Math.max(best, shared(line)), 1);
    const alike = this.rows.filter((line) => shared(line) === most);
    const differs = (mine: typeof isAmount, theirs: typeof isAmount): number =>
      own.findIndex((cell, at) => mine(cell) && alike.every((line) => theirs(this.cellsOf(line)[at])));
    const [used, usual] = [differs(isAmount, isNothing), differs(isNothing, isAmount)];
    if (alike.length === 0 || used < 0 || usual < 0) return undefined;
    const header = this.cellsOf(this.rows[0]);
    return `Rows like yours have the amount under "${header[usual]}", not under "${header[used]}", as in ${alike.at(-1)}`;
  }

  /** In a table that is in order of its dates, the number of the line below which a row keeps that order. */
  placeFor(row: string): number | undefined {
    const lines = this.text.split('\n');
    const dates = this.rows.slice(1).map((line) => ISO_DATE.exec(line)?.[0] ?? '');
    const date = ISO_DATE.exec(row)?.[0];
    if (!date || dates.length < 2 || dates.some((one, at) => !one || one < (dates[at - 1] ?? ''))) return undefined;
    const header = lines.findIndex((line) => line.trim());
    return lines.findLastIndex((line, at) => at === header || (ISO_DATE.test(line) && line.slice(0, 10) <= date));
  }
}
