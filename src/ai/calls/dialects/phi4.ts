import type { Dialect } from '../dialect';
import { readMarkedJson } from './json';

export const phi4: Dialect = {
  name: 'phi4',
  openers: ['functools['],
  read(cursor, context) {
    cursor.expect('functools');
    return readMarkedJson(cursor, context, []);
  },
};
