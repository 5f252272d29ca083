import type { Cursor } from '../cursor';
import type { Dialect, ReadContext, WrittenCall } from '../dialect';
import { readValue, Untyped } from '../value';

/** The line break after an opening tag and the one before a closing tag are layout, not value. */
export function tagValue(text: string): Untyped {
  return new Untyped(text.replace(/^\r?\n/, '').replace(/\r?\n$/, ''));
}

function readParameter(cursor: Cursor): [string, Untyped] {
  const key = cursor.name();
  cursor.expect('>');
  const start = cursor.at;
  // A closing tag ends the value only where the call's next tag follows it; otherwise it is part of the value.
  for (;;) {
    cursor.until('</parameter>', '\n<parameter=', '</function>');
    const end = cursor.at;
    const closed = cursor.skip('</parameter>');
    if (!closed && cursor.sees('\n')) return [key, new Untyped(cursor.text.slice(start, end).replace(/^\r?\n/, ''))];
    if (!closed) cursor.skip('</function>');
    const next = closed
      ? ['<parameter=', '</function>', '</tool_call>']
      : ['</tool_call>', '<function=', '<tool_call>'];
    if (cursor.space().sees(...next) || cursor.peek() === '') {
      if (!closed) cursor.at = end;
      return [key, tagValue(cursor.text.slice(start, end))];
    }
  }
}

/** Reads `<function=name>` with `<parameter=key>` tags (Qwen) or one JSON object (Llama) inside. */
export function readFunctionTag(cursor: Cursor, context: ReadContext): WrittenCall {
  cursor.expect('<function=');
  const name = cursor.name();
  cursor.expect('>');
  context.commit();
  if (cursor.space().sees('{')) {
    const values = readValue(cursor, { closers: ['</function>'] });
    cursor.space().skip('</function>');
    return { name, arguments: values };
  }
  const entries: [string, Untyped][] = [];
  while (cursor.space().skip('<parameter=')) entries.push(readParameter(cursor));
  if (!cursor.skip('</function>') && !cursor.sees('</tool_call>') && (cursor.peek() !== '' || entries.length === 0)) {
    cursor.fail();
  }
  return { name, arguments: Object.fromEntries(entries) };
}

export const qwenXml: Dialect = {
  name: 'function-tag',
  openers: ['<function='],
  read: (cursor, context) => [readFunctionTag(cursor, context)],
};
