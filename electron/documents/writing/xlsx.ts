import type { MarkedToken } from 'marked';
import writeExcelFile, { type CellObject, type Sheet } from 'write-excel-file/node';
import { CHART_SIZE } from '../../../src/shared/chart-svg';
import { withoutExtension } from '../../../src/shared/file-types';
import { baseName } from '../../../src/shared/text';
import { toNumber } from '../../../src/shared/values/decimal';
import { valuesAmong, type Value } from '../../../src/shared/values/value';
import { gridsIn, type Grid } from './grids';

const [MIN_WIDTH, MAX_WIDTH] = [9, 60];
const MAX_NAME_CHARS = 31;
const HEADER = {
  indent: 1,
  fontWeight: 'bold',
  backgroundColor: '#F1EFEA',
  bottomBorderStyle: 'thin',
  bottomBorderColor: '#8C8880',
} as const;

function typed(text: string, value: Value | undefined): CellObject {
  if (value && 'date' in value && value.date.length >= 10) {
    const format = value.date.length > 10 ? 'yyyy-mm-dd hh:mm' : 'yyyy-mm-dd';
    return {
      value: new Date(`${value.date.replace(' ', 'T')}${value.date.length > 10 ? 'Z' : ''}`),
      type: Date,
      format,
      align: 'left',
    };
  }
  if (!value || !('number' in value))
    return { value: text, type: String, align: 'left', wrap: text.length > MAX_WIDTH || text.includes('\n') };
  const { number, unit } = value;
  const isGrouped = !!unit || number.scale === 2 || (/\d[., ']\d{3}(?!\d)/.test(text) && number.scale !== 3);
  const digits = `${isGrouped ? '#,##0' : '0'}${number.scale > 0 ? `.${'0'.repeat(number.scale)}` : ''}`;
  if (unit === '%')
    return {
      value: toNumber({ ...number, scale: number.scale + 2 }),
      type: Number,
      align: 'right',
      format: `${digits}%`,
    };
  const format = !unit
    ? digits
    : /^[^\d]*$/.test(text.split(unit)[0] ?? '')
      ? `"${unit}${/\w$/.test(unit) ? ' ' : ''}"${digits}`
      : `${digits}" ${unit}"`;
  return { value: toNumber(number), type: Number, align: 'right', format };
}

async function sheetOf({ rows: [header = [], ...body], remarks, chart }: Grid, sheet: string): Promise<Sheet<Buffer>> {
  const columns = header.map((_, at) => body.map((cells) => cells[at]?.text ?? ''));
  const readers = columns.map(valuesAmong);
  const cells = body.map((row) =>
    row.map(({ text, isBold }, at): CellObject | null =>
      text
        ? {
            ...typed(text, readers[at]?.(text)),
            alignVertical: 'top',
            indent: 1,
            ...(isBold && { fontWeight: 'bold' }),
          }
        : null,
    ),
  );
  const titles = header.map(({ text }, at): CellObject => ({
    ...HEADER,
    value: text,
    type: String,
    align: cells.find((row) => row[at])?.[at]?.type === Number ? 'right' : 'left',
  }));
  const widthOf = (texts: string[]): number =>
    texts.reduce((most, { length }) => Math.min(MAX_WIDTH, Math.max(most, length + 4)), MIN_WIDTH);
  const picture = chart && Buffer.from(await (await import('./chart-png')).chartPng(chart));
  const anchor = { row: 1, column: header.length + 2 };
  return {
    sheet,
    data: [titles, ...cells, ...(remarks.length > 0 ? [[]] : []), ...remarks.map((value) => [{ value, type: String }])],
    columns: columns.map((texts, at) => ({ width: widthOf([header[at]!.text, ...texts]) })),
    stickyRowsCount: 1,
    images: picture && [{ content: picture, contentType: 'image/png', ...CHART_SIZE, dpi: 96, anchor }],
  };
}

/** A sheet for each table, named after its heading or the file. */
export async function xlsxOf(name: string, tokens: MarkedToken[]): Promise<Uint8Array> {
  const sheets: Sheet<Buffer>[] = [];
  for (const [at, grid] of gridsIn(name, tokens).entries()) {
    const own = (grid.title ?? withoutExtension(baseName(name)))
      .replace(/[\\/?*:[\]'\s]+/g, ' ')
      .slice(0, MAX_NAME_CHARS)
      .toWellFormed()
      .trim();
    const isFree = own && !sheets.some(({ sheet }) => sheet?.toLowerCase() === own.toLowerCase());
    sheets.push(await sheetOf(grid, isFree ? own : `Table ${at + 1}`));
  }
  return writeExcelFile(sheets, { fontFamily: 'Calibri', fontSize: 11 }).toBuffer();
}
