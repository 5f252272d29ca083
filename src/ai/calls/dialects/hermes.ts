import type { Cursor } from '../cursor';
import type { Dialect, ReadContext, WrittenCall } from '../dialect';
import { readValue } from '../value';
import { readGlmPairs } from './glm';
import { readMarkedJson } from './json';
import { readPythonCalls } from './pythonic';
import { readFunctionTag } from './qwen-xml';

/** A marker says that a call follows, not how it is written. This reads any of the forms found inside one. */
export function readMarkedBody(cursor: Cursor, context: ReadContext, closers: string[]): WrittenCall[] {
  if (cursor.space().skip('```')) {
    cursor.run(/\w/);
    const calls = readMarkedBody(cursor, context, ['```', ...closers]);
    cursor.space().skip('```');
    return calls;
  }
  if (cursor.sees('<function=')) {
    const calls: WrittenCall[] = [];
    while (cursor.space().sees('<function=')) calls.push(readFunctionTag(cursor, context));
    return calls;
  }
  const python = cursor.attempt(() => readPythonCalls(cursor, context.commit));
  if (python) return python;
  if (cursor.sees('{', '[')) return readMarkedJson(cursor, context, closers);
  const name = cursor.name();
  if (!cursor.space().sees('{', '<arg_key>', ...closers)) cursor.fail();
  context.commit();
  return [cursor.sees('{') ? { name, arguments: readValue(cursor, { closers }) } : readGlmPairs(cursor, name)];
}

/** A dialect that is a marker, a body in any form, and perhaps a closing marker. */
export function markedDialect(name: string, markers: Record<string, string[]>): Dialect {
  return {
    name,
    openers: Object.keys(markers),
    read(cursor, context) {
      const closers = markers[cursor.expect(...Object.keys(markers))] ?? [];
      // A reply that ends on or just after a marker of its own line was cut off; in a sentence, it only mentions it.
      if (context.atLineStart && /^\s*[\w[]*$/.test(cursor.text.slice(cursor.at, cursor.at + 100)) && cursor.final) {
        context.commit();
      }
      const calls = readMarkedBody(cursor, context, closers);
      cursor.space().skip(...closers);
      return calls;
    },
  };
}

const TAGS = ['tool_call', 'tool_calls', 'tools', 'function_call', 'toolcall', 'TOOLCALL', 'tool_use'];

export const hermes = markedDialect('hermes', Object.fromEntries(TAGS.map((tag) => [`<${tag}>`, [`</${tag}>`]])));
