import type { Dialect } from '../dialect';
import { readValue } from '../value';
import { readMarkedJson } from './json';

/** `[TOOL_CALLS][{…}]`, and the newer `[TOOL_CALLS]name[ARGS]{…}`. */
export const mistral: Dialect = {
  name: 'mistral',
  openers: ['[TOOL_CALLS]'],
  read(cursor, context) {
    cursor.expect('[TOOL_CALLS]');
    if (cursor.space().sees('[', '{')) return readMarkedJson(cursor, context, ['</s>']);
    if (context.atLineStart) context.commit();
    const name = cursor.name();
    if (cursor.skip('[CALL_ID]')) cursor.name();
    if (!cursor.space().skip('[ARGS]') && !cursor.sees('{')) cursor.fail();
    context.commit();
    return [{ name, arguments: readValue(cursor) }];
  },
};
