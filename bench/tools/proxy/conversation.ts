import type { Exchange } from '../transcript';
import { textOf, type WireMessage, type WireReply, type WireRequest } from './wire';

const CHARS_PER_TOKEN = 4;

function sharedLength<T>(a: ArrayLike<T>, b: ArrayLike<T>): number {
  let length = 0;
  while (length < a.length && length < b.length && a[length] === b[length]) length++;
  return length;
}

const lineOf = (message: WireMessage): string => `${message.role}\n${textOf(message)}\n`;

/** In the order of most templates: the system message, the tools, then the rest. */
const promptOf = ([first = '', ...rest]: string[], tools: string): string => [first, tools, ...rest].join('');

/**
 * Follows one task's requests, to say what each added. Ollama's `prompt_eval_count` includes cached tokens, so the
 * tokens read are estimated: the count, less the share of the previous request and its reply that this one starts with.
 */
export class Conversation {
  private previous = { lines: [] as string[], tools: '', tokens: 0, asked: 0 };

  add(request: WireRequest, reply: WireReply): Omit<Exchange, 'type' | 'headStart' | 'seconds' | 'replayed'> {
    const { previous } = this;
    const messages = request.messages ?? [];
    const lines = messages.map(lineOf);
    const tools = request.tools?.length ? JSON.stringify(request.tools) : '';
    const [prompt, cache] = [promptOf(lines, tools), promptOf(previous.lines, previous.tools)];
    const tokens = reply.promptTokens ?? Math.round(prompt.length / CHARS_PER_TOKEN);
    const cached = cache ? (previous.tokens * sharedLength(prompt, cache)) / cache.length : 0;
    const kept = sharedLength(lines, previous.lines);
    // A request that Ollama refused leaves its cache as it was.
    const refused = !!reply.error && reply.written === 0;
    if (!refused) {
      // The empty message that ends a head start is there to be replaced.
      const asked = lines.length - (messages.at(-1)?.content === '' ? 1 : 0);
      this.previous = { lines: [...lines, lineOf(reply.message)], tools, tokens: tokens + reply.written, asked };
    }
    return {
      kept,
      dropped: Math.max(0, previous.asked - kept),
      appended: messages.slice(kept).map((message) => ({ role: message.role, text: textOf(message) })),
      tools: tools === previous.tools ? undefined : (request.tools ?? []).map((tool) => tool.function.name),
      format: request.format ? JSON.stringify(request.format) : undefined,
      reply: [textOf(reply.message), reply.error && `(error: ${reply.error})`].filter(Boolean).join('\n'),
      read: refused ? 0 : Math.max(0, Math.round(tokens - cached)),
      written: reply.written,
    };
  }
}
