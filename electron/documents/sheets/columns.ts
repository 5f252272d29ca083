/** Settles from some of a table's rows what its columns are called, and how their cells are to be read. */
import { fold } from '../../../src/shared/text';
import { readDate, type DateOrder, type WrittenDate } from '../../../src/shared/values/dates';
import { compare } from '../../../src/shared/values/decimal';
import type { Layout } from './layout';
import { readNumber, type DecimalMark, type WrittenNumber } from '../../../src/shared/values/numbers';
import type { Cell, Row } from './sheet';

export interface ColumnPlan {
  name: string;
  /** Where its cell is in a row. */
  index: number;
  type: 'number' | 'date' | 'text';
  mark: DecimalMark;
  order: DateOrder;
  /** Its dates lost their format, and show the days since 1900. */
  serial: boolean;
  /** A cell that reads two ways, where nothing in the table shows which is meant. */
  doubt?: string;
}

interface Evidence extends Pick<ColumnPlan, 'name' | 'index' | 'type' | 'serial'> {
  cells: Cell[];
  /** These two have an entry for each cell. A number that the file stores says nothing about the decimal mark. */
  typed: (WrittenNumber | undefined)[];
  dates: (WrittenDate | undefined)[];
}

const PHONE =
  /(?<![a-z])(?:(?:tele|cell)?phone|tel|telefoo?no?|mobile?|movil|handy|fax)(?: ?(?:number|nummer|no|nr))?\W*$/;

/** What people write in place of a value. */
export const isPlaceholder = (text: string): boolean => /^(-+|[–—?]|n\/?a|null|none|nan|tbd|#.*)$/i.test(text);
export const isSerial = (text: string): boolean => /^[2-5]\d{4}$/.test(text);
/** Digits that a number would not keep: 007, +47 123 456, or more than it can hold. */
export const isCode = (text: string): boolean => /^'?(0\d+|\+\d[\d ]{7,}|\d{16,})$/.test(text);

export const numberReadsTwoWays = (number?: WrittenNumber): boolean =>
  !!number?.['.'] && !!number[','] && compare(number['.'], number[',']) !== 0;
export const dateReadsTwoWays = (date?: WrittenDate): boolean => !!date?.day && !!date.month && date.day !== date.month;

/** The one way of reading that some values need and none rules out. */
function proven<K extends string>(values: (Partial<Record<K, unknown>> | undefined)[], a: K, b: K): K | undefined {
  const needs = (one: K, other: K): boolean => values.some((value) => value?.[one] && !value[other]);
  const [needsA, needsB] = [needs(a, b), needs(b, a)];
  return needsA === needsB ? undefined : needsA ? a : b;
}

function evidenceOf(name: string, index: number, rows: Row[]): Evidence {
  const cells = rows.flatMap((row) => row.cells[index] ?? []);
  const serial =
    cells.length > 0 &&
    /(?<!to[ -]|la )\b(date|datum|fecha)\b/i.test(name) &&
    cells.every(({ text }) => isSerial(text));
  if (serial) return { name, index, type: 'date', serial, cells, typed: [], dates: [] };
  const numbers = cells.map(({ text }) => readNumber(text));
  const dates = cells.map(({ text }, at) => (numbers[at] ? undefined : readDate(text)));
  const numeric = cells.filter((_, at) => numbers[at]).map(({ text }) => text);
  const dated = dates.filter(Boolean).length;
  const written = cells.filter(({ text }) => !isPlaceholder(text)).length;
  const codes =
    (numeric.some(isCode) ||
      (PHONE.test(fold(name).replaceAll('_', ' ')) && numeric.every(({ length }) => length > 6))) &&
    numeric.every((text) => /^'?\+?[\d ]+$/.test(text));
  const few = Math.max(numeric.length, dated, 0.1) * 2 < Math.max(1, written);
  const type = few ? 'text' : numeric.length < dated ? 'date' : codes ? 'text' : 'number';
  return {
    name,
    index,
    type,
    serial,
    cells,
    dates,
    typed: numbers.map((n, at) => (cells[at]!.stored ? undefined : n)),
  };
}

/** What stands above a column in a row of groups, if that is not a title over the whole table. */
function groupOf(row: Row, index: number, isWrapped: boolean): string | undefined {
  const at = row.cells.slice(0, index + 1).findLastIndex(Boolean);
  const [cell, cells] = [row.cells[at], row.cells.filter(Boolean)];
  const isMerged = isWrapped || cells.some((one) => one?.span);
  if (!cell || (cells.length < 2 && !(at > 0 && cell.span) && !isWrapped)) return undefined;
  return !isMerged || index < at + (cell.span ?? 1) ? (cell.shown ?? cell.text) : undefined;
}

function namesOf({ header, groups = [], isWrapped = false }: Layout, indexes: number[]): string[] {
  let names = indexes.map((index) => header?.cells[index]?.text);
  for (const [level, row] of groups.entries()) {
    const isAbove = level === 0 && row.line === (header?.line ?? 0) - 1 && row.cells.filter(Boolean).length > 1;
    // "Sales" under both 2024 and 2025.
    names = names.map((own, at, all) => {
      if (own === undefined) return isAbove ? row.cells[indexes[at]!]?.text : undefined;
      const isRepeated = all.indexOf(own) !== all.lastIndexOf(own);
      const group = (isRepeated || (isWrapped && level === 0)) && groupOf(row, indexes[at]!, isWrapped && !isRepeated);
      return group && group !== own ? `${group} ${own}` : own;
    });
  }
  // SQL takes names that differ only in case for the same.
  const taken = new Set<string>();
  return indexes.map((index, at) => {
    const title = (names[at] ?? `Column ${index + 1}`).replace(/\s+/g, ' ');
    let unique = title;
    for (let copy = 2; taken.has(unique.toLowerCase()); copy++) unique = `${title} ${copy}`;
    taken.add(unique.toLowerCase());
    return unique;
  });
}

/** What `1.234` and `01/02/2025` mean is decided by the rest of their column, else by the other columns. */
export function planColumns(layout: Layout, rows: Row[]): ColumnPlan[] {
  const used = new Set<number>();
  for (const row of [layout.header, ...rows]) row?.cells.forEach((cell, index) => cell && used.add(index));
  const indexes = [...used].sort((a, b) => a - b);
  const columns = namesOf(layout, indexes).map((name, at) => evidenceOf(name, indexes[at]!, rows));
  const allNumbers = columns.flatMap(({ type, typed }) => (type === 'number' ? typed : []));
  const allDates = columns.flatMap(({ dates }) => dates);
  const [tableMark, tableOrder] = [proven(allNumbers, '.', ','), proven(allDates, 'day', 'month')];
  return columns.map(({ cells, typed, dates, ...column }) => {
    if (column.type === 'date') {
      const order = proven(dates, 'day', 'month') ?? tableOrder;
      const doubt = order ? undefined : cells[dates.findIndex(dateReadsTwoWays)]?.text;
      return { ...column, mark: '.', order: order ?? 'day', doubt };
    }
    const mark = proven(typed, '.', ',') ?? tableMark;
    const doubt = mark ? undefined : cells[typed.findIndex(numberReadsTwoWays)]?.text;
    return { ...column, mark: mark ?? '.', order: 'day', doubt };
  });
}
