import { msgOf } from '../../shared/errors';
import type { Msg } from '../../shared/i18n';
import { CUT_OFF, Cursor, MALFORMED } from './cursor';
import type { Dialect, WrittenCall } from './dialect';
import { dialectsFor } from './dialects';
import { INVENTED_RESULT, NOISE, THINKING, THINKING_ENDS } from './markers';
import { areExamples, isMidSentence, mentionsEnding, mentionsOpener, mentionsToken, type Setting } from './mentions';
import { Openers } from './openers';

export type Piece = { type: 'text' | 'thinking'; text: string } | { type: 'rethink' };

/** A call, or the reason why what was meant as one can't be read. */
export type Attempt = { dialect: string } & ({ call: WrittenCall } | { fault: Msg; raw: string });

export interface Vocabulary {
  names: string[];
  knows(name: string): boolean;
}

type Region = { kind: 'prose' } | { kind: 'thinking' | 'code'; ends: Openers } | { kind: 'dropped' };

const MAX_INLINE_CODE = 2000;
const SMALL_BUFFER = 512;
const LOOK_BACK = 600;

/**
 * Splits a streamed reply into text, thinking and calls. The result does not depend on where the chunks break,
 * and text that may be a call is held back until it is known not to be one.
 */
export class ReplyParser {
  private readonly dialects: Dialect[];
  private readonly openers: Openers;
  private buffer = '';
  private region: Region = { kind: 'prose' };
  private pieces: Piece[] = [];
  private attempts: Attempt[] = [];
  private atLineStart = true;
  /** The end of the prose since the last call or thought. */
  private before = '';
  /** Set while the calls so far may be examples, with the text to show if they are. */
  private doubt?: Setting & { withheld: string };
  private readonly examples: WrittenCall[] = [];
  private hasThought = false;
  private openThinking = '';
  private endsInCall = false;
  /** Held text is read again only once it has grown by a quarter, which keeps the whole linear. */
  private retryAt = 0;

  /** Without a vocabulary, tools are off and only thinking is split out. */
  constructor(private readonly vocabulary?: Vocabulary) {
    this.dialects = vocabulary ? dialectsFor(vocabulary.names) : [];
    const markers = [...Object.keys(THINKING), ...THINKING_ENDS, ...INVENTED_RESULT, ...NOISE, '`', '~~~'];
    this.openers = new Openers([...markers, ...this.dialects.flatMap((dialect) => dialect.openers)]);
  }

  push(chunk: string): Piece[] {
    this.buffer += chunk;
    return this.buffer.length < this.retryAt ? [] : this.scan(false);
  }

  /**
   * `cutOff`: the model was stopped by its length limit. `examples` are the well-formed calls that were left in the
   * text, because of the prose around them.
   */
  end(cutOff = false): { pieces: Piece[]; attempts: Attempt[]; examples: WrittenCall[] } {
    const closed =
      /(>|```)\s*$/.test(this.buffer.slice(-200)) && !/(parameter|arg_value)>\s*$/.test(this.buffer.slice(-200));
    const held = this.buffer !== '';
    const pieces = this.scan(true);
    this.settle();
    pieces.push(...this.pieces.splice(0));
    const last = this.attempts.at(-1);
    // A missing closing tag is forgiven only when the model chose to stop.
    if (cutOff && held && !closed && this.endsInCall && last && last.dialect !== 'json' && 'call' in last) {
      this.attempts.splice(-1, 1, { dialect: last.dialect, fault: CUT_OFF.msg, raw: last.call.name });
    }
    if (this.region.kind === 'thinking' && !cutOff) this.attempts.push(...this.callsEndingThinking());
    return { pieces, attempts: this.attempts, examples: this.examples };
  }

  /** Some models go from thinking straight to a call in markup, and never close the thinking. */
  private callsEndingThinking(): Attempt[] {
    const inner = new ReplyParser(this.vocabulary);
    inner.buffer = this.openThinking;
    inner.hasThought = true;
    inner.scan(true, true);
    return inner.endsInCall ? inner.attempts.filter(({ dialect }) => dialect !== 'json') : [];
  }

  private scan(final: boolean, lastCallsOnly = false): Piece[] {
    const cursor = new Cursor(this.buffer, 0, final);
    while (cursor.at < cursor.text.length) {
      const { region } = this;
      if (region.kind === 'dropped') {
        cursor.at = cursor.text.length;
        break;
      }
      const { at, opener } = (region.kind === 'prose' ? this.openers : region.ends).next(cursor.text, cursor.at, final);
      this.emit(cursor, at);
      if (lastCallsOnly && !this.endsInCall) this.forgetCalls();
      if (opener === undefined) break;
      try {
        if (region.kind === 'prose') this.open(cursor, opener);
        else this.close(cursor, opener);
      } catch (error) {
        if (error !== CUT_OFF) throw error;
        cursor.at = at;
        break;
      }
    }
    this.buffer = this.buffer.slice(cursor.at);
    this.retryAt = this.buffer.length < SMALL_BUFFER ? 0 : this.buffer.length * 1.25;
    return this.pieces.splice(0);
  }

  private emit(cursor: Cursor, end: number): void {
    const text = cursor.text.slice(cursor.at, end);
    cursor.at = end;
    if (text === '') return;
    const lastLine = text.slice(text.lastIndexOf('\n') + 1);
    this.atLineStart = (this.atLineStart || lastLine !== text) && lastLine.trim() === '';
    if (text.trim() !== '') this.endsInCall = false;
    if (this.region.kind === 'thinking') {
      this.openThinking += text;
      this.pieces.push({ type: 'thinking', text });
      return;
    }
    this.before = (this.before + text).slice(-LOOK_BACK);
    if (this.doubt) {
      this.doubt.withheld += text;
      this.doubt.gaps.push(this.doubt.gaps.pop() + text);
    } else if (this.attempts.length === 0) {
      // What follows a call was written without its result, so it is not shown.
      this.pieces.push({ type: 'text', text });
    }
  }

  private forgetCalls(): void {
    this.attempts = [];
    this.doubt = undefined;
  }

  /** Decides about the calls in doubt, once the prose after them is known. */
  private settle(): void {
    const { doubt } = this;
    this.doubt = undefined;
    if (!doubt || !areExamples(doubt)) return;
    for (const attempt of this.attempts.splice(0))
      if ('call' in attempt && this.vocabulary?.knows(attempt.call.name)) this.examples.push(attempt.call);
    this.pieces.push({ type: 'text', text: doubt.withheld });
  }

  private close(cursor: Cursor, ending: string): void {
    if (this.region.kind === 'code') this.emit(cursor, cursor.at + ending.length);
    else {
      cursor.at += ending.length;
      if (ending === '<|start|>') cursor.skip('assistant');
      this.atLineStart = true;
      this.before = '';
    }
    this.openThinking = '';
    this.region = { kind: 'prose' };
  }

  private open(cursor: Cursor, opener: string): void {
    const thinkingEnds = THINKING[opener];
    if (this.isMentioned(cursor, opener)) this.emit(cursor, cursor.at + opener.length);
    else if (thinkingEnds || NOISE.includes(opener) || THINKING_ENDS.includes(opener)) {
      cursor.at += opener.length;
      if (thinkingEnds) this.region = { kind: 'thinking', ends: new Openers(thinkingEnds) };
      else if (NOISE.includes(opener)) return;
      else if (!this.hasThought) {
        this.pieces.push({ type: 'rethink' });
        this.forgetCalls();
      }
      this.hasThought = this.atLineStart = true;
      this.before = '';
    } else if (INVENTED_RESULT.includes(opener) && this.attempts.length > 0) {
      // Only a call that was meant gets a result.
      this.doubt = undefined;
      this.region = { kind: 'dropped' };
      this.endsInCall = false;
    } else if (!this.readCalls(cursor)) {
      if (opener.startsWith('`') || opener === '~~~') this.readCode(cursor);
      else this.emit(cursor, cursor.at + 1);
    }
  }

  /** Whether a marker is a word of the answer. */
  private isMentioned(cursor: Cursor, marker: string): boolean {
    const { before } = this;
    if (this.attempts.length > 0 && !this.doubt) return false;
    if (marker in THINKING) return mentionsOpener(before, cursor, marker);
    if (THINKING_ENDS.includes(marker)) return mentionsEnding(before, cursor, marker);
    if (NOISE.includes(marker)) return mentionsToken(before, cursor, marker);
    return INVENTED_RESULT.includes(marker) && /^[<[]/.test(marker) && isMidSentence(before);
  }

  private keep(dialect: Dialect, calls: WrittenCall[], written: string): void {
    const { before } = this;
    if (!dialect.plain && !isMidSentence(before)) this.settle();
    else if (this.attempts.length === 0) this.doubt ??= { before, gaps: [], marked: !dialect.plain, withheld: '' };
    if (this.doubt) {
      this.doubt.withheld += written;
      this.doubt.gaps.push('');
    }
    this.attempts.push(...calls.map((call) => ({ dialect: dialect.name, call })));
    this.before = '';
  }

  /** Whether what failed as a call is a marker named in a sentence, or an outline with dots for its values. */
  private isSketch(dialect: Dialect, raw: string): boolean {
    if (dialect.plain) return this.before.trim() !== '' && /(?:[{[(,:=]\s*)(?:\.{3}|…)\s*[^]?$/.test(raw);
    const namesTool = raw.match(/[\w.-]+/g)?.some((word) => this.vocabulary?.knows(word));
    return isMidSentence(this.before) && !namesTool && !raw.includes('{');
  }

  private readCalls(cursor: Cursor): boolean {
    const start = cursor.at;
    for (const dialect of this.dialects) {
      if (!cursor.sees(...dialect.openers)) continue;
      let committed = false;
      const knows = (name: string): boolean => this.vocabulary?.knows(name) ?? false;
      try {
        const calls = dialect.read(cursor, { knows, atLineStart: this.atLineStart, commit: () => (committed = true) });
        this.keep(dialect, calls, cursor.text.slice(start, cursor.at));
        return (this.endsInCall = this.atLineStart = true);
      } catch (error) {
        if (error !== MALFORMED && (error !== CUT_OFF || !cursor.final)) throw error;
        const raw = cursor.text.slice(start, Math.min(cursor.at + 1, start + 300));
        if (!committed || this.isSketch(dialect, raw)) {
          cursor.at = start;
          continue;
        }
        if (dialect.plain) this.doubt = undefined;
        else this.settle();
        this.attempts.push({ dialect: dialect.name, fault: msgOf(error), raw });
        // There is no telling where a broken call ends, and a call quoted inside it must not run.
        this.region = { kind: 'dropped' };
        return (this.endsInCall = true);
      }
    }
    return false;
  }

  /** Passes over a code fence or an inline code span, in which nothing is a call. */
  private readCode(cursor: Cursor): void {
    const ahead = new Cursor(cursor.text, cursor.at, cursor.final);
    const ticks = ahead.run(cursor.peek() === '`' ? /`/ : /~/);
    const opened = ahead.at;
    let end: number | undefined;
    while (end === undefined && ahead.at - opened < MAX_INLINE_CODE && !['', '\n'].includes(ahead.peek())) {
      const run = ahead.run(/`/);
      if (run === ticks) end = ahead.at;
      if (run === '') ahead.at++;
    }
    this.emit(cursor, end ?? opened);
    if (end === undefined && ticks.length >= 3)
      this.region = {
        kind: 'code',
        ends: new Openers(['', ' ', '  ', '   ', '    '].map((indent) => `\n${indent}${ticks}`)),
      };
  }
}
