/** How text becomes the index's terms, and how a query is found in it. Changing the terms needs a migration. */
import type { SearchHit } from '../../src/shared/chat';

/** The index holds every shorter prefix of a term, so that no prefix has to be expanded while searching. */
const TERM_CHARS = 16;
const MAX_QUERY_CHARS = 1000;
const MAX_QUERY_TERMS = 32;
const BEFORE_CHARS = 40;
const AFTER_CHARS = 120;

const LETTER = String.raw`[\p{L}\p{M}\p{N}]`;
/** Scripts that put no space between words, or in Korean before an ending. */
const UNSPACED = String.raw`[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Hang}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmr}\p{sc=Mymr}]`;
const RUNS = new RegExp(`([${LETTER}&&${UNSPACED}]+)|[${LETTER}--${UNSPACED}]+`, 'gv');
/** Accents, Hebrew and Arabic vowel points, and what can't be seen. Other marks, as in Hindi or が, are spelling. */
const IGNORED = /(?=\p{M})[\u0300-\u036f\u0591-\u05c7\u064b-\u065f]|\p{Variation_Selector}|\u00ad/gu;
const PLAIN: Record<string, string> = { ß: 'ss', æ: 'ae', œ: 'oe', ø: 'o', ł: 'l', đ: 'd', ı: 'i', ς: 'σ' };
const UNPLAIN = new RegExp(`[${Object.keys(PLAIN).join('')}]`, 'g');
/** A stretch of text, then one character, each with whatever joins on to its end. */
const STRIDES = [256, 1].map((size) => new RegExp(`[^]{1,${size}}[\\p{M}\\u1160-\\u11ff\\uff9e\\uff9f]*`, 'uy'));

function searchable(text: string): string {
  const bare = text.normalize('NFKD').toLowerCase().replace(IGNORED, '');
  return bare.normalize('NFC').replace(UNPLAIN, (letter) => PLAIN[letter] ?? letter);
}

const cut = (word: string): string => (word.length <= TERM_CHARS ? word : [...word].slice(0, TERM_CHARS).join(''));

/** Each character with the next one. The last stands alone. */
const pairs = (run: string): string[] => [...run].map((character, index, all) => character + (all[index + 1] ?? ''));

export function termsOf(text: string): string {
  const terms = new Set<string>();
  for (const [run, unspaced] of searchable(text).matchAll(RUNS))
    for (const term of unspaced ? pairs(run) : [cut(run)]) terms.add(term);
  return [...terms].join(' ');
}

interface Word {
  text: string;
  /** Which part of a run of letters it has to be. */
  fits: 'whole' | 'start' | 'anywhere';
}

export interface Query {
  words: Word[];
  phrase: string;
  /** For FTS5. It finds all that `snippetOf` accepts, and rarely more. */
  match: string;
}

function lookUps({ text, fits }: Word): string[] {
  const { length } = [...text];
  if (fits === 'anywhere' && length > 1)
    return pairs(text)
      .slice(0, -1)
      .map((pair) => `"${pair}"`);
  return [fits === 'whole' || length >= TERM_CHARS ? `"${cut(text)}"` : `"${text}"*`];
}

/** Only letters and digits are kept, so nothing in a query is syntax. Undefined if there are none. */
export function parseQuery(query: string): Query | undefined {
  const phrase = searchable(query.slice(0, MAX_QUERY_CHARS)).trim();
  const words = [...phrase.matchAll(RUNS)].map(([text, unspaced], index, all): Word => ({
    text,
    fits: unspaced ? 'anywhere' : index === all.length - 1 ? 'start' : 'whole',
  }));
  const match = [...new Set(words.flatMap(lookUps))].slice(0, MAX_QUERY_TERMS).join(' ');
  return match ? { words, phrase, match } : undefined;
}

const IN_WORD = new RegExp(`(?<=[${LETTER}--${UNSPACED}])[${LETTER}--${UNSPACED}]`, 'vy');

function find(folded: string, { text, fits }: Word): number {
  const isEdge = (index: number): boolean => ((IN_WORD.lastIndex = index), !IN_WORD.test(folded));
  let at = folded.indexOf(text);
  while (at >= 0 && !(isEdge(at) && (fits !== 'whole' || isEdge(at + text.length)))) at = folded.indexOf(text, at + 1);
  return at;
}

/** Where an offset in the searchable form of `text` lies in the text itself. */
function originalOffset(text: string, offset: number): number {
  let index = 0;
  for (const stride of STRIDES) {
    stride.lastIndex = index;
    for (let piece; (piece = stride.exec(text)?.[0]); index += piece.length) {
      const { length } = searchable(piece);
      if (length > offset) break;
      offset -= length;
    }
  }
  return index;
}

/** The whole query if it stands there as typed, or else its first word. Undefined unless the text has every word. */
export function snippetOf(text: string, { words, phrase }: Query): SearchHit['snippet'] | undefined {
  const folded = searchable(text);
  if (words.some((word) => find(folded, word) < 0)) return undefined;
  const asTyped: Word = { text: phrase, fits: 'start' };
  const shown = find(folded, asTyped) >= 0 ? asTyped : (words[0] ?? asTyped);
  const at = find(folded, shown);
  const start = originalOffset(text, at);
  // The end is rounded up, since one character can stand for several: "ß", "ﬁ".
  const last = originalOffset(text, at + shown.text.length - 1);
  const end = last + (text.slice(last, last + 32).match(new RegExp(STRIDES[1] as RegExp))?.[0].length ?? 0);
  const tidy = (from: number, to: number): string =>
    text
      .slice(Math.max(0, from), to)
      .replace(/^\p{Cs}|\p{Cs}$/gu, '')
      .replace(/\s+/g, ' ');
  return [
    (start > BEFORE_CHARS ? '…' : '') + tidy(start - BEFORE_CHARS, start),
    tidy(start, end),
    tidy(end, end + AFTER_CHARS) + (end + AFTER_CHARS < text.length ? '…' : ''),
  ];
}
