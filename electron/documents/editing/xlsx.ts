/** Finds the cells that a change means, by address or by the table's own words. */
import { utils } from '@e965/xlsx';
import { badInput } from '../../../src/shared/errors';
import { msg, type Msg } from '../../../src/shared/i18n';
import { oneLine } from '../../../src/shared/text';
import { readDate } from '../../../src/shared/values/dates';
import { toNumber } from '../../../src/shared/values/decimal';
import { valuesAmong } from '../../../src/shared/values/value';
import type { Archive } from '../formats/archive';
import { readWorkbook } from '../formats/workbooks/workbook';
import { layoutOf, walkBody } from '../sheets/layout';
import { listed, named, plain, sheetNamed } from '../tables/names';
import { filled, type Cell, type Row, type Sheet } from '../sheets/sheet';
import { tablesIn } from '../sheets/split';
import { mayBeTotal } from '../sheets/totals';
import { Workbook } from './workbook';

type Given = string | number;

export interface SheetEdits {
  sheet?: string;
  /** Each by its address, or by a text in its row and the title of its column. */
  cells?: { cell?: string; row?: string; column?: string; value: Given }[];
  /** By the titles of the columns. */
  add_rows?: Record<string, Given>[];
}

interface Table {
  sheet: Sheet;
  header: Row;
  body: Row[];
}

const DAY_MS = 86_400_000;
const columnIn = ({ header }: Table, title: string): number =>
  named(
    header.cells.flatMap((cell, at) => (cell ? { name: cell.text, at } : [])),
    title,
  )?.at ?? -1;

function tablesOf(sheet: Sheet): Table[] {
  return tablesIn(sheet).flatMap((table) => {
    const [layout, body] = [layoutOf(table), [] as Row[]];
    walkBody(table, layout, (row) => void body.push(row));
    return layout.header ? { sheet, header: layout.header, body } : [];
  });
}

function tablesWith(name: string, tables: Table[], titles: string[]): Table[] {
  const found = tables.filter((table) => titles.every((title) => columnIn(table, title) >= 0));
  if (found.length > 0) return found;
  const known = tables.flatMap(({ header }) => filled(header).map(({ text }) => text));
  throw badInput(
    msg('writing.noTableColumns', {
      name,
      titles: titles.map((title) => `"${title}"`).join(' and '),
      known: listed(known, 30),
    }),
  );
}

/** A number or a date is stored as one, unless the cell that it is to be `like` holds text. */
function stored(given: Given, like: Cell | undefined, is1904: boolean): Given {
  const value = typeof given === 'string' ? valuesAmong([])(given.trim()) : undefined;
  if (!value) return given;
  if ('date' in value) {
    const isDated = /^\d{4}-\d\d-\d\d/.test(like?.text ?? '') && !!readDate(like!.text) && value.date.length >= 10;
    return isDated
      ? Date.parse(`${value.date.replace(' ', 'T')}${value.date.length > 10 ? 'Z' : ''}`) / DAY_MS +
          (is1904 ? 24_107 : 25_569)
      : given;
  }
  if (like && !like.stored && /^\d+$/.test(like.text)) return given;
  const isPercent = value.unit === '%' || !!like?.text.endsWith('%');
  return toNumber({ ...value.number, scale: value.number.scale + (isPercent ? 2 : 0) });
}

function placeOf(
  name: string,
  sheets: Sheet[],
  tables: Table[],
  { cell, row, column }: NonNullable<SheetEdits['cells']>[0],
): [Sheet, number, number] {
  if (cell && /^[A-Z]{1,3}[1-9]\d{0,5}$/i.test(cell)) {
    const { r, c } = utils.decode_cell(cell.toUpperCase());
    return [sheets[0]!, r + 1, c];
  }
  if (cell || !row || !column) throw badInput(msg('writing.giveEachCell'));
  const rows = tablesWith(name, tables, [column]).flatMap((table) => table.body.map((one) => ({ table, one })));
  const wanted = row.split('|').map(plain).filter(Boolean);
  const has = (one: Row, part: string): boolean =>
    filled(one).some(({ text, shown = text }) => [text, shown].map(plain).includes(part));
  const [found, ...others] = rows.filter(({ one }) => wanted.every((part) => has(one, part)));
  if (found && others.length === 0) return [found.table.sheet, found.one.line, columnIn(found.table, column)];
  const lines = [found ?? [], others].flat().map(({ one }) => String(one.line));
  throw badInput(
    found
      ? `"${row}" is in several rows of ${name} (${listed(lines, 8)}). Give the cell's address.`
      : `No row of ${name} has a cell "${row}".`,
  );
}

export function editXlsx(name: string, bytes: Buffer, file: Archive, main: string, edits: SheetEdits): Msg | undefined {
  const all = readWorkbook(name, bytes, file);
  const sheets = edits.sheet ? [sheetNamed(all, edits.sheet, name)] : all.filter(({ hidden }) => !hidden);
  const tables = sheets.flatMap(tablesOf);
  const book = new Workbook(bytes, file, main);
  const nameOf = (sheet: Sheet): string => book.names.find((own) => oneLine(own) === sheet.name) ?? '';
  for (const edit of edits.cells ?? []) {
    const [sheet, line, column] = placeOf(name, sheets, tables, edit);
    const like = sheet.rows.find((row) => row.line === line)?.cells[column];
    book.set(nameOf(sheet), line, column, stored(edit.value, like, book.is1904));
  }
  const { add_rows: added = [] } = edits;
  let left: string[] = [];
  if (added.length > 0) {
    const [table, ...others] = tablesWith(name, tables, [...new Set(added.flatMap(Object.keys))]) as [
      Table,
      ...Table[],
    ];
    const { sheet, header, body } = table;
    if (others.some((other) => other.sheet !== sheet))
      throw badInput(
        msg('writing.severalSheetsThose', {
          name,
          table: listed(
            [table, ...others].map((one) => one.sheet.name ?? ''),
            12,
          ),
        }),
      );
    const last = body.findLast((row) => !mayBeTotal(row));
    const after = (last ?? header).line;
    left = book.insert({
      sheet: nameOf(sheet),
      after,
      rows: added.length,
      pushes: sheet.rows.some(({ line }) => line > after),
    });
    const isCut = (other: Table): boolean =>
      other.sheet === sheet && other.header.line <= after && (other.body.at(-1)?.line ?? 0) > after;
    if (tables.some((other) => other !== table && isCut(other))) left.push('other tables');
    for (const [at, row] of added.entries())
      for (const [title, value] of Object.entries(row).filter(([, given]) => given !== '')) {
        const column = columnIn(table, title);
        book.set(nameOf(sheet), after + 1 + at, column, stored(value, last?.cells[column], book.is1904));
      }
  }
  book.save();
  return left.length > 0 ? msg('writing.newRowsMayNot', { left: left.join(' and ') }) : undefined;
}
