/** `read_document`. */
import { WrenchyError } from '../../../src/shared/errors';
import { gapsIn, NOT_RECOGNISED_YET, notRead, withoutMarks } from '../../../src/shared/reading-marks';
import { count } from '../../../src/shared/text';
import type { Progress } from '../../../src/shared/tools';
import type { DocumentWorker } from '../document-worker';
import { MAX_DOCUMENT_CHARS } from '../limits';
import { markedText, placeName, type Part } from '../../../src/shared/document-parts';
import { cutAt, type Passage } from '../passages';
import { Recent } from '../recent';
import { listed, sheetNamed } from '../tables/names';
import { stampOf, type Cited, type Entry, type Folders } from './folders';

export interface ReadRequest {
  path: string;
  query?: string;
  page?: number;
  sheet?: string;
  encoding?: string;
}

const MAX_CHARS = 24_000;
const MAX_MATCHING_CHARS = 4000;
const FEW_CHARS = 300;

type Report = (progress: Progress) => void;

/** The parts in runs that each fit into one answer. Only a part that is too long by itself is cut. */
function stretchesOf(parts: Part[]): Passage[][] {
  const stretches: Passage[][] = [];
  let room = -1;
  for (const { text: whole, ...place } of parts) {
    const byLine = place.page === undefined && place.sheet === undefined;
    for (let start = 0, line = 1; start === 0 || start < whole.length;) {
      const ahead = whole.slice(start, start + MAX_CHARS + 1);
      const text = ahead.slice(0, cutAt(ahead, MAX_CHARS * 0.8, MAX_CHARS));
      if (text.length > room) [room, stretches[stretches.length]] = [MAX_CHARS, []];
      stretches.at(-1)?.push({ ...place, ...(byLine && { line }), text });
      room -= text.length;
      start += text.length || 1;
      line += text.split('\n').length - 1;
    }
  }
  return stretches;
}

/** `page` is a page of a file that has pages, and otherwise one answer's worth of its text. */
function choose(all: Part[], { page = 0, sheet }: ReadRequest, file: string): { parts: Part[]; stretch: number } {
  const parts = sheet && all[0]?.sheet !== undefined ? [sheetNamed(all.map(withName), sheet, file).part] : all;
  // Models fill in 0 for a page that they don't care about.
  if (page === 0) return { parts, stretch: 0 };
  const paged = all[0]?.page !== undefined;
  const pages = paged ? parts.length : stretchesOf(parts).length;
  if (!Number.isInteger(page) || page < 1 || page > pages)
    throw new WrenchyError('bad-input', `${file} has no page ${page}. It has ${count(pages, 'page')}.`);
  return paged ? { parts: parts.slice(page - 1, page), stretch: 0 } : { parts, stretch: page - 1 };
}

const withName = (part: Part): { name?: string; part: Part } => ({ name: part.sheet, part });

function wayOn(stretches: Passage[][], at: number): string {
  const next = stretches[at + 1]?.[0];
  if (!next) return '';
  if (next.page !== undefined && next.page === stretches[at]?.at(-1)?.page)
    return `\n\n(Page ${next.page} goes on. Give a query to search it.)`;
  return `\n\n(There is more. Give a query, or read on with page ${next.page ?? at + 2}.)`;
}

/** What matches best may be on a page that was not read. */
function unreadIn(parts: Part[]): string {
  const pages = parts.filter(({ text }) => gapsIn(text).length > 0 && withoutMarks(text).trim().length < FEW_CHARS);
  return pages.length > 0 ? `\n\n${notRead(listed(pages.map(placeName), 10))}` : '';
}

export class Reading {
  private readonly extracted = new Recent<Part[]>(8);

  constructor(
    private readonly folders: Folders,
    private readonly worker: DocumentWorker,
    private readonly ollamaHost: string | undefined,
    private readonly ocrFolder?: string,
  ) {}

  /** With a page, only that one is recognised. */
  private async partsOf(
    entry: Entry,
    { page, encoding }: ReadRequest,
    signal: AbortSignal,
    report?: Report,
  ): Promise<Part[]> {
    const read = (recognise: 'known' | 'all' | number): Promise<Part[]> =>
      this.extracted.get(
        `${stampOf(entry.stats)} ${encoding} ${recognise} ${entry.real}`,
        async () => {
          const options = { encoding: encoding || undefined, ocrFolder: this.ocrFolder, recognise };
          const bytes = await this.folders.bytesOf(entry);
          return this.worker.run('parts', [entry.source.file, bytes, MAX_DOCUMENT_CHARS, options], signal, report);
        },
        (parts) => recognise !== 'all' || !parts.some(({ text }) => text.includes(NOT_RECOGNISED_YET)),
      );
    if (!page) return read('all');
    const known = await read('known');
    if (known[0]?.page === undefined)
      return known.some(({ text }) => text.includes(NOT_RECOGNISED_YET)) ? read('all') : known;
    return gapsIn(known[page - 1]?.text ?? '').length > 0 ? read(page) : known;
  }

  async read(request: ReadRequest, signal: AbortSignal, report?: Report): Promise<Cited & { pages?: number }> {
    const entry = await this.folders.entry(request.path);
    const { source } = entry;
    const { file } = source;
    const all = await this.partsOf(entry, request, signal, report);
    const { parts, stretch } = choose(all, request, file);
    if (!all.some(({ text }) => text.trim())) return { text: `${file} is empty.`, sources: [] };
    const form = /\.x?html?$/i.test(file) ? ' (its text; read_text_file gives the HTML)' : '';
    const title = all[0]?.page === undefined ? file + form : `${file} (${count(all.length, 'page')})`;
    const cite = (passages: Passage[]): Cited['sources'] => passages.map((passage) => ({ ...source, ...passage }));

    const whole = markedText(parts);
    if (request.query?.trim() && stretch === 0 && whole.length > MAX_MATCHING_CHARS) {
      const { text, passages } = await this.worker.run(
        'select',
        [file, whole, request.query, MAX_MATCHING_CHARS, this.ollamaHost],
        signal,
      );
      if (passages.length > 0)
        return {
          text: `The passages of ${title} that match best:\n\n${text}${unreadIn(parts)}`,
          sources: cite(passages),
        };
    }
    const stretches = stretchesOf(parts);
    const shown = stretches[stretch] ?? [];
    const from = shown[0]?.line === undefined ? '' : `, from ${placeName(shown[0])}`;
    return {
      text: `${title}${from}:\n${markedText(shown).trimEnd()}${wayOn(stretches, stretch)}`,
      sources: cite(shown.filter(({ text }) => text)),
      ...(stretches.length > 1 && { pages: all[0]?.page === undefined ? stretches.length : parts.length }),
    };
  }
}
