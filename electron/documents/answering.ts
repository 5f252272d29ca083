/** What a reading tool answers with: a stretch of a document, or its passages that match a query. */
import { markedText, placeName, type Part } from '../../src/shared/document-parts';
import { badInput } from '../../src/shared/errors';
import { msg } from '../../src/shared/i18n';
import { gapsIn, notRead, withoutMarks } from '../../src/shared/reading-marks';
import { count } from '../../src/shared/text';
import type { Source } from '../../src/shared/tools';
import type { Cited } from './folder/chosen-folders';
import { cutAt, type Passage } from './passages';
import type { Selected } from './search/selection';
import { listed, sheetNamed } from './tables/names';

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
function choose(
  all: Part[],
  { page = 0, sheet }: Omit<ReadRequest, 'path'>,
  file: string,
): { parts: Part[]; stretch: number } {
  const parts = sheet && all[0]?.sheet !== undefined ? [sheetNamed(all.map(withName), sheet, file).part] : all;
  // Models fill in 0 for a page that they don't care about.
  if (page === 0) return { parts, stretch: 0 };
  const paged = all[0]?.page !== undefined;
  const pages = paged ? parts.length : stretchesOf(parts).length;
  if (!Number.isInteger(page) || page < 1 || page > pages)
    throw badInput(msg('documents.noSuchPage', { file, page, count: pages }));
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

/** The `note` follows the document's name. */
export async function answerFrom(
  all: Part[],
  source: Source,
  request: Omit<ReadRequest, 'path'> & { note?: string },
  select: (args: [name: string, text: string, query: string, maxChars: number]) => Promise<Selected>,
): Promise<Cited & { pages?: number }> {
  const { file } = source;
  const { parts, stretch } = choose(all, request, file);
  if (!all.some(({ text }) => text.trim())) return { text: `${file} is empty.`, sources: [] };
  const title = all[0]?.page === undefined ? file + (request.note ?? '') : `${file} (${count(all.length, 'page')})`;
  const cite = (passages: Passage[]): Cited['sources'] => passages.map((passage) => ({ ...source, ...passage }));

  const whole = markedText(parts);
  if (request.query?.trim() && stretch === 0 && whole.length > MAX_MATCHING_CHARS) {
    const { text, passages } = await select([file, whole, request.query, MAX_MATCHING_CHARS]);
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
