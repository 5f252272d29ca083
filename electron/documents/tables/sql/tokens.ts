/**
 * Splits SQL as SQLite does, far enough to tell names and statements from strings and comments. A parser would refuse
 * the very queries that have to be mended.
 */

export interface Token {
  kind: 'word' | 'name' | 'string' | 'number' | 'sign';
  text: string;
  /** A word, name or string without its quotes. */
  value: string;
  /** The space and comments in front of it. */
  before: string;
}

const TOKEN = new RegExp(
  [
    String.raw`(?<space>[ \t\n\f\r\uFEFF]+|--[^\n]*|/\*[^]*?(?:\*/|$))`,
    String.raw`(?<string>'(?:[^']|'')*'?)`,
    '(?<name>"(?:[^"]|"")*"?|`(?:[^`]|``)*`?|\\[[^\\]]*\\]?)',
    String.raw`(?<number>(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?(?![\w$\x80-\uFFFF]))`,
    String.raw`(?<word>[\w$\x80-\uFFFF]+)`,
    '[^]',
  ].join('|'),
  'gi',
);
const KINDS = ['string', 'name', 'number', 'word'] as const;

export function tokensOf(sql: string): Token[] {
  const tokens: Token[] = [];
  let before = '';
  for (const { 0: text, groups = {} } of sql.matchAll(TOKEN)) {
    if (groups.space) {
      before += text;
      continue;
    }
    const kind = KINDS.find((each) => groups[each]) ?? 'sign';
    const quote = text[0]!;
    const value = kind === 'string' || kind === 'name' ? text.slice(1, -1).replaceAll(quote + quote, quote) : text;
    tokens.push({ kind, text, value, before });
    before = '';
  }
  return tokens;
}

export const sqlOf = (tokens: Token[]): string => tokens.map(({ before, text }) => before + text).join('');

/** Whether the token is one of these keywords or signs, given in capitals. */
export const is = (token: Token | undefined, ...texts: string[]): boolean =>
  !!token && texts.includes(token.text.toUpperCase());

/** The index of the bracket that closes the one at `open`. */
export function closing(tokens: Token[], open: number): number {
  let depth = 0;
  for (let at = open; at < tokens.length; at++) {
    depth += tokens[at]!.text === '(' ? 1 : tokens[at]!.text === ')' ? -1 : 0;
    if (depth === 0) return at;
  }
  return tokens.length - 1;
}

/** For each token, whether it stands where the name of a table does. */
export function tablePlaces(tokens: Token[]): boolean[] {
  // For each open bracket, whether its query is in its FROM clause.
  const inFrom = [false];
  return tokens.map((_, at) => {
    const before = tokens[at - 1];
    const opens = is(before, 'FROM', 'JOIN') && !is(tokens[at - 2], 'DISTINCT');
    if (is(before, '(')) inFrom.push(false);
    else if (is(before, ')')) inFrom.pop();
    else if (opens || is(before, 'SELECT', 'VALUES', 'WHERE', 'BY', 'LIMIT', 'WINDOW')) inFrom.splice(-1, 1, opens);
    return opens || (is(before, ',') && !!inFrom.at(-1));
  });
}

/** Whether a token is all that a sum or an average is taken of. */
export const isAdded = (tokens: Token[], at: number): boolean =>
  is(tokens[at - 2], 'SUM', 'TOTAL', 'AVG') && is(tokens[at - 1], '(') && is(tokens[at + 1], ')');
