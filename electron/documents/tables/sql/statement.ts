/** Lets only a single SELECT through. The database is also read-only while it runs. */
import { badInput, WrenchyError } from '../../../../src/shared/errors';
import { msg, type Msg } from '../../../../src/shared/i18n';
import { clip } from '../../../../src/shared/text';
import { closing, is, tokensOf, type Token } from './tokens';

const MAX_SQL_CHARS = 20_000;
const FORBIDDEN_FUNCTION = /^(load_extension|fts3_tokenizer|pragma_\w+)$/i;

const refusal = (what: Msg): WrenchyError =>
  badInput(msg('tables.isNotAllowed', { what: typeof what === 'string' ? clip(what, 40) : what }));

/** The word that says what a statement does, which follows the tables that WITH defines. */
function verbOf(tokens: Token[]): Token | undefined {
  if (!is(tokens[0], 'WITH')) return tokens[0];
  for (let at = 0; at < tokens.length; at++) {
    if (!is(tokens[at], '(')) continue;
    at = closing(tokens, at);
    if (is(tokens[at + 1], 'SELECT', 'VALUES', 'INSERT', 'REPLACE', 'UPDATE', 'DELETE')) return tokens[at + 1];
  }
  return undefined;
}

export function selectIn(sql: string): Token[] {
  if (sql.length > MAX_SQL_CHARS) throw refusal(msg('tables.queryOverCharacters', { maxSqlChars: MAX_SQL_CHARS }));
  // SQLite would stop reading at a NUL. Models put code between fences.
  const all = tokensOf(sql.replaceAll('\0', ' ').replace(/^\s*```(?:sql(?:ite)?\b)?([^]*)```\s*$/i, '$1'));
  const tokens = all.slice(0, all.findLastIndex((token) => !is(token, ';')) + 1);
  if (tokens.length === 0) throw refusal(msg('tables.emptyQuery'));
  const verb = verbOf(tokens);
  if (verb && !is(verb, 'SELECT', 'VALUES')) throw refusal(verb.text.toUpperCase());
  if (tokens.some((token) => is(token, ';'))) throw refusal(msg('tables.moreThanOneStatement'));
  const forbidden = tokens.find(
    ({ value }, at) =>
      FORBIDDEN_FUNCTION.test(value) && (is(tokens[at + 1], '(') || is(tokens[at - 1], 'FROM', 'JOIN')),
  );
  if (forbidden) throw refusal(forbidden.value);
  return tokens;
}
