import { MALFORMED } from '../cursor';
import type { Dialect } from '../dialect';
import { readArgumentList, readValue } from '../value';

/** A line that is only a call, as left when a server strips the markers: `name(key=value)` or `name{…}`. */
export function bareName(names: string[]): Dialect {
  return {
    name: 'bare-name',
    openers: names.flatMap((name) => [`${name}(`, `${name}{`, `${name}[ARGS]`]),
    plain: true,
    read(cursor, context) {
      if (!context.atLineStart) throw MALFORMED;
      const name = cursor.name();
      if (cursor.skip('[ARGS]') || cursor.sees('{"')) context.commit();
      if (!cursor.sees('(')) return [{ name, arguments: readValue(cursor) }];
      const { named, positional } = readArgumentList(cursor);
      cursor.run(/[ \t\r;]/);
      if (cursor.peek() !== '' && cursor.peek() !== '\n') throw MALFORMED;
      return [{ name, arguments: named, positional }];
    },
  };
}
