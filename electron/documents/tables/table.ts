/** A sheet as named, typed columns. */
import { WrenchyError } from '../../../src/shared/errors';
import { clip, fold } from '../../../src/shared/text';
import { readDate, type DateOrder, type WrittenDate } from './dates';
import { compare, type Decimal } from './decimal';
import { layoutOf, type Layout } from './layout';
import { readNumber, type DecimalMark, type WrittenNumber } from './numbers';
import type { Cell, Sheet } from './sheet';

export interface Column {
  name: string;
  type: 'number' | 'date' | 'text';
  /** These three have an entry for each row. */
  cells: (Cell | undefined)[];
  numbers: (WrittenNumber | undefined)[];
  dates: (WrittenDate | undefined)[];
  mark: DecimalMark;
  order: DateOrder;
  /** A cell that reads two ways, where nothing in the table shows which is meant. */
  doubt?: string;
}

export interface Table extends Layout {
  name?: string;
  columns: Column[];
}

/** The one way of reading that some values need and none rules out. */
function proven<K extends string>(values: (Partial<Record<K, unknown>> | undefined)[], a: K, b: K): K | undefined {
  const needs = (one: K, other: K): boolean => values.some((value) => value?.[one] && !value[other]);
  const [needsA, needsB] = [needs(a, b), needs(b, a)];
  return needsA === needsB ? undefined : needsA ? a : b;
}

/** A column of dates that lost its format shows the days since 1900. */
function withDates(name: string, cells: Column['cells']): Column['cells'] {
  const isSerial = (cell: Cell | undefined): boolean => !cell || /^[2-5]\d{4}$/.test(cell.text);
  if (!/(?<!to[ -]|la )\b(date|datum|fecha)\b/i.test(name) || !cells.every(isSerial)) return cells;
  const dateOf = (days: number): string => new Date(Date.UTC(1900, 0, days - 1)).toISOString().slice(0, 10);
  return cells.map((cell) => cell && { text: dateOf(Number(cell.text)) });
}

/** The values of a long column repeat, and each is read once. */
function readAll<T>(cells: Column['cells'], read: (text: string) => T | undefined): (T | undefined)[] {
  const known = new Map<string, T>();
  return cells.map((cell) => {
    const value = cell && (known.get(cell.text) ?? read(cell.text));
    if (value && known.size < 20_000) known.set(cell.text, value);
    return value;
  });
}

function columnOf(name: string, given: Column['cells']): Column {
  const cells = withDates(name, given);
  const numbers = readAll(cells, readNumber);
  const dates = readAll(
    cells.map((cell, row) => (numbers[row] ? undefined : cell)),
    readDate,
  );
  const [numeric, dated] = [numbers.filter(Boolean).length, dates.filter(Boolean).length];
  const written = cells.filter((cell) => cell && !/^(-+|[–—?]|n\/?a|null|none|nan|tbd|#.*)$/i.test(cell.text)).length;
  const type = Math.max(numeric, dated, 0.1) * 2 < Math.max(1, written) ? 'text' : numeric >= dated ? 'number' : 'date';
  return { name, type, cells, numbers, dates, mark: '.', order: 'day' };
}

/** Decides what `1.234` and `01/02/2025` mean: by the rest of their column, else by the other columns. */
function settle(columns: Column[]): void {
  const typed = ({ numbers, cells }: Column): Column['numbers'] => numbers.filter((_, row) => !cells[row]?.stored);
  const tableMark = proven(columns.filter(({ type }) => type === 'number').flatMap(typed), '.', ',');
  const tableOrder = proven(
    columns.flatMap(({ dates }) => dates),
    'day',
    'month',
  );
  for (const column of columns) {
    const { cells, numbers, dates } = column;
    if (column.type === 'date') {
      const order = proven(dates, 'day', 'month') ?? tableOrder;
      column.order = order ?? 'day';
      if (!order)
        column.doubt = cells[dates.findIndex((date) => date?.day && date.month && date.day !== date.month)]?.text;
      continue;
    }
    const mark = proven(typed(column), '.', ',') ?? tableMark;
    column.mark = mark ?? '.';
    const twoWays = (number: WrittenNumber | undefined, row: number): boolean =>
      !cells[row]?.stored && !!number?.['.'] && !!number[','] && compare(number['.'], number[',']) !== 0;
    if (!mark) column.doubt = cells[numbers.findIndex(twoWays)]?.text;
  }
}

export function tableOf({ name, rows: all }: Sheet): Table {
  const layout = layoutOf(all);
  const { header, groups, rows } = layout;
  const used = new Set<number>();
  for (const row of [header, ...rows]) row?.cells.forEach((cell, index) => cell && used.add(index));
  const names = new Set<string>();
  const columns = [...used]
    .sort((a, b) => a - b)
    .map((index) => {
      const own = header?.cells[index]?.text;
      // "Sales" under both 2024 and 2025.
      const repeated = header?.cells.some((cell, other) => other !== index && cell?.text === own);
      const group =
        own && repeated && groups?.cells.filter(Boolean)[1] && groups.cells.slice(0, index + 1).findLast(Boolean);
      const title = (group ? `${group.text} ${own}` : (own ?? `Column ${index + 1}`)).replace(/\s+/g, ' ');
      let unique = title;
      for (let copy = 2; names.has(unique); copy++) unique = `${title} ${copy}`;
      names.add(unique);
      return columnOf(
        unique,
        rows.map(({ cells }) => cells[index]),
      );
    });
  settle(columns);
  return { name, ...layout, columns };
}

export function numberAt({ numbers, cells, mark }: Column, row: number): Decimal | undefined {
  const number = numbers[row];
  return number && (number[cells[row]?.stored ? '.' : mark] ?? number['.'] ?? number[',']);
}

export function dateAt({ dates, order }: Column, row: number): string | undefined {
  const date = dates[row];
  return date && (date[order] ?? date.day ?? date.month);
}

/** Text as it is compared: without case, accents or odd spaces. */
export function plain(text: string): string {
  return fold(text.normalize('NFKC'))
    .replace(/\p{Cf}/gu, '')
    .replace(/[‘’]/g, "'")
    .replace(/\s+/g, ' ')
    .trim();
}

/** The one item that a name means, forgiving case, accents, punctuation and a unit in brackets. */
export function named<T extends { name?: string }>(items: T[], wanted: string): T | undefined {
  const bare = (text: string): string => plain(text).replace(/[^\p{L}\p{N}]/gu, '');
  const withoutUnit = (text: string): string => bare(text.replace(/[([].*/, ''));
  const exact = items.find(({ name }) => name === wanted);
  if (exact) return exact;
  for (const [ofName, ofWanted] of [
    [plain, plain],
    [bare, bare],
    [withoutUnit, bare],
  ] as const) {
    const found = items.filter(({ name = '' }) => ofName(name) === ofWanted(wanted));
    if (found.length === 1 && ofWanted(wanted)) return found[0];
  }
  return undefined;
}

export function listed(names: (string | undefined)[], most = 60): string {
  const shown = names.slice(0, most).map((name) => clip(name ?? '', 60));
  return shown.join(', ') + (names.length > most ? ` and ${names.length - most} more` : '');
}

export function sheetNamed<T extends { name?: string }>(sheets: T[], wanted: string, file: string): T {
  const sheet = named(sheets, wanted);
  if (sheet) return sheet;
  const names = listed(sheets.map(({ name }) => name));
  throw new WrenchyError('bad-input', `${file} has no sheet "${wanted}". Its sheets are: ${names}.`);
}
