/** Lays a phrase over a whole message. */
import { choicesIn, GROUP, SLOT, type Shortcut } from '../../shared/shortcuts';
import { keyOf, spell, type Token } from './tokens';
import { ARTICLES } from './wording';

interface Slot {
  name: string;
  /** Absent when it takes any text. */
  choices?: string[];
  /** What stands between it and the phrase's words. */
  before: string;
  after: string;
}
/** A list has the keys of the fixed words that may stand there. */
type Piece = string[] | Slot;

/** One way in which a phrase covers a message. */
export interface Reading {
  /** As typed, less the punctuation around it. It may be empty. */
  slots: Map<string, string>;
  /** How many of the message's words the phrase spells out, and how many more its word lists do. */
  fixed: number;
  listed: number;
  /** The phrase covers the message in too many ways to look at. */
  crowded?: boolean;
}

const MAX_READINGS = 16;
const MAX_KNOWN = 20_000;
const EDGE = /^[^\p{L}\p{N}]*/u;
/** What joins the parts of one name, as in "how-to.txt". */
const JOINER = /^[-_@./\\'’]+$/;

/** Every message is tried against every phrase, and most of that time would go to reading the phrases. */
const known = new Map<string, string[][]>();

function fixedPieces(text: string): string[][] {
  if (known.size > MAX_KNOWN) known.clear();
  const pieces =
    known.get(text) ??
    text
      .split(GROUP)
      .map((part, at) => (at % 2 === 0 ? [part] : choicesIn(part)).map(keyOf))
      .filter((keys) => keys.some(Boolean));
  known.set(text, pieces);
  return pieces;
}

function piecesOf(phrase: string, { slots = {} }: Shortcut): Piece[] {
  return phrase.split(SLOT).flatMap((text, at, all): Piece[] => {
    if (at % 2 === 0) return fixedPieces(text);
    const { words = [], values = {} } = slots[text] ?? {};
    const choices = words.length > 0 ? [...words, ...Object.keys(values)].map(keyOf).filter(Boolean) : undefined;
    const beside = (index: number): string => (all[index] ?? '').replace(GROUP, 'word');
    const before = /[^\p{L}\p{N}\p{M}]*$/u.exec(beside(at - 1))?.[0] ?? '';
    return [{ name: text, choices, before, after: EDGE.exec(beside(at + 1))?.[0] ?? '' }];
  });
}

/** Where a piece that takes only certain words can end. */
function endsOf(choices: string[], tokens: Token[], from: number, mayHaveArticle: boolean): number[] {
  const starts = mayHaveArticle && ARTICLES.has(tokens[from]?.key ?? '') ? [from, from + 1] : [from];
  return [...new Set(starts.flatMap((start) => choices.map((key) => spell(tokens, start, key))))].filter(
    (end) => end >= 0,
  );
}

function trim(typed: string, { before, after }: Slot): string {
  let text = typed.replace(/^(?:[.!?)\]}]+\s|[\s:,;¿¡…：、，])+/u, '');
  let end = text.length;
  while (end > 0 && /[\s?!.,;:…。？！，、]/u.test(text.charAt(end - 1))) end--;
  text = text.slice(0, end);
  // Marks that the phrase itself has there, as in "order #{id}", are not part of the value.
  const [opening, closing] = [before.replace(/^.*\s/s, ''), after.replace(/\s.*$/s, '')];
  if (opening && text.startsWith(opening)) text = text.slice(opening.length);
  if (closing && text.replace(/’$/, "'").endsWith(closing)) text = text.slice(0, -closing.length);
  return text.trim();
}

/**
 * An open slot has all that lies between its neighbours, so that "-5", "C++" and "%" arrive whole. Undefined when it
 * would cut a name in two.
 */
function textOf(slot: Slot, message: string, tokens: Token[], from: number, to: number): string | undefined {
  if (slot.choices) return message.slice(tokens[from]?.start, tokens[to - 1]?.end);
  const joins = (at: number, gap: string): boolean =>
    /^\s+$/.test(gap) &&
    at > 0 &&
    at < tokens.length &&
    JOINER.test(message.slice(tokens[at - 1]?.end, tokens[at]?.start));
  if (joins(from, slot.before) || joins(to, slot.after)) return undefined;
  return trim(message.slice(tokens[from - 1]?.end ?? 0, tokens[to]?.start), slot);
}

/**
 * The readings, up to one more than `MAX_READINGS`. A table, filled from the end, says from which words the rest of the
 * phrase can still match, so nothing is tried that fails later and the time is linear in the message.
 */
export function readingsOf(phrase: string, rule: Shortcut, message: string, tokens: Token[]): Reading[] {
  const pieces = piecesOf(phrase, rule);
  const places = Array.from({ length: tokens.length + 1 }, (_, at) => at);
  const closedEnds = (piece: Piece, from: number): number[] | undefined =>
    Array.isArray(piece)
      ? endsOf(piece, tokens, from, false)
      : piece.choices && endsOf(piece.choices, tokens, from, true);
  let reached = [0];
  for (const piece of pieces) {
    if (!Array.isArray(piece)) break;
    reached = [...new Set(reached.flatMap((from) => endsOf(piece, tokens, from, false)))];
  }
  if (reached.length === 0) return [];

  const viable = [places.map((at) => at === tokens.length)];
  for (const piece of pieces.toReversed()) {
    const rest = viable[0] ?? [];
    const last = rest.lastIndexOf(true);
    viable.unshift(places.map((at) => closedEnds(piece, at)?.some((end) => rest[end]) ?? at <= last));
  }

  const readings: Reading[] = [];
  let tried = 0;
  const follow = (index: number, from: number, reading: Reading, isWhole: boolean): void => {
    const piece = pieces[index];
    if (piece === undefined) {
      if (++tried > MAX_READINGS || isWhole) readings.push(reading);
      return;
    }
    for (const to of closedEnds(piece, from) ?? places.slice(from)) {
      if (tried > MAX_READINGS) return;
      if (!viable[index + 1]?.[to]) continue;
      if (Array.isArray(piece)) follow(index + 1, to, { ...reading, fixed: reading.fixed + to - from }, isWhole);
      else {
        const text = textOf(piece, message, tokens, from, to);
        const slots = new Map(reading.slots).set(piece.name, text ?? '');
        const listed = reading.listed + (piece.choices ? to - from : 0);
        follow(index + 1, to, { ...reading, slots, listed }, isWhole && text !== undefined);
      }
    }
  };
  if (tokens.length > 0 && viable[0]?.[0]) follow(0, 0, { slots: new Map(), fixed: 0, listed: 0 }, true);
  return tried > MAX_READINGS ? readings.map((reading) => ({ ...reading, crowded: true })) : readings;
}
