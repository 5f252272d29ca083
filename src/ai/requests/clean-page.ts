/**
 * A request outside the chat's conversation. After the examples, the listing and its own plan, a small model copies
 * from them, and fails at what it does well on a clean page. The price is that the conversation leaves the cache.
 */
import { textIn, type Aside, type ToolPart } from '../../shared/chat';
import { isTable } from '../../shared/file-types';
import type { ModelMessage } from '../../shared/models';
import { clip } from '../../shared/text';
import { SMALL_RESULT_CHARS } from '../context/attachments';
import { attachedText, outcomeOf, type Detail } from '../context/exchange';
import { asRecords } from '../context/records';
import { append } from '../context/render';
import { barePrompt } from '../context/system-prompt';
import type { Turn } from '../turn';
import type { Build } from './send';

export type Line = Pick<Aside, 'role' | 'text' | 'sources'>;

const EARLIER = 2;

export function apartFrame(turn: Turn, lines: Line[]): ReturnType<Build> {
  turn.wentApart = true;
  const render = (_: unknown, { newestChars }: Detail): ModelMessage[] => {
    const messages: ModelMessage[] = [];
    for (const { role, text, sources } of lines)
      append(messages, { role, content: sources ? clip(text, newestChars) : text });
    return messages;
  };
  const head: ModelMessage[] = [{ role: 'system', content: barePrompt(turn) }];
  return {
    layout: { head, schemaTokens: 0, toolTokens: 0, render },
    exchanges: [turn.current],
    think: turn.leastThinking,
    temperature: 0,
    repeatPenalty: 1,
  };
}

/** What a follow-up may refer to. */
export function earlierIn({ exchanges }: Turn): string[] {
  return exchanges.slice(-1 - EARLIER, -1).map((exchange) => {
    const said = `Earlier, the user wrote: ${exchange.question}\nYou replied: ${textIn(exchange.parts)}`;
    return attachedText(exchange, SMALL_RESULT_CHARS) + clip(said, SMALL_RESULT_CHARS * 2);
  });
}

function recordOf({ current, workspace }: Turn, call: ToolPart): string {
  const text = outcomeOf(call, Infinity, current.question).trimEnd();
  const { path, sql } = call.arguments;
  const role = workspace?.roleOf(call);
  if (role === 'query' && sql) return `[${String(sql)}]\n${text}`;
  const label = call.label[call.status.state === 'done' ? 1 : 0];
  return `[${label}]\n${role === 'read-text' && isTable(String(path)) ? asRecords(text) : text}`;
}

/** What went wrong in the last step. Without it, a second try is the first again. */
export function failuresIn(turn: Turn): string[] {
  const { calls } = turn;
  return calls
    .filter(({ step, status }) => step === calls.at(-1)?.step && /^(failed|invalid)$/.test(status.state))
    .map((call) => `This was tried, and did not work:\n${recordOf(turn, call)}`);
}

/** What this turn has read and was given, the likeliest last. `only` picks among its calls. */
export function readIn(turn: Turn, only: (call: ToolPart) => boolean = () => true): string[] {
  const { current, calls } = turn;
  const passages = current.asides
    .filter(({ sources, leads, recalled }) => recalled || (sources?.length && !leads))
    .map(({ text }) => text);
  const results = calls
    .filter((call) => call.status.state === 'done' && only(call))
    .map((call) => recordOf(turn, call));
  return [...passages, ...results, attachedText(current, turn.resultChars(1)).trimEnd()].filter(Boolean);
}
