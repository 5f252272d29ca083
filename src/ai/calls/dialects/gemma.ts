import { MALFORMED } from '../cursor';
import type { Dialect } from '../dialect';
import { readValue } from '../value';

const MARKERS = ['<start_function_call>', '<|tool_call>'];
const CLOSERS = ['<end_function_call>', '<tool_call|>'];

/** FunctionGemma and Gemma 4: `call:name{key:value}`, with or without their markers. */
export const gemma: Dialect = {
  name: 'gemma',
  openers: [...MARKERS, 'call:'],
  read(cursor, context) {
    const marked = cursor.skip(...MARKERS);
    cursor.space().expect('call:');
    if (marked) context.commit();
    const name = cursor.name();
    if (!cursor.sees('{')) cursor.fail();
    if (!marked && !context.knows(name)) throw MALFORMED;
    context.commit();
    const values = readValue(cursor, { closers: CLOSERS, bareStrings: true });
    cursor.space().skip(...CLOSERS);
    return [{ name, arguments: values }];
  },
};
