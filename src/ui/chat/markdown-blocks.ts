import { Lexer } from 'marked';

export interface Blocks {
  /** Blocks that more text can no longer change. */
  settled: string[];
  tail: string;
}

/** Splits growing Markdown into blocks, reading only what came after the settled ones. */
export function splitBlocks(text: string, earlier: string[] = []): Blocks {
  const known = earlier.join('');
  const settled = text.startsWith(known) ? [...earlier] : [];
  let rest = text.slice(settled.length > 0 ? known.length : 0);
  const tokens = Lexer.lex(rest);
  // A list or a table can still take in the block that seems to follow it.
  const open = tokens.filter(({ type }) => type !== 'space').at(-2);
  for (const { raw } of tokens.slice(0, open ? tokens.indexOf(open) : 0)) {
    if (!rest.startsWith(raw)) break;
    settled.push(raw);
    rest = rest.slice(raw.length);
  }
  return { settled, tail: rest };
}
