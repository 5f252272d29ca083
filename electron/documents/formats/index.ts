/** From bytes to text or tables. Each reader is loaded when it is first needed. */
import { readFileSync, statSync } from 'node:fs';
import { english, msg } from '../../../src/shared/i18n';
import { notRead } from '../../../src/shared/reading-marks';
import { checkEncoding } from '../../system/text';
import { checkLength, checkSize, MAX_STREAMED_BYTES, orDamaged, Unreadable } from '../limits';
import { placeName, type Part } from '../../../src/shared/document-parts';
import type { SheetStream } from '../sheets/sheet';
import { tablesIn } from '../sheets/split';
import { readCsv } from './csv';
import { readJson } from './json';
import { open } from './kinds';
import type { ReadOptions, Source } from '../source';
import { linesOf, startOf } from './text';

/** A message in a message in a message. */
const MAX_NESTING = 3;
/** A larger CSV file is an export with one table, and is not held in memory to look for more. */
const MAX_SPLIT_BYTES = 500_000;
const OLD_FORMAT = notRead(msg('gaps.commentsHeadersText'));

async function partsOf(source: Source): Promise<Part[]> {
  const { name, bytes, encoding } = source;
  const opened = await open(name, bytes, encoding);
  switch (opened.kind) {
    case 'text':
      return [{ text: opened.text }];
    case 'html':
      return [{ text: (await import('./prose/html')).textOfHtml(name, opened.text) }];
    case 'epub':
      return (await import('./prose/html')).readEpub(source, opened.file);
    case 'pdf':
      return (await import('./pdf')).readPdf(source);
    case 'picture':
      return (await import('./picture')).readPicture(source);
    case 'docx':
      return (await import('./prose/docx')).readDocx(source, opened.file, opened.main);
    case 'pptx':
      return (await import('./prose/pptx')).readPptx(source, opened.file, opened.main);
    case 'odt':
    case 'odp':
      return (await import('./prose/odf')).readOdf(source, opened.file, opened.kind);
    case 'rtf':
      return (await import('./prose/rtf')).readRtf(source);
    case 'doc':
    case 'ppt':
      return (await import('./prose/convert')).convert(name, bytes, opened.kind, [OLD_FORMAT]);
    case 'eml':
      return (await import('./mail')).readEml(source);
    case 'msg':
      return (await import('./mail')).readMsg(source);
    case 'workbook': {
      const { readWorkbook, textOfSheet } = await import('./workbooks/workbook');
      return readWorkbook(name, opened.text ?? bytes, opened.file).map(textOfSheet);
    }
  }
}

export async function readParts(
  name: string,
  data: Uint8Array,
  maxChars: number,
  options: ReadOptions = {},
  depth = 0,
): Promise<Part[]> {
  checkEncoding(options.encoding);
  const inner = async (own: string, bytes: Uint8Array): Promise<string> => {
    if (depth >= MAX_NESTING) return notRead(`${own}, which lies too deep`);
    try {
      const parts = await readParts(own, bytes, maxChars, { ...options, encoding: undefined }, depth + 1);
      return parts.map((part) => (parts.length > 1 ? `(${placeName(part)})\n${part.text}` : part.text)).join('\n');
    } catch (error) {
      if (error instanceof Unreadable) return notRead(`${own}, which ${english(error.fault)}`);
      throw error;
    }
  };
  const bytes = Buffer.from(data.buffer, data.byteOffset, data.length);
  const parts = await orDamaged(name, () => partsOf({ ...options, name, bytes, maxChars, inner }));
  checkLength(
    name,
    parts.reduce((sum, { text }) => sum + text.length, 0),
    maxChars,
  );
  return parts;
}

/** The tables of the file at `path`. A large CSV file stays on the disk, and is read again for each pass over its rows. */
export function readSheets(name: string, path: string, encoding?: string): Promise<SheetStream[]> {
  checkEncoding(encoding);
  const { size } = statSync(path);
  const start = startOf(path);
  const whole = (): Buffer => (checkSize(name, size), readFileSync(path));
  return orDamaged(name, async () => {
    const isWhole = /^(PK|\xD0\xCF|[^\w"]*<)/.test(start.toString('latin1', 0, 64));
    const bytes = isWhole ? whole() : start;
    const opened = await open(name, bytes, encoding);
    if (opened.kind === 'workbook' || (opened.kind === 'html' && /<table/i.test(opened.text))) {
      const file = 'file' in opened ? opened.file : undefined;
      return (await import('./workbooks/workbook')).readWorkbook(name, opened.text ?? bytes, file).flatMap(tablesIn);
    }
    if (opened.kind !== 'text' || /^\s*<[?!a-z]/i.test(opened.text))
      throw new Unreadable(name, msg('documents.notCsvTsvXlsx'), msg('documents.useReadDocument'));
    if (/\.json$/i.test(name) || /^\s*\[\s*\{/.test(opened.text)) {
      const json = await open(name, whole(), encoding);
      const rows = readJson(name, json.kind === 'text' ? json.text : '');
      return [{ bare: true, batches: () => [rows] }];
    }
    checkSize(name, size, MAX_STREAMED_BYTES);
    const lines = linesOf(path, encoding);
    return size > MAX_SPLIT_BYTES
      ? [{ batches: () => readCsv(name, lines()) }]
      : tablesIn({ rows: [...readCsv(name, lines())].flat() });
  });
}
