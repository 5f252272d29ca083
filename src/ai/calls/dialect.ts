import type { Cursor } from './cursor';

/** A call as the model wrote it, before its name and arguments are checked. */
export interface WrittenCall {
  name: string;
  server?: string;
  arguments: unknown;
  positional?: unknown[];
}

export interface ReadContext {
  /** Whether a name is one of the tools. */
  knows(name: string): boolean;
  /** Only spaces stand between the opener and the start of its line. */
  atLineStart: boolean;
  /**
   * Says that the text is certainly meant as a call. From then on a fault is reported to the model;
   * before, it only means that the text is prose.
   */
  commit(): void;
}

/** One way of writing calls. */
export interface Dialect {
  name: string;
  openers: string[];
  /** It has no markup of its own, so an answer may show the same text as an example. */
  plain?: boolean;
  /** Reads from the start of an opener. Throws `MALFORMED` or `CUT_OFF` as the cursor does. */
  read(cursor: Cursor, context: ReadContext): WrittenCall[];
}
