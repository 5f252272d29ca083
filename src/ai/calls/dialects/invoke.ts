import type { Cursor } from '../cursor';
import type { Dialect, WrittenCall } from '../dialect';
import { tagValue } from './qwen-xml';

const PREFIXES = ['｜DSML｜', '|DSML|', ''];
const tags = (before: string, ...names: string[]): string[] =>
  PREFIXES.flatMap((prefix) => names.map((name) => `${before}${prefix}${name}`));
const WRAPPERS = ['function_calls>', 'tool_calls>'];

function readNameAttribute(cursor: Cursor): string {
  cursor.expect('"', "'");
  const name = cursor.name();
  cursor.run(/[^>]/);
  cursor.expect('>');
  return name;
}

/** DeepSeek's DSML, and the same `<invoke name="…">` tags without its prefix. */
export const invoke: Dialect = {
  name: 'invoke',
  openers: tags('<', ...WRAPPERS, 'invoke name='),
  read(cursor, context) {
    const calls: WrittenCall[] = [];
    cursor.skip(...tags('<', ...WRAPPERS));
    while (cursor.space().skip(...tags('<', 'invoke name='))) {
      context.commit();
      const name = readNameAttribute(cursor);
      const entries: [string, unknown][] = [];
      while (cursor.space().skip(...tags('<', 'parameter name='))) {
        entries.push([readNameAttribute(cursor), tagValue(cursor.until(...tags('</', 'parameter>')))]);
        cursor.expect(...tags('</', 'parameter>'));
      }
      if (!cursor.skip(...tags('</', 'invoke>', ...WRAPPERS)) && cursor.peek() !== '') cursor.fail();
      calls.push({ name, arguments: Object.fromEntries(entries) });
    }
    if (calls.length === 0) cursor.fail();
    cursor.skip(...tags('</', ...WRAPPERS));
    return calls;
  },
};
