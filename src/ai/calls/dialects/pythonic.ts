import { MALFORMED, type Cursor } from '../cursor';
import type { Dialect, ReadContext, WrittenCall } from '../dialect';
import { readArgumentList } from '../value';

function readCall(cursor: Cursor, accept: (name: string) => void): WrittenCall {
  const printed = cursor.space().skip('print(');
  const name = cursor.name();
  if (!cursor.sees('(')) cursor.fail();
  accept(name);
  const { named, positional } = readArgumentList(cursor);
  if (printed) cursor.space().expect(')');
  return { name, arguments: named, positional };
}

/** Reads `name(key=value)` or a bracketed list of them. `accept` sees each name before its arguments are read. */
export function readPythonCalls(cursor: Cursor, accept: (name: string) => void): WrittenCall[] {
  if (!cursor.space().skip('[')) return [readCall(cursor, accept)];
  const calls: WrittenCall[] = [];
  do {
    calls.push(readCall(cursor, accept));
    if (!cursor.space().sees(']')) cursor.expect(',');
  } while (!cursor.space().skip(']'));
  return calls;
}

/** Outside call markup, a name must be known, and only `key=` shows for certain that a call was meant. */
function acceptKnown(cursor: Cursor, context: ReadContext): (name: string) => void {
  let first = true;
  return (name) => {
    if (first && !context.knows(name)) throw MALFORMED;
    first = false;
    const start = cursor.at++;
    if (cursor.space().run(/\w/) && cursor.skip('=') && context.atLineStart) context.commit();
    cursor.at = start;
  };
}

/** Llama 3.2 and LFM2 without its markers: `[name(key=value), …]`. */
export const pythonic: Dialect = {
  name: 'pythonic',
  openers: ['['],
  plain: true,
  read(cursor, context) {
    const calls = readPythonCalls(cursor, acceptKnown(cursor, context));
    // A Markdown link whose text looks like a call.
    if (cursor.sees('(')) throw MALFORMED;
    return calls;
  },
};
