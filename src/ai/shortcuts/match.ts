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
  miss: string;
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
  const miss = (why: string): ShortcutMiss => ({ miss: `"${shortcut.name}" nearly matches. ${why}`, near: true });
  if (crowded) return miss('The message can be split over its slots in too many ways.');
  const [tool, other] = tools.filter(
    ({ server, name }) => name === shortcut.tool && (shortcut.server ?? server) === server,
  );
  if (!tool || tool.policy === 'off')
    return miss(`Its tool ${shortcut.tool} is switched off, or its server isn't running.`);
  if (other) return miss(`Several servers have ${shortcut.tool}. Name one in the shortcut.`);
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
  if (message.length > MAX_CHARS) return { miss: 'A shortcut takes at most 2,000 characters.' };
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
  if (!match) return calls[0] ?? { miss: 'No phrase matches the whole message.' };

  const identity = ({ tool, arguments: values }: ShortcutMatch): string => canonical([tool.server, tool.name, values]);
  const rival = others.find((other) => identity(other) !== identity(match))?.shortcut;
  const { shortcut, tool } = match;
  if (!rival) return { shortcut, tool, arguments: match.arguments };
  return {
    miss:
      rival === shortcut
        ? `"${shortcut.name}" can read the message in more than one way.`
        : `"${shortcut.name}" and "${rival.name}" match equally well, with different calls.`,
    near: true,
  };
}
