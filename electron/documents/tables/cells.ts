/** Turns the cells of one column into values, and keeps count of what they were like. */
import {
  dateReadsTwoWays,
  isCode,
  isPlaceholder,
  isSerial,
  numberReadsTwoWays,
  type ColumnPlan,
} from '../sheets/columns';
import { readDate } from '../../../src/shared/values/dates';
import { toNumber } from '../../../src/shared/values/decimal';
import { readNumber } from '../../../src/shared/values/numbers';
import type { Cell, Row } from '../sheets/sheet';

export interface ColumnFacts {
  /** The cells that gave a value. */
  values: number;
  /** The cells that are not of the column's type, and those of them that say more than "n/a". */
  strays: number;
  wordy: number;
  /** The fewest and the most decimals of its numbers, and those of a number whose text is not kept. */
  minScale: number;
  scale: number;
  usualScale: number;
  /** Of its numbers without their signs: the largest, and their sum. */
  largest: number;
  magnitude: number;
  /** Currencies or `%`. */
  units: string[];
}

const MAX_KNOWN = 5000;
const MAX_EXACT_DIGITS = 15;
const POWERS = Array.from({ length: MAX_EXACT_DIGITS + 1 }, (_, power) => Number(`1e${power}`));
const ISO_TIME = /^\d{4}-\d\d-\d\d[ T](?!00:00:00)\d\d:\d\d:\d\d(?:\.\d+)?Z?$/;
const [ZERO, MINUS, POINT] = [48, 45, 46];

export class CellReader {
  readonly facts: ColumnFacts = {
    values: 0,
    strays: 0,
    wordy: 0,
    minScale: Infinity,
    scale: 0,
    usualScale: -1,
    largest: 0,
    magnitude: 0,
    units: [],
  };
  /** A row for each kind of cell that was met. With these, a plan made from the first rows can be checked. */
  readonly witnesses = new Map<string, Row>();
  /** After `read`: the cell's text, unless the value shows it. */
  written: string | null = null;
  private readonly markCode: number;
  /** A cell has shown that the decimal mark is right, so `1.234` needs no second reading. */
  private markShown = false;
  /** What to divide the digits by, and the decimals, for each shape of number that was met. */
  private readonly shapes = new Map<string, { divisor: number; scale: number }>();
  private readonly dates = new Map<string, string>();

  constructor(readonly plan: ColumnPlan) {
    this.markCode = plan.mark.charCodeAt(0);
  }

  /** For a column of numbers or dates. Null for a cell that is not one. */
  read(cell: Cell, row: Row): number | string | null {
    const { text } = cell;
    this.written = text;
    const value =
      this.plan.type === 'date' ? this.date(text, row) : (this.plainNumber(cell) ?? this.shapedNumber(cell, row));
    if (value === text) this.written = null;
    if (value !== null) this.facts.values++;
    else {
      this.facts.strays++;
      if (!isPlaceholder(text)) this.facts.wordy++;
      this.witness('stray', row);
    }
    return value;
  }

  private witness(kind: string, row: Row): void {
    if (!this.witnesses.has(kind)) this.witnesses.set(kind, row);
  }

  private count(value: number, scale: number): number {
    const { facts } = this;
    const size = Math.abs(value);
    if (scale > facts.scale) facts.scale = scale;
    if (scale < facts.minScale) facts.minScale = scale;
    if (size > facts.largest) facts.largest = size;
    facts.magnitude += size;
    return value;
  }

  /** Most cells are like `-1234.50`, and need none of the patterns. */
  private plainNumber({ text, stored }: Cell): number | undefined {
    const mark = stored ? POINT : this.markCode;
    const start = text.charCodeAt(0) === MINUS ? 1 : 0;
    if (text.length === start || text.length - start > MAX_EXACT_DIGITS) return undefined;
    let units = 0;
    let scale = 0;
    for (let at = start; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (code >= ZERO && code <= ZERO + 9 && (units > 0 || scale > 0 || at === start))
        units = units * 10 + code - ZERO;
      else if (code === mark && scale === 0 && at > start && at < text.length - 1) scale = text.length - 1 - at;
      else return undefined;
    }
    if (scale > 0 && !stored && !this.markShown) return undefined;
    if (this.facts.usualScale < 0) this.facts.usualScale = scale;
    if (scale === this.facts.usualScale && mark === this.markCode) this.written = null;
    return this.count((start ? -units : units) / POWERS[scale]!, scale);
  }

  /** `1.234,50 €` is read as `9.876,00 €` was, so the patterns run once for each shape. */
  private shapedNumber(cell: Cell, row: Row): number | null {
    const { text, stored } = cell;
    let [shape, units, digits] = [stored ? 's' : 't', 0, 0];
    for (let at = 0; at < text.length; at++) {
      const digit = text.charCodeAt(at) - ZERO;
      if (digit < 0 || digit > 9) shape += String.fromCharCode(at, digit + ZERO);
      else {
        // A leading zero changes what a number can be.
        if (digits++ === 0 && digit === 0) shape += '\uFFFF';
        units = units * 10 + digit;
      }
    }
    shape += String.fromCharCode(text.length);
    const known = this.shapes.get(shape);
    if (known) return this.count(units / known.divisor, known.scale);
    const read = this.number(cell, row);
    if (!read) return null;
    const { value, scale } = read;
    const divisor = Math.sign(value) * (POWERS[scale] ?? NaN);
    const usable = digits <= MAX_EXACT_DIGITS && !/[\d.,]e/i.test(text) && units / divisor === value;
    if (usable && this.shapes.size < MAX_KNOWN) this.shapes.set(shape, { divisor, scale });
    return this.count(value, scale);
  }

  private number({ text, stored }: Cell, row: Row): { value: number; scale: number } | null {
    const number = readNumber(text);
    const exact = number && (number[stored ? '.' : this.plan.mark] ?? number['.'] ?? number[',']);
    const value = exact ? toNumber(exact) : NaN;
    if (!number || !exact || !Number.isFinite(value)) return null;
    const only = !number[','] ? '.' : !number['.'] ? ',' : undefined;
    if (!stored && only === this.plan.mark) this.markShown = true;
    this.witness(only ?? (numberReadsTwoWays(number) ? 'two ways' : isCode(text) ? 'code' : 'plain'), row);
    if (number.unit && !this.facts.units.includes(number.unit)) this.facts.units.push(number.unit);
    return { value, scale: exact.scale };
  }

  private date(text: string, row: Row): string | null {
    const known = this.dates.get(text);
    if (known) return known;
    // Times seldom repeat, but their days do.
    if (ISO_TIME.test(text)) {
      const day = this.date(text.slice(0, 10), row);
      return day && `${day} ${text.slice(11, 19)}`;
    }
    const value = this.plan.serial ? this.serialDate(text) : this.writtenDate(text, row);
    if (this.dates.size === MAX_KNOWN) this.dates.clear();
    if (value) this.dates.set(text, value);
    return value;
  }

  private serialDate(text: string): string | null {
    return isSerial(text) ? new Date(Date.UTC(1900, 0, Number(text) - 1)).toISOString().slice(0, 10) : null;
  }

  private writtenDate(text: string, row: Row): string | null {
    const date = readNumber(text) ? undefined : readDate(text);
    if (!date) return null;
    this.witness(!date.month ? 'day' : !date.day ? 'month' : dateReadsTwoWays(date) ? 'two ways' : 'plain', row);
    return date[this.plan.order] ?? date.day ?? date.month ?? null;
  }
}
