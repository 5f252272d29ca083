/** The page of a file that a citation points to, with its passage marked. */
import { encode } from 'fast-png';
import { extensionOf, isTable } from '../../src/shared/file-types';
import type { FileView } from '../../src/shared/file-view';
import { filledLines } from '../../src/shared/text';
import type { Source } from '../../src/shared/tools';
import { readParts } from './formats';
import { readCsv } from './formats/csv';
import { open } from './formats/kinds';
import { withPdf, type Pdfium } from './formats/pdf/pdfium';
import { render } from './formats/pdf/render';
import type { ReadOptions } from './source';
import { readWorkbook } from './formats/workbooks/workbook';
import { MAX_DOCUMENT_CHARS, orDamaged } from './limits';
import { partsOf, type Part } from '../../src/shared/document-parts';
import { layoutOf } from './sheets/layout';
import { bare } from './tables/names';
import { filled, type Row, type Sheet } from './sheets/sheet';

type Marks = Extract<FileView, { kind: 'picture' }>['marks'];

const DPI = 130;
const MAX_ROWS = 2000;
const LINES_PER_PAGE = 500;
const SHOWN_PICTURES: Record<string, string> = {
  png: 'png',
  jpg: 'jpeg',
  jpeg: 'jpeg',
  webp: 'webp',
  gif: 'gif',
  bmp: 'bmp',
  svg: 'svg+xml',
};
const GRID = 10_000;

const dataAddress = (type: string, bytes: Uint8Array): string =>
  `data:image/${type};base64,${Buffer.from(bytes).toString('base64')}`;
const within = (page: number | undefined, pages: number): number => Math.max(1, Math.min(pages, page ?? 1));

/** Spaces and signs are left out of the comparison, since the reader adds some. */
function marksOn(pdfium: Pdfium, page: number, passage: string): [Marks, string] {
  const { api, out, memory } = pdfium;
  const text = api.FPDFText_LoadPage(page);
  const characters = Array.from({ length: api.FPDFText_CountChars(text) }, (_, at) =>
    String.fromCharCode(api.FPDFText_GetUnicode(text, at)),
  );
  const owners = characters.flatMap((character, at) => Array<number>(bare(character).length).fill(at));
  const all = characters.map(bare).join('');
  const wanted = bare(passage);
  const pieces = all.includes(wanted) ? [wanted] : passage.split(/[|\n]/).map(bare);
  const shown = (x: number, y: number): number[] => {
    api.FPDF_PageToDevice(page, 0, 0, GRID, GRID, 0, x, y, out, out + 4);
    return [...new Int32Array(memory.HEAPU8.buffer, out, 2)].map((value) => value / GRID);
  };
  const marks = pieces.flatMap((piece) => {
    const start = piece ? all.indexOf(piece) : -1;
    const count =
      start < 0
        ? 0
        : api.FPDFText_CountRects(text, owners[start]!, owners[start + piece.length - 1]! - owners[start]! + 1);
    return Array.from({ length: count }, (_, at) => {
      api.FPDFText_GetRect(text, at, out, out + 8, out + 16, out + 24);
      const [left = 0, top = 0, right = 0, bottom = 0] = memory.HEAPF64.slice(out >> 3, (out >> 3) + 4);
      const [[x1 = 0, y1 = 0], [x2 = 0, y2 = 0]] = [shown(left - 2, top + 2), shown(right + 2, bottom - 2)];
      return { left: Math.min(x1, x2), top: Math.min(y1, y2), width: Math.abs(x2 - x1), height: Math.abs(y2 - y1) };
    });
  });
  api.FPDFText_ClosePage(text);
  return [marks, characters.join('')];
}

function pdfView(name: string, bytes: Uint8Array, place: Source): Promise<FileView> {
  return withPdf({ name, bytes }, async (pdfium, document, form) => {
    const pages = pdfium.api.FPDF_GetPageCount(document);
    const number = within(place.page, pages);
    const page = pdfium.api.FPDF_LoadPage(document, number - 1);
    const { width, height, pixels } = render(pdfium, page, { dpi: DPI, form });
    const [marks, text] = marksOn(pdfium, page, place.focus ?? '');
    pdfium.api.FPDF_ClosePage(page);
    return {
      kind: 'picture',
      pages,
      page: number,
      marks,
      text,
      picture: dataAddress('png', encode({ width, height, data: pixels }, { zlib: { level: 1 } })),
    };
  });
}

function tableView(sheets: Sheet[], place: Source): FileView {
  const page = within(place.page ?? sheets.findIndex(({ name }) => name === place.sheet) + 1, sheets.length);
  const { rows } = sheets[page - 1] ?? { rows: [] };
  const { header, start } = layoutOf({ batches: () => [rows] });
  const body = rows.slice(start, start + MAX_ROWS);
  const used = [
    ...new Set(
      [...(header ? [header] : []), ...body].flatMap(({ cells }) => cells.flatMap((cell, at) => (cell ? at : []))),
    ),
  ].sort((a, b) => a - b);
  const textsOf = (row?: Row): string[] => used.map((at) => row?.cells[at]?.shown ?? row?.cells[at]?.text ?? '');
  const marked = body.findIndex((row) => !!place.focus && bare(textsOf(row).join()) === bare(place.focus));
  return {
    kind: 'table',
    page,
    pages: sheets.length,
    sheets: sheets.map(({ name = '' }) => name),
    above: rows
      .slice(0, start)
      .filter((row) => row !== header)
      .map((row) =>
        filled(row)
          .map(({ text }) => text)
          .join(' '),
      ),
    columns: textsOf(header),
    rows: body.map(textsOf),
    more: Math.max(0, rows.length - start - MAX_ROWS),
    ...(marked >= 0 && { marked }),
  };
}

function textView(parts: Part[], place: Source): FileView {
  const isPaged = parts[0]?.page !== undefined;
  const all = parts[isPaged ? within(place.page, parts.length) - 1 : 0]?.text.split('\n') ?? [];
  const pages = isPaged ? parts.length : Math.ceil(all.length / LINES_PER_PAGE);
  const page = within(place.page ?? Math.ceil((place.line ?? 1) / LINES_PER_PAGE), pages);
  const first = isPaged ? 0 : (page - 1) * LINES_PER_PAGE;
  const lines = isPaged ? all : all.slice(first, first + LINES_PER_PAGE);
  const wanted = bare(filledLines(place.focus ?? '')[0] ?? '');
  const from = Math.max(0, (place.line ?? 1) - 1 - first);
  const marked = lines.findIndex((line, at) => at >= from && !!wanted && bare(line).includes(wanted));
  return { kind: 'text', pages, page, lines, ...(marked >= 0 && { marked }) };
}

export async function viewOf(
  name: string,
  data: Uint8Array | string,
  place: Source,
  options?: ReadOptions,
): Promise<FileView> {
  if (typeof data === 'string' && !/\.[ct]sv$/i.test(name)) return textView(partsOf(data), place);
  const bytes = Buffer.from(data);
  return orDamaged(name, async (): Promise<FileView> => {
    const type = SHOWN_PICTURES[extensionOf(name)];
    if (type) return { kind: 'picture', pages: 1, page: 1, marks: [], text: name, picture: dataAddress(type, bytes) };
    const opened = await open(name, bytes);
    if (opened.kind === 'pdf') return pdfView(name, bytes, place);
    if (opened.kind === 'workbook') return tableView(readWorkbook(name, opened.text ?? bytes, opened.file), place);
    if (opened.kind === 'text' && isTable(name))
      return tableView([{ rows: [...readCsv(name, [`${opened.text}\n`])].flat() }], place);
    return textView(await readParts(name, bytes, MAX_DOCUMENT_CHARS, options), place);
  });
}
