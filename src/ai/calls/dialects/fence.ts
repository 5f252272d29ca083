import { MALFORMED } from '../cursor';
import type { Dialect, WrittenCall } from '../dialect';
import { hermes, readMarkedBody } from './hermes';
import { json } from './json';
import { pythonic } from './pythonic';
import { qwenXml } from './qwen-xml';

const CALL_LANGUAGES = /^(tool|function)[_-]?(call|code|use)s?$|^tools?$/;
const DATA_LANGUAGES = /^(json[c5l]?|xml|)$/;

/** A code fence whose language says that it holds calls. */
export const callFence: Dialect = {
  name: 'fence',
  openers: ['```'],
  read(cursor, context) {
    const ticks = cursor.run(/`/);
    if (!CALL_LANGUAGES.test(cursor.run(/[\w-]/).toLowerCase())) throw MALFORMED;
    const calls: WrittenCall[] = [];
    context.commit();
    do calls.push(...readMarkedBody(cursor, context, [ticks]));
    while (!cursor.space().skip(ticks) && cursor.peek() !== '');
    return calls;
  },
};

/** A fence of data that holds calls and nothing before them. A fence in a programming language never does. */
export const dataFence: Dialect = {
  name: 'fence',
  openers: ['```'],
  plain: true,
  read(cursor, context) {
    const ticks = cursor.run(/`/);
    if (!DATA_LANGUAGES.test(cursor.run(/[\w-]/).toLowerCase())) throw MALFORMED;
    const calls: WrittenCall[] = [];
    do {
      cursor.space();
      const found = [hermes, qwenXml, json, pythonic]
        .filter((dialect) => cursor.sees(...dialect.openers))
        .reduce<WrittenCall[] | undefined>(
          (read, dialect) => read ?? cursor.attempt(() => dialect.read(cursor, context)),
          undefined,
        );
      if (!found) throw MALFORMED;
      calls.push(...found);
      context.commit();
      cursor.space().skip(',', ';');
    } while (cursor.space().sees('{', '[', '<tool', '<function'));
    cursor.skip(ticks);
    return calls;
  },
};
