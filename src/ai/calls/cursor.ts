import { CodedError } from '../../shared/errors';

import { msg } from '../../shared/i18n';

/** Thrown when the text ends before the reader can tell what it holds. */
export const CUT_OFF = new CodedError(msg('tools.replyEndedMiddleCall'));
/** Thrown when the text is not what the reader expects. */
export const MALFORMED = new CodedError(msg('tools.callNotWellFormed'));

/** A position in a reply that may still be arriving. Looking past its end throws, so no decision rests on a chunk boundary. */
export class Cursor {
  constructor(
    readonly text: string,
    public at: number,
    /** No more text will come. */
    readonly final: boolean,
  ) {}

  /** The next character, or '' at the end of a finished reply. */
  peek(offset = 0): string {
    const char = this.text.charAt(this.at + offset);
    if (char === '' && !this.final) throw CUT_OFF;
    return char;
  }

  sees(...options: string[]): string | undefined {
    for (const option of options) {
      if (this.text.startsWith(option, this.at)) return option;
      const left = this.text.length - this.at;
      if (!this.final && left < option.length && option.startsWith(this.text.slice(this.at))) throw CUT_OFF;
    }
    return undefined;
  }

  /** Moves past the first option that is next. */
  skip(...options: string[]): string | undefined {
    const found = this.sees(...options);
    this.at += found?.length ?? 0;
    return found;
  }

  expect(...options: string[]): string {
    return this.skip(...options) ?? this.fail();
  }

  fail(): never {
    throw this.peek() === '' ? CUT_OFF : MALFORMED;
  }

  /** Reads while characters match, up to a limit that keeps a failed attempt cheap. */
  run(pattern: RegExp, limit = 200): string {
    const start = this.at;
    while (this.at - start < limit && pattern.test(this.peek())) this.at++;
    return this.text.slice(start, this.at);
  }

  space(): this {
    this.run(/\s/, 2000);
    return this;
  }

  name(): string {
    return this.run(/[\w.\-/]/) || this.fail();
  }

  /** Reads up to the nearest of the endings, and leaves the cursor on it. */
  until(...endings: string[]): string {
    const start = this.at;
    const firsts = new Set(endings.map((ending) => ending[0]));
    for (; this.at < this.text.length; this.at++) {
      if (firsts.has(this.text[this.at]) && this.sees(...endings)) return this.text.slice(start, this.at);
    }
    throw CUT_OFF;
  }

  /** Runs a reader, and rewinds if the text is something else. */
  attempt<T>(read: () => T): T | undefined {
    const start = this.at;
    try {
      return read();
    } catch (error) {
      if (error !== MALFORMED) throw error;
      this.at = start;
      return undefined;
    }
  }
}
