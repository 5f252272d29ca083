/** From bytes to text or tables. A file's content says what it is, since names are often wrong. */
import { readFileSync, statSync } from 'node:fs';
import { WrenchyError } from '../../../src/shared/errors';
import { decodeText } from '../../system/files';
import { checkLength, checkSize, damaged, locked, MAX_STREAMED_BYTES, Unreadable } from '../limits';
import type { Part } from '../parts';
import type { Sheet, SheetStream } from '../tables/sheet';
import { readCsv } from './csv';
import { readDocx } from './docx';
import { readJson } from './json';
import { OfficeFile } from './office';
import { linesOf, startOf, tidyText } from './text';
import { readXlsx } from './xlsx';

type Opened =
  { kind: 'pdf' } | { kind: 'text'; text: string } | { kind: 'docx' | 'xlsx'; file: OfficeFile; main: string };

const SAVE_AS = 'Save it as PDF, DOCX, XLSX, CSV or text.';

function open(name: string, data: Uint8Array): Opened {
  const bytes = Buffer.from(data.buffer, data.byteOffset, data.length);
  const head = bytes.toString('latin1', 0, 1024);
  const unknown = new Unreadable(name, 'is not a kind of file that Wrenchy reads', SAVE_AS);
  if (head.startsWith('%PDF-') || (/\.pdf$/i.test(name) && head.includes('%PDF-'))) return { kind: 'pdf' };
  if (head.startsWith('\xD0\xCF\x11\xE0')) {
    if (bytes.includes('EncryptedPackage', 0, 'utf16le')) throw locked(name);
    throw new Unreadable(name, 'is in an old Office format', 'Save it as DOCX or XLSX.');
  }
  const promisesMore = /\.(pdf|doc[xm]|xls[xm])$/i.test(name);
  if (head.startsWith('PK\x03\x04')) {
    const file = new OfficeFile(name, bytes);
    const { main = '' } = file;
    if (/^word\/.*\.xml$/i.test(main)) return { kind: 'docx', file, main };
    if (/^xl\/.*\.xml$/i.test(main)) return { kind: 'xlsx', file, main };
    throw promisesMore ? damaged(name) : unknown;
  }
  if (promisesMore) throw bytes.length > 0 ? damaged(name) : new Unreadable(name, 'is empty', 'Save it again.');
  if (/^(\x89PNG|\xFF\xD8\xFF|GIF8[79]a|RIFF.{4}WEBP)/s.test(head))
    throw new Unreadable(name, 'is a picture, not a document', 'Attach it for a model that can see.');
  const text = decodeText(bytes);
  // eslint-disable-next-line no-control-regex
  const controls = text.slice(0, 8000).match(/[\0-\x08\x0E-\x19\uFFFD]/g) ?? [];
  if (controls.length > Math.min(text.length, 8000) / 50 || text.startsWith('{\\rtf')) throw unknown;
  return { kind: 'text', text: tidyText(text) };
}

async function orDamaged<T>(name: string, read: () => T | Promise<T>): Promise<T> {
  try {
    return await read();
  } catch (error) {
    throw error instanceof WrenchyError ? error : damaged(name);
  }
}

function textOfSheet({ name, rows }: Sheet): Part {
  const used = new Set<number>();
  for (const { cells } of rows) cells.forEach((_, column) => used.add(column));
  const columns = [...used].sort((a, b) => a - b);
  const lines = rows.map(({ cells }) =>
    columns.map((column) => cells[column]?.text.replace(/\s+/g, ' ') ?? '').join(' | '),
  );
  return { sheet: name, text: lines.join('\n') };
}

export async function readParts(name: string, bytes: Uint8Array, maxChars: number): Promise<Part[]> {
  const parts = await orDamaged(name, async () => {
    const opened = open(name, bytes);
    if (opened.kind === 'pdf') return (await import('./pdf')).readPdf(name, bytes, maxChars);
    if (opened.kind === 'text') return [{ text: opened.text }];
    if (opened.kind === 'xlsx') return readXlsx(opened.file, opened.main).map(textOfSheet);
    return readDocx(opened.file, opened.main);
  });
  checkLength(
    name,
    parts.reduce((sum, { text }) => sum + text.length, 0),
    maxChars,
  );
  return parts;
}

/** The sheets of the file at `path`. A CSV file stays on the disk, and is read again for each pass over its rows. */
export function readSheets(name: string, path: string): Promise<SheetStream[]> {
  const { size } = statSync(path);
  const start = startOf(path);
  const whole = (): Opened => {
    checkSize(name, size);
    return open(name, readFileSync(path));
  };
  return orDamaged(name, () => {
    const opened = /^(PK|\xD0\xCF)/.test(start.toString('latin1', 0, 2)) ? whole() : open(name, start);
    if (opened.kind === 'xlsx')
      return readXlsx(opened.file, opened.main).map(({ name, rows }) => ({ name, batches: () => [rows] }));
    if (opened.kind !== 'text' || /^\s*<[?!a-z]/i.test(opened.text))
      throw new Unreadable(name, 'is not a CSV, TSV or XLSX table', 'Read it with read_document.');
    if (/\.json$/i.test(name) || /^\s*\[\s*\{/.test(opened.text)) {
      const json = whole();
      const rows = readJson(name, json.kind === 'text' ? json.text : '');
      return [{ bare: true, batches: () => [rows] }];
    }
    checkSize(name, size, MAX_STREAMED_BYTES);
    const lines = linesOf(path);
    return [{ batches: () => readCsv(name, lines()) }];
  });
}
