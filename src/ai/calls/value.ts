/**
 * Reads a value in JSON, Python or Gemma spelling, with the slips that models make. A general repair library
 * won't do here: it closes cut-off strings, and can't say where a value ends inside a longer text.
 */
import type { JsonObject } from '../../shared/json';
import { CUT_OFF, Cursor, MALFORMED } from './cursor';
import { decode, decodeLoosely, endsInPath } from './escapes';

/** A value written without quotes, such as `007`. Only the schema can tell its type. */
export class Untyped {
  constructor(readonly text: string) {}
}

/** Also bounds how often nested brackets are read again after a failed attempt. */
const MAX_DEPTH = 32;
const RAW_QUOTES = ['<|"|>', '<escape>'];
const QUOTES: Record<string, string> = { '"""': '"""', "'''": "'''", '"': '"', "'": "'", '“': '”' };
const LITERALS = new Map<string, unknown>([
  ['true', true],
  ['false', false],
  ['null', null],
  ['none', null],
]);

function readString(cursor: Cursor): string | undefined {
  const rawQuote = cursor.skip(...RAW_QUOTES);
  if (rawQuote) {
    const text = cursor.until(rawQuote);
    cursor.expect(rawQuote);
    return text;
  }
  const raw = cursor.sees('r"', "r'") !== undefined;
  if (raw) cursor.at++;
  const closer = QUOTES[cursor.skip(...Object.keys(QUOTES)) ?? ''];
  if (!closer) return undefined;
  const start = cursor.at;
  let loose = raw;
  for (cursor.until(closer, '\\'); cursor.peek() === '\\'; cursor.until(closer, '\\')) {
    const escaped = cursor.peek(1);
    const valid =
      escaped === 'u' ? [2, 3, 4, 5].every((i) => /[0-9a-f]/i.test(cursor.peek(i))) : /["'\\/bfnrt]/.test(escaped);
    loose ||= !valid;
    const mayClose = loose && escaped === closer && /[,})\]]/.test(cursor.peek(2));
    cursor.at += mayClose && endsInPath(cursor.text.slice(start, cursor.at)) ? 1 : 2;
  }
  const text = cursor.text.slice(start, cursor.at);
  cursor.expect(closer);
  if (raw) return text;
  return loose ? decodeLoosely(text) : decode(text);
}

function skipFiller(cursor: Cursor): Cursor {
  for (let comments = 0; comments < 4 && cursor.space().skip('//'); comments++) cursor.run(/[^\n]/);
  return cursor;
}

export interface ValueOptions {
  /** Text that shows the call is over, so that the outermost closing brace may be missing. */
  closers?: string[];
  /** Strings may have lost their quotes, as when a server strips Gemma's quote tokens. */
  bareStrings?: boolean;
}

function readItems(cursor: Cursor, closer: string, readItem: () => void, forgiven: string[] = []): void {
  while (!skipFiller(cursor).skip(closer)) {
    readItem();
    if (skipFiller(cursor).sees(...forgiven)) return;
    if (!cursor.sees(closer)) cursor.expect(',');
  }
}

function readBare(cursor: Cursor, bareStrings: boolean): unknown {
  let word = cursor.run(bareStrings ? /[^,{}[\]]/ : /[\w.+-]/, bareStrings ? 4000 : 200);
  // A comma belongs to an unquoted string unless a key follows it.
  while (bareStrings && word.length < 4000 && cursor.peek() === ',' && cursor.peek(1) === ' ') {
    const ahead = new Cursor(cursor.text, cursor.at + 2, cursor.final);
    if (ahead.run(/\w/) && ahead.peek() === ':') break;
    word += cursor.expect(',') + cursor.run(/[^,{}[\]]/, 4000);
  }
  // The reply may have ended inside the word: 12 could be the start of 125.
  if (cursor.peek() === '') throw CUT_OFF;
  word = word.trim();
  if (LITERALS.has(word.toLowerCase())) return LITERALS.get(word.toLowerCase());
  if (word === '' || (!bareStrings && Number.isNaN(Number(word)))) throw MALFORMED;
  return String(Number(word)) === word ? Number(word) : new Untyped(word);
}

export function readValue(cursor: Cursor, options: ValueOptions = {}, depth = 0): unknown {
  if (depth > MAX_DEPTH) throw MALFORMED;
  const child = (): unknown => readValue(cursor, { bareStrings: options.bareStrings }, depth + 1);
  const opener = cursor.space().skip('{', '[', '(');
  if (opener === '{') {
    const entries: [string, unknown][] = [];
    const readEntry = (): void => {
      const key = readString(cursor) ?? cursor.name();
      cursor.space().expect(':');
      entries.push([key, child()]);
    };
    readItems(cursor, '}', readEntry, options.closers);
    return Object.fromEntries(entries);
  }
  if (opener) {
    const items: unknown[] = [];
    readItems(cursor, opener === '[' ? ']' : ')', () => items.push(child()), options.closers);
    return items;
  }
  return readString(cursor) ?? readBare(cursor, options.bareStrings ?? false);
}

/** Reads `(a, key=b)`. Values without a key are returned apart, for the schema to name. */
export function readArgumentList(cursor: Cursor): { named: JsonObject; positional: unknown[] } {
  const named: [string, unknown][] = [];
  const positional: unknown[] = [];
  cursor.expect('(');
  readItems(cursor, ')', () => {
    const key = cursor.attempt(() => {
      const name = cursor.name();
      cursor.space().expect('=', ':');
      return name;
    });
    if (key) named.push([key, readValue(cursor)]);
    else positional.push(readValue(cursor));
  });
  return { named: Object.fromEntries(named), positional };
}

/** The value that a whole string spells, or undefined. */
export function parseValue(text: string): unknown {
  const cursor = new Cursor(`${text}\n`, 0, true);
  try {
    const value = readValue(cursor);
    return cursor.space().peek() === '' ? value : undefined;
  } catch {
    return undefined;
  }
}
