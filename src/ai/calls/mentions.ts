/**
 * Tells markup that a reply uses from markup that it only talks about. Only layout and punctuation count, so it works
 * the same in any language. `before` is always the prose that leads up to the markup.
 */
import type { Cursor } from './cursor';
import { THINKING } from './markers';

/** With this much prose on both sides, a call is a figure in an explanation and not a step that was announced. */
const EXPLANATION_CHARS = 120;
const MAX_ASIDE_CHARS = 60;

const SENTENCE_END = /[\p{Sentence_Terminal}…\p{Extended_Pictographic}]\uFE0F?[\s*_"'”’)]*$/u;
const COLON_END = /[:：][\s*_]*$/;
const GOES_ON = /^(?:[,;:)，、]|[.?!。](?!\w)| \p{Ll})/u;
const DATA_START = /^\s*(?:\{|\[\s*[{"\d]|```)/;

const lineOf = (before: string): string => before.slice(before.lastIndexOf('\n') + 1);
const hasWords = (text: string): boolean => /\p{L}/u.test(text);
const next = (cursor: Cursor, offset: number): string => cursor.peek(offset) + cursor.peek(offset + 1);

/** The line has begun a sentence, and has neither ended it nor come to a colon. */
export function isMidSentence(before: string): boolean {
  const line = lineOf(before);
  return line.trim() !== '' && !SENTENCE_END.test(line) && !COLON_END.test(line);
}

/** What comes next stands where a word of the sentence would, perhaps in quotes or brackets. */
function isWordPlace(before: string): boolean {
  const line = lineOf(before);
  return (
    /(?:^|\s)["'“‘«([*_]+$|[「（]$/.test(line) || (/\s$/.test(line) && !SENTENCE_END.test(line) && /\S/.test(line))
  );
}

/** In these three, the cursor is on the marker. */
export function mentionsOpener(before: string, cursor: Cursor, marker: string): boolean {
  const isLedInto = isMidSentence(before) || isWordPlace(before) || COLON_END.test(before);
  return isLedInto || GOES_ON.test(next(cursor, marker.length));
}

export function mentionsEnding(before: string, cursor: Cursor, marker: string): boolean {
  const opener = Object.keys(THINKING).find((key) => THINKING[key]?.includes(marker));
  const opened = opener ? before.lastIndexOf(opener) : -1;
  // It closes an opener that was shown on this line, or at the head of a block.
  const closesShown =
    opened > Math.max(0, before.lastIndexOf(marker)) && (before[opened - 1] === '\n' || !before.includes('\n', opened));
  if (closesShown || isWordPlace(before) || COLON_END.test(before)) return true;
  const after = next(cursor, marker.length);
  // Scripts without case, such as Chinese, may put no space around a word.
  return GOES_ON.test(after) || (/\p{Lo}$/u.test(before) && /^\p{Lo}/u.test(after));
}

/** A token that leaks ends a line or runs into the next token. */
export function mentionsToken(before: string, cursor: Cursor, marker: string): boolean {
  return isWordPlace(before) && !['', '\n', '<'].includes(cursor.peek(marker.length));
}

/** Calls that may be examples, with the prose around them. */
export interface Setting {
  before: string;
  /** What follows each call, up to the next. */
  gaps: string[];
  /** The first is in a model's own call markup, and not plain JSON or Python. */
  marked: boolean;
}

/** Whether the calls are shown to the reader. They stand or fall together, so that a plan never loses its first step. */
export function areExamples({ before, gaps, marked }: Setting): boolean {
  const last = gaps.at(-1) ?? '';
  const first = gaps.find(hasWords) ?? last;
  if (gaps.some((gap) => DATA_START.test(gap))) return false;
  if (isMidSentence(before) && GOES_ON.test(last) && /[\p{L}.?。]/u.test(last)) return true;
  if (marked) return false;
  if (!hasWords(before)) return hasWords(last) && GOES_ON.test(last);
  if (SENTENCE_END.test(before)) return Math.min(before.trim().length, last.trim().length) >= EXPLANATION_CHARS;
  if (hasWords(first) && (GOES_ON.test(first) || /^\s*\p{Ll}/u.test(first))) return true;
  // One line that announces a call, makes it and asks for patience.
  const isAside = COLON_END.test(lineOf(before)) && last.length <= MAX_ASIDE_CHARS && !last.trimEnd().includes('\n');
  return hasWords(last) && !isAside;
}
