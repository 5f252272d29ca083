import { describeSource } from '../../shared/citations';
import { isObject } from '../../shared/json';
import { clip, stems, words } from '../../shared/text';
import type { Source } from '../../shared/tools';
import type { Turn } from '../turn';
import { look } from './quiet-calls';

const MAX_QUERY_CHARS = 1000;
const CANDIDATES = 12;
const BY_WORDS_TOO = 3;

/** Short words of an alphabet are mostly the ones that every text has, but a name can be short too. */
const weightOf = (word: string): number => (/^[a-z]{1,2}$/.test(word) ? 0 : /^[a-z]{3}$/.test(word) ? 0.6 : 1);

/** A search always finds something. A model takes what it is shown for relevant, so chance matches are left out. */
export function convincing(passages: Source[], query: string): Source[] {
  const wanted = new Map(words(query).map((word) => [stems(word)[0] ?? word, weightOf(word)]));
  const all = [...wanted.values()].reduce((sum, weight) => sum + weight, 0);
  const held = passages.map(({ file, text }) => new Set(stems(`${file} ${text}`)));
  const filesWith = (stem: string): number =>
    new Set(passages.flatMap(({ path }, at) => (held[at]?.has(stem) ? [path] : []))).size;
  // A word that few files have counts, and so does having much of the query.
  const worthOf = ([stem, weight]: [string, number]): number => weight * (1 / filesWith(stem) + 2 / Math.max(1, all));
  const scores = held.map((own) =>
    [...wanted].filter(([stem]) => own.has(stem)).reduce((sum, shared) => sum + worthOf(shared), 0),
  );
  const least = Math.max(1, Math.max(...scores) * 0.4);
  // Where meaning has been weighed, words alone have to make a stronger case.
  const isWeighed = passages.some(({ byMeaning }) => byMeaning);
  return passages.filter(
    ({ byMeaning }, at) => byMeaning || ((scores[at] ?? 0) >= least && (!isWeighed || at < BY_WORDS_TOO)),
  );
}

/** Best first, chance matches too. */
export async function searchFor(turn: Turn, message: string): Promise<Source[]> {
  const query = message.slice(0, MAX_QUERY_CHARS);
  if (stems(query).length === 0) return [];
  const found = (await look(turn, 'search', { query, limit: CANDIDATES }))?.structuredContent;
  return isObject(found) && Array.isArray(found.sources) ? (found.sources as Source[]) : [];
}

export async function passagesFor(turn: Turn, message: string): Promise<Source[]> {
  return convincing(await searchFor(turn, message), message.slice(0, MAX_QUERY_CHARS));
}

/** The first passages that fit together. */
export function within(passages: Source[], chars: number): Source[] {
  let room = chars;
  return passages.filter(({ text = '' }, at) => (room -= text.length + 30) >= 0 || at === 0);
}

export function quoted(passages: Source[]): string {
  return passages.map((passage) => `[${describeSource(passage)}]\n${passage.text}`).join('\n\n');
}

const LINE_CHARS = 110;

/** For each file, its line that is closest to the query. */
export function bestLines(passages: Source[], query: string): Source[] {
  const wanted = new Set(stems(query));
  const score = (line: string): number =>
    [...new Set(stems(line))].reduce((sum, stem) => sum + (wanted.has(stem) ? stem.length : 0), 0);
  return passages
    .filter(({ path }, at) => passages.findIndex((other) => other.path === path) === at)
    .map((passage) => {
      const lines = (passage.text ?? '').split('\n');
      const { focus = lines.reduce((best, line) => (score(line) > score(best) ? line : best)) } = passage;
      const at = lines.findIndex((line) => line.includes(focus));
      return { ...passage, ...(passage.line && { line: passage.line + at }), text: clip(focus, LINE_CHARS) };
    });
}
