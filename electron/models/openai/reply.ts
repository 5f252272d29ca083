/** Reads a chat completion, streamed or whole. */
import { createParser } from 'eventsource-parser';
import { CodedError } from '../../../src/shared/errors';
import { msg } from '../../../src/shared/i18n';
import { isObject } from '../../../src/shared/json';
import type { ChatChunk, TokenLikelihood } from '../../../src/shared/models';
import { likelihoodOf, type Logprob } from '../likelihoods';
import { addDelta, isWhole, type CallDelta, type StreamedCall } from './calls';
import { NotCompatible, parseJson, Refusal } from './errors';
import { MAX_ANSWER_CHARS, textOf } from './http';

interface Delta {
  content?: string | { text?: string }[] | null;
  refusal?: string | null;
  reasoning_content?: unknown;
  reasoning?: unknown;
  tool_calls?: CallDelta[] | null;
}

interface Completion {
  choices?: {
    delta?: Delta;
    message?: Delta;
    finish_reason?: string | null;
    logprobs?: { content?: Logprob[] | null } | null;
  }[];
  usage?: { prompt_tokens?: number; completion_tokens?: number } | null;
  /** llama.cpp's own clock. */
  timings?: { predicted_ms?: number };
  error?: { code?: unknown };
}

export interface Ending {
  calls: StreamedCall[];
  reason: string;
  end: Extract<ChatChunk, { type: 'end' }>;
}

const DONE = '[DONE]';

/** The data of each event. A server that doesn't stream gives one. Content types can't be relied on to say which. */
async function* eventsOf(response: Response): AsyncGenerator<string> {
  const events: string[] = [];
  const parser = createParser({ onEvent: ({ data }) => events.push(data) });
  let sinceEvent = 0;
  let whole: string | undefined = '';
  for await (const text of textOf(response)) {
    parser.feed(text);
    sinceEvent = events.length > 0 ? 0 : sinceEvent + text.length;
    if (sinceEvent > MAX_ANSWER_CHARS) throw new CodedError(msg('endpoints.pieceOverMbLong'));
    whole = whole === undefined || events.length > 0 ? undefined : whole + text;
    yield* events.splice(0);
  }
  // The last event may lack its blank line, or be cut short.
  parser.feed('\n\n');
  yield* events.filter((data) => data.trim() === DONE || parseJson(data));
  if (whole && /^\s*</.test(whole)) throw new NotCompatible(msg('endpoints.sentWebPage'));
  if (whole && parseJson(whole)) yield* [whole, DONE];
}

/** Yields text and thinking as they come. Returns nothing if the reply broke off, so that half a call never runs. */
export async function* readReply(response: Response): AsyncGenerator<ChatChunk, Ending | undefined> {
  const calls: StreamedCall[] = [];
  const likelihoods: TokenLikelihood[] = [];
  let reason: string | undefined;
  let usage: Completion['usage'];
  let serverMs: number | undefined;
  let firstAt: number | undefined;
  let pieces = 0;
  for await (const data of eventsOf(response)) {
    if (data.trim() === DONE) {
      reason ??= 'stop';
      break;
    }
    if (data.trim() === '') continue;
    const parsed = parseJson(data);
    if (parsed === undefined) throw new CodedError(msg('endpoints.pieceNotJson'));
    const completion: Completion = isObject(parsed) ? parsed : {};
    if (completion.error || (isObject(parsed) && parsed.object === 'error'))
      throw new Refusal(Number(completion.error?.code) || 500, data);
    const [choice] = completion.choices ?? [];
    const { content, refusal, reasoning_content, reasoning, tool_calls } = choice?.delta ?? choice?.message ?? {};
    const thinking = reasoning_content || reasoning;
    const text = (Array.isArray(content) ? content.map((part) => part.text).join('') : content) || refusal;
    // llama.cpp reports a token also while it holds the token's text back.
    likelihoods.push(...(choice?.logprobs?.content ?? []).map(likelihoodOf));
    if (thinking || text || tool_calls?.length) {
      firstAt ??= performance.now();
      pieces++;
    }
    if (thinking && typeof thinking === 'string') yield { type: 'thinking', text: thinking };
    if (text) yield { type: 'text', text, ...(likelihoods.length > 0 && { likelihoods: likelihoods.splice(0) }) };
    for (const [index, delta] of (tool_calls ?? []).entries())
      addDelta(calls, choice?.delta ? delta : { ...delta, index });
    reason = choice?.finish_reason || reason;
    usage = completion.usage ?? usage;
    serverMs = completion.timings?.predicted_ms ?? serverMs;
  }
  if (reason === undefined) return undefined;
  const cutOff = reason === 'length';
  const end: Ending['end'] = {
    type: 'end',
    cutOff,
    promptTokens: usage?.prompt_tokens,
    replyTokens: usage?.completion_tokens,
    // A reply that came in one piece doesn't show how long it took to write.
    replyMs: serverMs ?? (firstAt !== undefined && pieces > 1 ? performance.now() - firstAt : undefined),
  };
  // The last call of a reply that was cut off may lack arguments, which repair must not paper over.
  return { calls: calls.filter((call) => !cutOff || call !== calls.at(-1) || isWhole(call)), reason, end };
}
