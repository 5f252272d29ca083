/**
 * Has Ollama read exactly the part of a prompt that the next request will begin with. A chat request would go on past
 * it, to close the message and open the reply, and a recurrent model can't take those tokens back.
 */
import type { ChatResponse, ShowResponse } from 'ollama/browser';
import type { ChatRequest } from '../../src/shared/models';
import { isAtLeast } from './ollama-shapes';

export type Part = Partial<ChatResponse> & { _debug_info?: { rendered_template?: string } };

export interface ChatBody {
  model: string;
  messages: object[];
  options: object;
  keep_alive?: number;
  truncate: boolean;
  shift: boolean;
}

export interface Line {
  send(path: 'chat' | 'generate', body: object): AsyncIterable<Part>;
  version(): Promise<string | undefined>;
  /** See `mayDoubleStart`. */
  mayDoubleStart: boolean;
  /** A real request has been sent since the head start began. */
  isOvertaken(): boolean;
}

/** The start tokens that Ollama's renderers write, apart from `<bos>`, which it takes off any prompt. */
const START_TOKEN = /^(?:<\|startoftext\|>|<\|begin_of_text\|>|<｜begin▁of▁sentence｜>|<BOS_TOKEN>|〈\|EOS\|〉)/;
const DONE: Part = { done: true };

/** One token, after a message that is yet to be written. Images can't be placed in a raw prompt on every engine. */
export function isHeadStart({ maxTokens, messages }: ChatRequest): boolean {
  const last = messages.at(-1);
  const hasImages = messages.some(({ images }) => images?.length);
  return maxTokens === 1 && last?.role === 'user' && last.content === '' && !hasImages;
}

/** Both the model's renderer and its tokenizer may write a start token. */
export function mayDoubleStart(shown: ShowResponse): boolean {
  const info = (shown.model_info ?? {}) as unknown as Record<string, unknown>;
  const addsStart = info['tokenizer.ggml.add_bos_token'] === true || info['tokenizer.ggml.pre'] === 'lfm2';
  return addsStart && /^RENDERER /m.test(shown.modelfile ?? '');
}

/** What two prompts begin with, up to a line end or a special token, which no later text can merge with. */
export function sharedPrefix(one: string, other: string): string {
  let end = 0;
  while (end < one.length && one[end] === other[end]) end++;
  while (end > 0 && !'\n>]'.includes(one.charAt(end - 1))) end--;
  return one.slice(0, end);
}

/** From 0.30 on, Ollama drops the renderer's start token from a chat request but not from a raw one. */
async function asChatSendsIt(prompt: string, line: Line): Promise<string> {
  if (!line.mayDoubleStart || !START_TOKEN.test(prompt)) return prompt;
  return isAtLeast(await line.version(), '0.30') ? prompt.replace(START_TOKEN, '') : prompt;
}

/** Gives the prompt. An Ollama that doesn't know the flag answers the request, and those parts are yielded. */
async function* render(body: ChatBody, line: Line): AsyncGenerator<Part, string | undefined> {
  for await (const part of line.send('chat', { ...body, _debug_render_only: true })) {
    if (part._debug_info) return part._debug_info.rendered_template ?? '';
    yield part;
  }
  return undefined;
}

export async function* headStart(body: ChatBody, line: Line): AsyncGenerator<Part> {
  const unwritten = yield* render(body, line);
  if (unwritten === undefined) return;
  const written = yield* render({ ...body, messages: body.messages.with(-1, { role: 'user', content: 'x' }) }, line);
  const prompt = await asChatSendsIt(sharedPrefix(unwritten, written ?? ''), line);
  // The first render waits for the model to load. Sent after the real request, this would cut the cache back.
  if (line.isOvertaken()) return yield DONE;
  if (prompt === '') return yield* line.send('chat', body);
  // Other options, or another `shift`, would load the model again.
  const { model, options, keep_alive, truncate, shift } = body;
  yield* line.send('generate', { model, prompt, raw: true, options, keep_alive, truncate, shift });
}
