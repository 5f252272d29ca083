import type { Cursor } from '../cursor';
import type { WrittenCall } from '../dialect';
import { Untyped } from '../value';

/** What follows a bare name inside `<tool_call>`: `<arg_key>` and `<arg_value>` pairs, or nothing. */
export function readGlmPairs(cursor: Cursor, name: string): WrittenCall {
  const entries: [string, Untyped][] = [];
  while (cursor.space().skip('<arg_key>')) {
    const key = cursor.space().name();
    cursor.space().expect('</arg_key>');
    cursor.space().expect('<arg_value>');
    entries.push([key, new Untyped(cursor.until('</arg_value>'))]);
    cursor.expect('</arg_value>');
  }
  if (!cursor.sees('</tool_call>') && (cursor.peek() !== '' || entries.length === 0)) cursor.fail();
  return { name, arguments: Object.fromEntries(entries) };
}
