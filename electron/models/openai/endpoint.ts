import { setTimeout as delay } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import { hasCode } from '../../../src/shared/errors';
import { msg, withCodes } from '../../../src/shared/i18n';
import type { ChatChunk, ChatRequest, Endpoint, ModelSummary } from '../../../src/shared/models';
import { bearer, withoutKey } from '../access';
import { bodyOf, placeAfter, wireName } from './body';
import { Concessions } from './fallbacks';
import { brokenStream, explain, parseJson, Refusal, type Situation } from './errors';
import { accepted } from './http';
import { listModels } from './listing';
import { readReply, type Ending } from './reply';

const LIST_MS = 15_000;
const [MAX_WAITS, MAX_WAIT_SECONDS] = [3, 60];
const MAX_REMEMBERED_STEPS = 500;

/** One OpenAI-compatible server. */
export class OpenAiEndpoint {
  private readonly concessions = new Map<string, Concessions>();
  /** Gemini's thought signatures, by the place of their calls in a chat. */
  private readonly extras = new LRUCache<string, unknown[]>({ max: MAX_REMEMBERED_STEPS });

  constructor(
    private readonly server: Pick<Endpoint, 'id' | 'title' | 'url'>,
    private readonly key: () => Promise<string | undefined>,
  ) {}

  async list(signal?: AbortSignal): Promise<ModelSummary[]> {
    const key = await this.key();
    try {
      return await listModels(
        this.server,
        key,
        AbortSignal.any([AbortSignal.timeout(LIST_MS), ...(signal ? [signal] : [])]),
      );
    } catch (error) {
      signal?.throwIfAborted();
      throw explain(error, { ...this.server, key });
    }
  }

  async *chat(request: ChatRequest, signal: AbortSignal): AsyncGenerator<ChatChunk> {
    const model = request.model.name;
    const situation: Situation = { ...this.server, key: await this.key(), model, withTools: !!request.tools?.length };
    const left = new AbortController();
    try {
      const reply = readReply(yield* this.send(request, situation, AbortSignal.any([signal, left.signal])));
      let next;
      while (!(next = await reply.next()).done) {
        situation.started = true;
        yield next.value;
      }
      if (!next.value) throw brokenStream(situation);
      yield* this.finish(request, next.value);
    } catch (error) {
      signal.throwIfAborted();
      throw explain(error, situation);
    } finally {
      left.abort();
    }
  }

  /** Sends the request, again without each part that the server refuses, and again after a short rate limit. */
  private async *send(
    request: ChatRequest,
    situation: Situation,
    signal: AbortSignal,
  ): AsyncGenerator<ChatChunk, Response> {
    const model = request.model.name;
    const url = `${this.server.url}/chat/completions`;
    const headers = { 'content-type': 'application/json', ...bearer(situation.key) };
    const concessions = this.concessions.get(model) ?? new Concessions();
    this.concessions.set(model, concessions);
    let waits = 0;
    for (let body = concessions.apply(bodyOf(request, this.extras)); ;) {
      const text = JSON.stringify(body);
      yield { type: 'sent', url, body: withoutKey(text, situation.key) };
      try {
        return await accepted(url, { method: 'POST', headers, body: text, signal });
      } catch (error) {
        const seconds = error instanceof Refusal && error.waitSeconds;
        if (seconds && seconds <= MAX_WAIT_SECONDS && waits++ < MAX_WAITS) {
          yield {
            type: 'wait',
            ...withCodes({ message: msg('endpoints.limitsRateRequests', { title: this.server.title, seconds }) }),
          };
          await delay(seconds * 1000, undefined, { signal });
          continue;
        }
        const isAboutRequest =
          error instanceof Refusal &&
          [400, 422, 500].includes(error.status) &&
          hasCode(explain(error, situation), 'model-error');
        const concession = isAboutRequest && concessions.learn(body, error.message.replaceAll(`${model} `, ''));
        if (!concession) throw error;
        if (concession.warning) yield { type: 'warning', ...withCodes({ message: concession.warning(model) }) };
        body = concession.make(body);
      }
    }
  }

  private *finish({ model, messages, tools }: ChatRequest, { calls, reason, end }: Ending): Generator<ChatChunk> {
    if (calls.some(({ extra }) => extra)) {
      this.extras.set(
        placeAfter(model.name, messages.at(-1)),
        calls.map(({ extra }) => extra),
      );
    }
    for (const { id, name, text } of calls) {
      const own = tools?.find((tool) => wireName(tool.name) === name)?.name ?? name;
      yield { type: 'call', call: { id, name: own, arguments: parseJson(text) ?? text } };
    }
    if (reason === 'content_filter')
      yield {
        type: 'warning',
        ...withCodes({ message: msg('endpoints.stoppedReplyContentFilter', { title: this.server.title }) }),
      };
    yield end;
  }
}
