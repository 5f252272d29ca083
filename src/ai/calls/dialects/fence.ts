import { MALFORMED } from '../cursor';
import type { Dialect, WrittenCall } from '../dialect';
import { hermes, readMarkedBody } from './hermes';
import { json } from './json';
import { pythonic } from './pythonic';
import { qwenXml } from './qwen-xml';

const CALL_LANGUAGES = /^(tool|function)[_-]?(call|code|use)s?$|^tools?$/;
const DATA_LANGUAGES = /^(json[c5l]?|xml|)$/;

/** A code fence that holds calls and nothing before them. A fence in a programming language never does. */
export const fence: Dialect = {
  name: 'fence',
  openers: ['```'],
  read(cursor, context) {
    const ticks = cursor.run(/`/);
    const language = cursor.run(/[\w-]/).toLowerCase();
    const calls: WrittenCall[] = [];
    if (CALL_LANGUAGES.test(language)) {
      context.commit();
      do calls.push(...readMarkedBody(cursor, context, [ticks]));
      while (!cursor.space().skip(ticks) && cursor.peek() !== '');
      return calls;
    }
    if (!DATA_LANGUAGES.test(language)) throw MALFORMED;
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
