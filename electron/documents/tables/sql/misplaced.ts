/** Text that a query looks for in one column, and that stands in another. */
import type { TableDatabase } from '../database';
import { quoteName } from '../../../../src/shared/sql';
import type { Field, NamedTable } from './catalog';
import { is, sqlOf, type Token } from './tokens';

/** Each costs a pass over every text column. */
const MAX_SOUGHT = 3;

export interface Misplaced {
  value: string;
  soughtIn: string;
  foundIn: string;
}

export function misplacedIn(database: TableDatabase, { table, fields }: NamedTable, tokens: Token[]): Misplaced[] {
  const sought = tokens.flatMap((token, at) => {
    const column = tokens[at - 2]?.value.toLowerCase();
    const field = fields.find(({ name }) => name.toLowerCase() === column);
    return field && token.kind === 'string' && is(tokens[at - 1], '=', 'LIKE') ? { field, token } : [];
  });
  return sought.slice(0, MAX_SOUGHT).flatMap(({ field, token }) => {
    const holds = ({ type, sql }: Field): boolean =>
      type === 'text' && database.rows(`SELECT 1 FROM ${table.id} WHERE ${sql} LIKE ${token.text} LIMIT 1`).length > 0;
    const other = field.type === 'text' && !holds(field) ? fields.find(holds) : undefined;
    return other ? { value: token.value, soughtIn: field.name, foundIn: other.name } : [];
  });
}

/** The query with each such text sought where it stands. */
export function withColumnsMended(tokens: Token[], misplaced: Misplaced[]): string {
  return sqlOf(
    tokens.map((token, at) => {
      const wrong = misplaced.find(
        ({ value, soughtIn }) =>
          soughtIn.toLowerCase() === token.value.toLowerCase() && tokens[at + 2]?.value === value,
      );
      return wrong ? { ...token, text: quoteName(wrong.foundIn) } : token;
    }),
  );
}
