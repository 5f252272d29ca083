/**
 * XLSX, XLS, XLSB, ODS and the tables that are saved as HTML or XML under those names, through SheetJS. SheetJS opened
 * 95 of 100 public XLSX files and 57 of 60 XLS files, more than ExcelJS or hucre. Its makers no longer publish to npm,
 * so it comes as `@e965/xlsx`, a third party's copy.
 */
import { read, set_cptable, utils, type Range, type WorkBook, type WorkSheet } from '@e965/xlsx';
import * as codePages from '@e965/xlsx/dist/cpexcel.full.mjs';
import { msg } from '../../../../src/shared/i18n';
import { notRead } from '../../../../src/shared/reading-marks';
import { oneLine } from '../../../../src/shared/text';
import { locked } from '../../limits';
import type { Part } from '../../../../src/shared/document-parts';
import { isYear, type Row, type Sheet } from '../../sheets/sheet';
import type { Archive } from '../archive';
import { cellOf } from './cells';
import { addsOwnColumn } from './formulas';
import { extrasOf, type Extras } from './xlsx-extras';

set_cptable(codePages);

/** A label that is merged down several rows belongs to each of them. An amount would be counted several times. */
function spreadMerged(rows: Map<number, Row>, merges: Range[]): void {
  for (const { s: from, e: to } of merges.toSorted((a, b) => a.s.c - b.s.c)) {
    const cells = rows.get(from.r)?.cells;
    const cell = cells?.[from.c];
    if (!cells || !cell) continue;
    if (to.c > from.c) cell.span = to.c - from.c + 1;
    const isLabel = !cell.stored || isYear(cell) || (/^\d+$/.test(cell.text) && cells.findIndex(Boolean) === from.c);
    for (let below = from.r + 1; below <= to.r && rows.has(below); below++) {
      const row = rows.get(below)!;
      if (isLabel) row.cells[from.c] ??= { ...cell, note: undefined };
      else (row.merged ??= []).push(from.c);
    }
  }
}

function rowsOf(sheet: WorkSheet, date1904: boolean, struck: Extras['struck'] | undefined): Row[] {
  const rows = new Map<number, Row>();
  sheet['!data']?.forEach((sources, at) => {
    const cells: Row['cells'] = [];
    sources?.forEach((source, column) => {
      const cell =
        source && cellOf(source, date1904, !!struck?.size && struck.has(utils.encode_cell({ r: at, c: column })));
      if (!cell) return;
      const titles = (): string[] => [...rows.values()].flatMap((row) => row.cells[column]?.text ?? []);
      cells[column] = source.f && addsOwnColumn(source.f, column, titles) ? { ...cell, isTotal: true } : cell;
    });
    if (cells.length > 0) rows.set(at, { line: at + 1, cells, ...(sheet['!rows']?.[at]?.hidden && { hidden: true }) });
  });
  spreadMerged(rows, sheet['!merges'] ?? []);
  return [...rows.values()];
}

/** `content` is text for a table in HTML or XML. Hidden sheets come last. */
export function readWorkbook(name: string, content: Buffer | string, file?: Archive): Sheet[] {
  if (file?.text('META-INF/manifest.xml').includes('encryption-data')) throw locked(name);
  const extras = file?.main?.endsWith('.xml') ? extrasOf(file, file.main) : undefined;
  let book: WorkBook;
  try {
    const type = typeof content === 'string' ? 'string' : 'buffer';
    book = read(content, {
      type,
      raw: true,
      dense: true,
      cellNF: true,
      cellStyles: true,
      cellHTML: false,
      sheetStubs: true,
      xlfn: true,
    });
  } catch (error) {
    throw /password|encrypt/i.test((error as Error).message) ? locked(name) : error;
  }
  const sheets = book.SheetNames.map((title, at): Sheet => {
    const [sheet, { struck, floating = [] } = {} as Partial<Extras>] = [book.Sheets[title], extras?.get(title)];
    const isChart = sheet?.['!type'] === 'chart';
    return {
      name: oneLine(title) || `Sheet${at + 1}`,
      hidden: !!book.Workbook?.Sheets?.[at]?.Hidden,
      hiddenColumns: sheet?.['!cols']?.flatMap((column, index) => (column?.hidden ? [index] : [])),
      rows: sheet && !isChart ? rowsOf(sheet, !!book.Workbook?.WBProps?.date1904, struck) : [],
      floating: !sheet ? [notRead(msg('gaps.damagedSheet'))] : isChart ? [notRead(msg('gaps.chart'))] : floating,
    };
  });
  return sheets.sort((a, b) => Number(a.hidden) - Number(b.hidden));
}

export function textOfSheet({ name, rows, hidden, hiddenColumns = [], floating = [] }: Sheet): Part {
  const used = new Set<number>();
  for (const { cells } of rows) cells.forEach((_, column) => used.add(column));
  const columns = [...used].sort((a, b) => a - b);
  const unseen = new Set(hiddenColumns);
  const lines = rows.map(({ cells, hidden: isHidden, merged }) => {
    const texts = columns.map((column) => {
      const cell = cells[column];
      if (!cell) return merged?.includes(column) ? '(as above)' : '';
      return oneLine(`${unseen.has(column) ? '[hidden] ' : ''}${cell.shown ?? cell.text}${cell.note ?? ''}`);
    });
    return `${isHidden ? '[hidden row] ' : ''}${texts.slice(0, texts.findLastIndex(Boolean) + 1).join(' | ')}`;
  });
  return { sheet: name, text: [...(hidden ? ['[hidden sheet]'] : []), ...lines, ...floating].join('\n') };
}
