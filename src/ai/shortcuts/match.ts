import { msg, type Msg } from '../../shared/i18n';
import { canonical, type JsonObject } from '../../shared/json';
import type { Shortcut } from '../../shared/shortcuts';
import type { Tool } from '../../shared/tools';
import { fillArguments } from './arguments';
import { readingsOf, type Reading } from './phrase';
import { tokensOf } from './tokens';
import { withoutCourtesy } from './wording';

export interface ShortcutMatch {
  shortcut: Shortcut;
  tool: Tool;
  arguments: JsonObject;
}
export interface ShortcutMiss {
  /** Why the message goes to the model. */
  miss: Msg;
  /** A phrase did cover it. */
  near?: boolean;
}

interface Candidate extends Reading {
  shortcut: Shortcut;
}

const MAX_CHARS = 2000;

function best<T>(items: T[], score: (item: T) => number): T[] {
  const top = items.reduce((most, item) => Math.max(most, score(item)), -Infinity);
  return items.filter((item) => score(item) === top);
}

function candidatesFor(message: string, shortcuts: Shortcut[]): Candidate[] {
  const tokens = tokensOf(message);
  return shortcuts.flatMap((shortcut) =>
    shortcut.phrases
      .flatMap((phrase) => readingsOf(phrase, shortcut, message, tokens))
      .map((reading) => ({ ...reading, shortcut })),
  );
}

/** Those that account for the most words, from the first list that has any. */
function closestOf(lists: Candidate[][]): Candidate[] {
  const covering = best(lists.flat(), ({ fixed, listed }) => fixed + listed);
  const closest = new Set(best(covering, ({ fixed }) => fixed));
  return lists.map((list) => list.filter((one) => closest.has(one))).find(({ length }) => length > 0) ?? [];
}

async function callFor(
  { shortcut, slots, crowded }: Candidate,
  tools: Tool[],
  now: Date,
): Promise<(ShortcutMatch & { narrowSlots: number }) | ShortcutMiss> {
  const miss = (why: Msg): ShortcutMiss => ({
    miss: msg('shortcuts.nearlyMatches', { name: shortcut.name, why }),
    near: true,
  });
  if (crowded) return miss(msg('shortcuts.messageCanSplitOver'));
  const [tool, other] = tools.filter(
    ({ server, name }) => name === shortcut.tool && (shortcut.server ?? server) === server,
  );
  if (!tool || tool.policy === 'off') return miss(msg('shortcuts.toolSwitchedOff', { tool: shortcut.tool }));
  if (other) return miss(msg('shortcuts.severalServersNameOne', { tool: shortcut.tool }));
  const filled = await fillArguments(shortcut, slots, tool, now);
  return 'doubt' in filled ? miss(filled.doubt) : { shortcut, tool, ...filled };
}

/**
 * The one call that a message surely asks for. Only the phrases that account for most of its words are considered: when
 * their slots don't fit, a vaguer phrase would be a worse guess than the model's.
 */
export async function matchShortcut(
  message: string,
  shortcuts: Shortcut[],
  tools: Tool[],
  now = new Date(),
): Promise<ShortcutMatch | ShortcutMiss> {
  if (message.length > MAX_CHARS) return { miss: msg('shortcuts.shortcutTakesMostCharacters') };
  const enabled = shortcuts.filter(({ disabled }) => !disabled);
  const whole = message.toWellFormed();
  const bare = withoutCourtesy(whole);
  // A courtesy stays only where a phrase spells it out.
  const closest = closestOf([bare, ...(bare === whole ? [] : [whole])].map((text) => candidatesFor(text, enabled)));
  const calls = await Promise.all(closest.map((candidate) => callFor(candidate, tools, now)));
  const [match, ...others] = best(
    calls.flatMap((call) => ('miss' in call ? [] : [call])),
    ({ narrowSlots }) => narrowSlots,
  );
  if (!match) return calls[0] ?? { miss: msg('shortcuts.noPhraseMatchesWhole') };

  const identity = ({ tool, arguments: values }: ShortcutMatch): string => canonical([tool.server, tool.name, values]);
  const rival = others.find((other) => identity(other) !== identity(match))?.shortcut;
  const { shortcut, tool } = match;
  if (!rival) return { shortcut, tool, arguments: match.arguments };
  return {
    miss:
      rival === shortcut
        ? msg('shortcuts.canReadMessageMore', { name: shortcut.name })
        : msg('shortcuts.matchEquallyWell', { name: shortcut.name, other: rival.name }),
    near: true,
  };
}
