import type { ContextUsage } from '../../shared/chat';
import { WrenchyError } from '../../shared/errors';
import { msg } from '../../shared/i18n';
import type { ModelMessage } from '../../shared/models';
import { attachedText, BRIEF_CHARS, type Detail, type Exchange } from './exchange';
import { estimate, estimateMessages, type Calibration } from './tokens';

export interface Layout {
  /** Instructions and examples, which come first. */
  head: ModelMessage[];
  /** The estimate for tools that are sent beside the messages. */
  schemaTokens: number;
  /** The estimate for all tool descriptions, wherever they are. */
  toolTokens: number;
  render(exchange: Exchange, detail: Detail, isCurrent: boolean): ModelMessage[];
}

export interface Window {
  limit: number;
  calibration: Calibration;
  /** Where the model's view started last time. */
  startsAt?: string;
  /** Notes on the messages before that. */
  summary?: string;
}

export interface Fitted {
  messages: ModelMessage[];
  usage: ContextUsage;
  /** Whose results had to shrink. */
  shrunk: { earlier: boolean; current: boolean };
}

const WHOLE: Detail = { resultChars: Infinity, newestChars: Infinity, attachmentChars: Infinity };
const BRIEF: Detail = {
  resultChars: BRIEF_CHARS,
  newestChars: BRIEF_CHARS,
  attachmentChars: BRIEF_CHARS * 4,
  bare: true,
};
/** When turns have to go, this much of the window is freed at once, so the start stays put and the cache survives. */
const FREED_SHARE = 0.3;

/** The tokens that a prompt may take, leaving room for the reply. */
export function promptBudget(limit: number): number {
  return limit - Math.min(4096, Math.floor(limit / 5));
}

/**
 * Builds a request that fits. Old results shrink first, then old turns go, then this turn's results and attachments
 * shrink. The question is never cut.
 */
export function fit(layout: Layout, exchanges: Exchange[], window: Window): Fitted {
  const { limit, calibration } = window;
  const budget = promptBudget(limit);
  const size = (messages: ModelMessage[]): number => calibration.scale(estimateMessages(messages));
  const head = [...layout.head, ...(window.summary && exchanges.length > 1 ? notesOn(window.summary) : [])];
  const fixed = size(head) + calibration.scale(layout.schemaTokens);
  const current = exchanges.at(-1) as Exchange;
  const start = Math.max(
    0,
    exchanges.findIndex(({ id }) => id === window.startsAt),
  );
  let earlier = exchanges
    .slice(start, -1)
    .map((exchange) => ({ exchange, messages: layout.render(exchange, WHOLE, false) }));
  let detail = WHOLE;
  let latest = layout.render(current, detail, true);
  const total = (): number => fixed + size(latest) + earlier.reduce((sum, { messages }) => sum + size(messages), 0);
  const shrink = (change: Partial<Detail>): void => {
    detail = { ...detail, ...change };
    latest = layout.render(current, detail, true);
  };

  const isTight = total() > budget;
  if (isTight) earlier = earlier.map(({ exchange }) => ({ exchange, messages: layout.render(exchange, BRIEF, false) }));
  if (total() > budget) {
    let used = total();
    // The last exchange is what a follow-up refers to, so it goes only if it must.
    while (earlier.length > 0 && used > (earlier.length === 1 ? budget : budget - limit * FREED_SHARE)) {
      used -= size(earlier.shift()?.messages ?? []);
    }
  }
  for (let chars = budget * 4; total() > budget && chars > BRIEF_CHARS; chars *= 0.7) {
    shrink({ resultChars: Math.max(BRIEF_CHARS, chars / 4) });
    if (total() > budget) shrink({ newestChars: chars, attachmentChars: chars });
  }
  // The reply may have less room than usual, but it needs some.
  if (total() > limit - Math.min(256, limit / 8))
    throw tooLong(calibration.scale(estimate(current.question)), total(), limit);

  const tools = calibration.scale(layout.toolTokens);
  const attachments = calibration.scale(estimate(attachedText(current, detail.attachmentChars)));
  const instructions = Math.max(0, fixed - tools);
  const first = earlier[0]?.exchange ?? current;
  return {
    messages: [...head, ...earlier.flatMap(({ messages }) => messages), ...latest],
    shrunk: {
      earlier: isTight && earlier.some(({ exchange }) => hasLongResult(exchange)),
      current: detail !== WHOLE && hasLongResult(current),
    },
    usage: {
      limit,
      instructions,
      tools,
      attachments,
      history: Math.max(0, total() - instructions - tools - attachments),
      ...(first !== exchanges[0] && { startsAt: first.id }),
    },
  };
}

function notesOn(summary: string): ModelMessage[] {
  return [
    { role: 'user', content: `Notes on the start of this chat, which is no longer shown:\n${summary}` },
    { role: 'assistant', content: 'I will keep these in mind.' },
  ];
}

function hasLongResult({ parts }: Exchange): boolean {
  return parts.some(
    (part) => part.type === 'tool' && 'result' in part.status && part.status.result.length > BRIEF_CHARS,
  );
}

function tooLong(question: number, total: number, limit: number): WrenchyError {
  const [size, all, window] = [question, total, limit].map((tokens) => tokens.toLocaleString('en'));
  if (question > total / 3) {
    return new WrenchyError('question-too-long', msg('engine.messageTooLong', { size, all, window }));
  }
  return new WrenchyError('context-overflow', msg('engine.turnTooLong', { all, window }));
}
