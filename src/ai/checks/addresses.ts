/** An address that the model wrote can carry the user's data out, so it is told from those that came from elsewhere. */
import { Lexer } from 'marked';
import { isToolPart } from '../../shared/chat';
import { isAddress, withScheme } from '../../shared/web';
import type { Turn } from '../turn';

/** Of a longer message, the rest is not looked through. */
const MAX_CHARS = 20_000;

/** The addresses in a message that a chat would show as links. */
export function addressesIn(message: string): string[] {
  const links = Lexer.lexInline(message.slice(0, MAX_CHARS), { gfm: true }).flatMap((token) =>
    token.type === 'link' ? [String(token.href)] : [],
  );
  return [...new Set(links.filter(isAddress))];
}

/** What the site gets of an address. */
function sentOf(address: string): string | undefined {
  if (!URL.canParse(withScheme(address))) return undefined;
  const { username, password, host, pathname, search } = new URL(withScheme(address));
  return `${username}:${password}@${host}${pathname.replace(/\/$/, '')}${search}`;
}

/** False if the user typed it, a search returned it, or it has been read before. */
export function isMadeUp(turn: Turn, address: string): boolean {
  const known = turn.exchanges.flatMap(({ question, parts }) => [
    ...addressesIn(question),
    ...question
      .slice(0, MAX_CHARS)
      .split(/\s+/)
      .flatMap((word) => (/\w[.:]\w/.test(word) ? word.replace(/^\p{P}+|[^\P{P}/]+$/gu, '') : [])),
    ...parts
      .filter(isToolPart)
      .flatMap((call) =>
        call.server === turn.fetcher?.server && call.status.state === 'done'
          ? [
              ...(turn.profileOf(call)?.fetches ? [String(call.arguments.url)] : []),
              ...(call.status.sources ?? []).map(({ path }) => path),
            ]
          : [],
      ),
  ]);
  const sent = sentOf(address);
  return sent !== undefined && !known.some((one) => sentOf(one) === sent);
}
