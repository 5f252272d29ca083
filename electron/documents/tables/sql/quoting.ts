/** Gives a query's names the quotes that a small model leaves out or gets wrong. */
import { messageOf } from '../../../../src/shared/errors';
import type { TableDatabase } from '../database';
import { quoteName } from '../../../../src/shared/sql';
import type { Catalog } from './catalog';
import { is, isAdded, sqlOf, type Token } from './tokens';

/** A column may be called `in` or `order`. If the query doesn't parse, such words are taken for the columns. */
function withKeywordsQuoted(database: TableDatabase, catalog: Catalog, tokens: Token[]): Token[] {
  const parses = (some: Token[]): boolean => {
    try {
      return !!database.prepare(sqlOf(some));
    } catch (error) {
      return !/syntax error|incomplete input/.test(messageOf(error));
    }
  };
  if (parses(tokens)) return tokens;
  const names = catalog.tables.flatMap(({ fields }) => fields.map(({ name }) => name.toUpperCase()));
  const quoted = tokens.map((token, at): Token => {
    const isColumn = token.kind === 'word' && is(token, ...names) && !is(tokens[at + 1], '(', 'BY');
    return isColumn ? { ...token, kind: 'name', text: quoteName(token.value) } : token;
  });
  return parses(quoted) ? quoted : tokens;
}

/** SQLite adds up the text in `SUM('in')`, and gives 0 without a word. No one means that, so it is taken for the column. */
function withAddedColumns(catalog: Catalog, tokens: Token[]): Token[] {
  const names = catalog.tables.flatMap(({ fields }) => fields.map(({ name }) => name.toLowerCase()));
  return tokens.map((token, at): Token => {
    const isColumn = isAdded(tokens, at) && token.kind === 'string' && names.includes(token.value.toLowerCase());
    return isColumn ? { ...token, kind: 'name', text: quoteName(token.value) } : token;
  });
}

export function withNamesQuoted(database: TableDatabase, catalog: Catalog, tokens: Token[]): Token[] {
  return withKeywordsQuoted(database, catalog, withAddedColumns(catalog, catalog.quoteNames(tokens)));
}
