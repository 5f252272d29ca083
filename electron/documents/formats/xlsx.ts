/** Read here and not by a library, to tell an uncalculated formula from an empty cell and a SUM row from data. */
import type { Cell, Sheet } from '../tables/sheet';
import type { OfficeFile } from './office';

const DAY_MS = 86_400_000;
const MAX_COLUMNS = 16_384;
const BUILT_IN_FORMATS: [RegExp, string][] = [
  [/^(2|4|7|8|39|40|43|44)$/, '0.00'],
  [/^(9|10)$/, '0%'],
  [/^(1[4-7]|22|2[7-9]|3[016]|5[0-8])$/, 'yyyy'],
  [/^(1[89]|2[01]|3[2-5]|45|47)$/, 'h:mm'],
  [/^46$/, '[h]:mm'],
];

const unescape = (text: string): string =>
  text.replace(/_x([\da-f]{4})_/gi, (_, code: string) => String.fromCharCode(parseInt(code, 16)));

/** The number format of each cell style, without its literal text and colours. */
function readFormats(file: OfficeFile, path: string): string[] {
  const custom = new Map<string | undefined, string | undefined>();
  const formats: string[] = [];
  let inCellStyles = false;
  file.visit(path, {
    open(tag, attribute) {
      if (tag === 'numFmt') custom.set(attribute('numFmtId'), attribute('formatCode'));
      if (tag === 'cellXfs') inCellStyles = true;
      if (tag !== 'xf' || !inCellStyles) return;
      const id = attribute('numFmtId') ?? '0';
      const code = custom.get(id) ?? BUILT_IN_FORMATS.find(([ids]) => ids.test(id))?.[1] ?? '';
      formats.push(code.replace(/"[^"]*"|[\\_*].|\[(?!h+\])[^\]]*\]|general|standard/gi, '').toLowerCase());
    },
    close: (tag) => void (tag === 'cellXfs' && (inCellStyles = false)),
  });
  return formats;
}

function readStrings(file: OfficeFile, path: string): string[] {
  const strings: string[] = [];
  let [text, inText, phonetic] = ['', false, false];
  file.visit(path, {
    open(tag) {
      inText = tag === 't' && !phonetic;
      phonetic ||= tag === 'rPh';
    },
    text: (more) => void (inText && (text += more)),
    close(tag) {
      inText = false;
      if (tag === 'rPh') phonetic = false;
      if (tag !== 'si') return;
      strings.push(unescape(text));
      text = '';
    },
  });
  return strings;
}

function numberCell(value: number, format: string, epoch: number): Cell {
  if (/[dy]|mmm/.test(format) && value >= 0 && value < 2e6) {
    const time = new Date(epoch + Math.round(value * 86_400) * 1000).toISOString();
    return { text: `${time.slice(0, 10)} ${time.slice(11, 19)}`.replace(/ 00:00:00$|:00$/, '') };
  }
  if (/h|ss/.test(format) && value >= 0) {
    const seconds = Math.round(value * 86_400);
    const clock = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
    return {
      text: clock
        .map((part) => String(part).padStart(2, '0'))
        .join(':')
        .replace(/:00$/, ''),
    };
  }
  const percent = format.includes('%');
  // Excel shows 15 digits; the rest is the noise of binary fractions.
  let text = String(Number((percent ? value * 100 : value).toPrecision(Number.isSafeInteger(value) ? 17 : 15)));
  const places = /0\.(0+)(?!.*e)/.exec(format)?.[1]?.length ?? 0;
  if (/^-?\d{1,12}(\.\d+)?$/.test(text) && (text.split('.')[1]?.length ?? 0) < places && places < 7)
    text = Number(text).toFixed(places);
  if (/^0+$/.test(format) && value >= 0) text = text.padStart(format.length, '0');
  return { text: percent ? `${text}%` : text, stored: true };
}

function positionOf(reference: string): { row: number; column: number } {
  const [, letters = '', row] = /([A-Z]*)\$?(\d*)$/.exec(reference) ?? [];
  return {
    row: Number(row),
    column: [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0) - 1,
  };
}

function readRows(file: OfficeFile, path: string, strings: string[], formats: string[], epoch: number): Sheet['rows'] {
  const rows = new Map<number, Cell[]>();
  const merges: string[] = [];
  let [row, column, type, format, value, inside, phonetic] = [0, -1, '', '', '', '', false];
  let formula: string | undefined;
  const cell = (): Cell => {
    if (type === 's') return { text: strings[Number(value)] ?? '' };
    if (value === '') return { text: formula === undefined || type === 'str' ? '' : `=${formula} (not calculated)` };
    if (type === 'b') return { text: value === '1' ? 'TRUE' : 'FALSE' };
    if (type !== 'n' || !Number.isFinite(Number(value))) return { text: unescape(value) };
    return numberCell(Number(value), format, epoch);
  };
  const sumsAbove = (): boolean => {
    const over =
      /^\+?(?:(?:SUM|AVERAGE)\(|SUBTOTAL\(\d+,)([^()]+|[^[\]]*\[[^[\]]+\])\)$/.exec(formula ?? '')?.[1] ?? '';
    // The total row of a range that is formatted as a table names its column.
    const title = /^[^[\]]*\[([^[\]]+)\]$/.exec(over)?.[1]?.replace(/'(.)/g, '$1');
    if (title) return [...rows.values()].some((cells) => cells[column]?.text === title.trim());
    const range = /^([$A-Z\d]+):([$A-Z\d]+)$/.exec(over);
    const [from, to] = [positionOf(range?.[1] ?? ''), positionOf(range?.[2] ?? '')];
    return from.column === column && to.column === column && to.row < row;
  };
  file.visit(path, {
    open(tag, attribute) {
      inside = tag;
      if (tag === 'row') [row, column] = [Number(attribute('r') ?? row + 1), -1];
      else if (tag === 'f') formula = '';
      else if (tag === 'rPh') phonetic = true;
      else if (tag === 'mergeCell') merges.push(attribute('ref') ?? '');
      else if (tag === 'c') {
        const reference = attribute('r');
        column = reference ? positionOf(reference).column : column + 1;
        [type, format] = [attribute('t') ?? 'n', formats[Number(attribute('s') ?? 0)] ?? ''];
        [value, formula, phonetic] = ['', undefined, false];
      }
    },
    text(text) {
      if (inside === 'f') formula += text;
      else if (inside === 'v' || (inside === 't' && !phonetic)) value += text;
    },
    close(tag) {
      inside = '';
      if (tag !== 'c') return;
      const { text, ...rest } = cell();
      if (!text.trim()) return;
      if (column < 0 || column >= MAX_COLUMNS) throw new Error('a cell lies outside the sheet');
      const cells = rows.get(row) ?? [];
      cells[column] = { text: text.trim(), ...rest, ...(formula && sumsAbove() && { sumsAbove: true }) };
      rows.set(row, cells);
    },
  });
  // A label merged down several rows belongs to each of them. A number would be counted twice.
  for (const merge of merges) {
    const [from, to] = merge.split(':').map(positionOf);
    const label = from && rows.get(from.row)?.[from.column];
    if (!label || !to || label.stored) continue;
    for (let below = from.row + 1; below <= to.row && rows.has(below); below++) rows.get(below)![from.column] ??= label;
  }
  return [...rows].map(([line, cells]) => ({ line, cells }));
}

export function readXlsx(file: OfficeFile, main: string): Sheet[] {
  const relations = file.relations(main);
  const related = <T>(wanted: string, read: (file: OfficeFile, path: string) => T[]): T[] => {
    const path = relations.find(({ kind }) => kind === wanted)?.path ?? `xl/${wanted}.xml`;
    return file.has(path) ? read(file, path) : [];
  };
  const [strings, formats] = [related('sharedStrings', readStrings), related('styles', readFormats)];
  const listed: { name: string; path: string; hidden: boolean }[] = [];
  let epoch = Date.UTC(1900, 0, 1) - 2 * DAY_MS;
  file.visit(main, {
    open(tag, attribute) {
      if (tag === 'workbookPr' && /^(1|true)$/.test(attribute('date1904') ?? '')) epoch = Date.UTC(1904, 0, 1);
      const relation = tag === 'sheet' && relations.find(({ id }) => id === attribute('id'));
      if (!relation || relation.kind === 'chartsheet') return;
      const name = (attribute('name') ?? '').replace(/\s+/g, ' ') || `Sheet${listed.length + 1}`;
      listed.push({ name, path: relation.path, hidden: /hidden/i.test(attribute('state') ?? '') });
    },
  });
  return listed
    .sort((a, b) => Number(a.hidden) - Number(b.hidden))
    .map(({ name, path }) => ({ name, rows: readRows(file, path, strings, formats, epoch) }));
}
