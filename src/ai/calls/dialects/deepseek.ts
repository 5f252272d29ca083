import type { Dialect, WrittenCall } from '../dialect';
import { readValue } from '../value';

/** Each marker also arrives with plain bars and underscores. */
const marker = (name: string): string[] => [
  `<｜${name.replaceAll(' ', '▁')}｜>`,
  `<|${name.replaceAll(' ', '_')}|>`,
  `<|${name.replaceAll(' ', '▁')}|>`,
];

export const deepseek: Dialect = {
  name: 'deepseek',
  openers: [...marker('tool calls begin'), ...marker('tool call begin')],
  read(cursor, context) {
    const calls: WrittenCall[] = [];
    context.commit();
    cursor.skip(...marker('tool calls begin'));
    while (cursor.space().skip(...marker('tool call begin'))) {
      // V3 writes `function`, the separator and the name; V3.1 the name and the separator.
      const first = cursor.space().name();
      cursor.space().expect(...marker('tool sep'));
      const name = first === 'function' ? cursor.space().name() : first;
      cursor.space().skip('```json', '```');
      calls.push({ name, arguments: readValue(cursor, { closers: ['```', ...marker('tool call end')] }) });
      cursor.space().skip('```');
      cursor.space().skip(...marker('tool call end'));
    }
    if (calls.length === 0) cursor.fail();
    cursor.skip(...marker('tool calls end'));
    return calls;
  },
};
