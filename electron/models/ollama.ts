import { setTimeout as delay } from 'node:timers/promises';
import { Ollama, type ChatRequest as OllamaRequest, type GenerateRequest, type ModelResponse } from 'ollama/browser';
import { hasCode } from '../../src/shared/errors';
import { msg, withCodes } from '../../src/shared/i18n';
import {
  OLLAMA,
  type ChatChunk,
  type ChatRequest,
  type InstalledModel,
  type ModelChoice,
  type ModelFacts,
  type ModelInfo,
  type ModelSummary,
} from '../../src/shared/models';
import { patientFetch } from '../system/patient-fetch';
import { bearer, fetchWithin, withoutKey } from './access';
import { infoOf } from './context-length';
import { headStart, isHeadStart, mayDoubleStart, type Line, type Part } from './head-start';
import { isCloudTag, isRemote } from './host';
import { RIVALS } from './likelihoods';
import { explain } from './ollama-errors';
import { chunksOf, factsOf, isAtLeast, loadedOf, toOllamaMessage } from './ollama-shapes';

const QUICK_MS = 5000;
const DESCRIBE_CACHE_MS = 60_000;

const passesOn = (entry: object): boolean => 'remote_host' in entry && !!entry.remote_host;

export interface OllamaOptions {
  /** For an endpoint that the user added. */
  stored?: { id: string; key(): Promise<string | undefined>; models(): ModelSummary[] };
  /** In minutes, as in the settings. */
  keepAlive?(): number;
}

interface Description {
  at: number;
  host: string;
  facts: ModelFacts;
  remote: boolean;
  mayDoubleStart: boolean;
}

/** One Ollama server. */
export class OllamaEndpoint {
  private readonly described = new Map<string, Description>();
  private readonly checkedForSpill = new Set<string>();
  private chatsSent = 0;

  constructor(
    private readonly address: () => string,
    private readonly wantedContext: () => number = () => 0,
    private readonly options: OllamaOptions = {},
  ) {}

  get host(): string {
    return this.address();
  }

  async fetch(url: string, init: RequestInit): Promise<Response> {
    const { stored } = this.options;
    if (!stored) return patientFetch(url, init);
    return fetchWithin(url, { ...init, headers: { ...init.headers, ...bearer(await stored.key()) } });
  }

  /** A client for one request: the package's own abort does nothing until the first token has come. */
  client(signal?: AbortSignal): Ollama {
    const send: typeof fetch = async (url, init) => {
      const response = await this.fetch(String(url), { ...init, signal });
      if (response.ok) return response;
      // The package prints to stdout when an error isn't JSON, which would corrupt the command's output.
      const text = withoutKey(await response.text(), await this.options.stored?.key());
      const body = /^\s*\{\s*"error"\s*:\s*"/.test(text)
        ? text
        : JSON.stringify({ error: text.trim() || `HTTP ${response.status}` });
      return new Response(body, { status: response.status, headers: { 'content-type': 'application/json' } });
    };
    const url = new URL(this.host);
    return new Ollama({
      host: this.host.replace(url.host, `${url.hostname}:${url.port || (url.protocol === 'https:' ? 443 : 80)}`),
      fetch: send,
    });
  }

  private async ask<T>(request: (client: Ollama) => Promise<T>, signal?: AbortSignal, model?: string): Promise<T> {
    const { host } = this;
    try {
      return await request(this.client(signal));
    } catch (error) {
      const late = (error as Error).name === 'TimeoutError';
      if (!late) signal?.throwIfAborted();
      throw explain(late ? new Error('fetch failed') : error, { host, model });
    }
  }

  private async tags(signal?: AbortSignal): Promise<ModelResponse[]> {
    const quick = AbortSignal.any([AbortSignal.timeout(QUICK_MS), ...(signal ? [signal] : [])]);
    return (await this.ask((client) => client.list(), quick)).models ?? [];
  }

  private summaryOf(tag: ModelResponse): ModelSummary {
    return {
      endpoint: this.options.stored?.id ?? OLLAMA,
      name: tag.name,
      bytes: tag.size,
      parameterSize: tag.details?.parameter_size,
      remote: isRemote(this.host, tag.name) || passesOn(tag),
    };
  }

  /** The models that can chat. */
  async list(signal?: AbortSignal): Promise<ModelSummary[]> {
    const tags = await this.tags(signal);
    // A model for embeddings can't chat.
    const chatting = tags.filter(({ name, details }) => !/bert/.test(details?.family ?? '') && !/embed/i.test(name));
    return chatting.map((tag) => this.summaryOf(tag));
  }

  /** Every model, with its facts as they are now. One that Ollama can't read is still listed, so that it can be deleted. */
  async installed(signal?: AbortSignal): Promise<InstalledModel[]> {
    const tags = await this.tags(signal);
    const running = await this.running(QUICK_MS);
    const models = await Promise.all(
      tags.map(async (tag) => {
        const { facts } = (await this.show(tag.name, signal).catch(() => undefined)) ?? {};
        const loaded = running.find(({ name }) => name === tag.name);
        return {
          ...this.summaryOf(tag),
          facts,
          capabilities: facts?.capabilities ?? [],
          maxContext: facts?.maxContext,
          loaded: loaded && loadedOf(loaded),
        };
      }),
    );
    signal?.throwIfAborted();
    return models;
  }

  private async running(withinMs: number): Promise<ModelResponse[]> {
    const answer = await this.client(AbortSignal.timeout(withinMs))
      .ps()
      .catch(() => undefined);
    return answer?.models ?? [];
  }

  async unload(model: string): Promise<void> {
    await this.ask((client) => client.generate({ model, prompt: '', keep_alive: 0 }), undefined, model);
    // Ollama answers first, and lets go of the model a moment later, or when the reply that it is writing ends.
    const isLoaded = async (): Promise<boolean> => (await this.running(QUICK_MS)).some(({ name }) => name === model);
    for (const end = Date.now() + QUICK_MS; Date.now() < end && (await isLoaded());) await delay(100);
  }

  async remove(model: string): Promise<void> {
    await this.ask((client) => client.delete({ model }), undefined, model);
    this.forget();
  }

  async version(signal?: AbortSignal): Promise<string | undefined> {
    return (
      await this.client(signal)
        .version()
        .catch(() => undefined)
    )?.version;
  }

  /** Call when a model was replaced. */
  forget(): void {
    this.described.clear();
  }

  private async show(name: string, signal?: AbortSignal): Promise<Description> {
    const { host } = this;
    const shown = await this.ask((client) => client.show({ model: name }), signal, name);
    const cloud = isCloudTag(name) || passesOn(shown);
    // Earlier versions refuse a level for any model but gpt-oss.
    const hasThinkingLevels =
      shown.capabilities?.includes('thinking') && isAtLeast(await this.version(signal), '0.17.7');
    const known = {
      at: Date.now(),
      host,
      facts: { ...factsOf(shown, host, cloud), ...(hasThinkingLevels && { hasThinkingLevels }) },
      remote: cloud || isRemote(host, name),
      mayDoubleStart: mayDoubleStart(shown),
    };
    this.described.set(name, known);
    return known;
  }

  /** A model off this machine is asked about at most once, and not at all if its facts are stored. */
  async describe({ name, contextLength }: ModelChoice, signal?: AbortSignal): Promise<ModelInfo> {
    const wanted = contextLength || this.wantedContext();
    const stored = this.options.stored?.models().find((model) => model.name === name);
    if (stored?.facts && stored.remote) return infoOf(stored.facts, wanted, true);
    const known = this.described.get(name);
    const holds = known?.host === this.host && (known.remote || Date.now() - known.at < DESCRIBE_CACHE_MS);
    const { facts, remote } = holds ? known : await this.show(name, signal);
    return infoOf(facts, wanted, remote);
  }

  private lineFor(model: string, signal: AbortSignal): Line {
    const client = this.client(signal);
    const { chatsSent } = this;
    return {
      async *send(path, body): AsyncGenerator<Part> {
        const streamed = { ...body, stream: true } as OllamaRequest & GenerateRequest & { stream: true };
        yield* await (path === 'chat' ? client.chat(streamed) : client.generate(streamed));
      },
      version: () => this.version(signal),
      mayDoubleStart: this.described.get(model)?.mayDoubleStart ?? false,
      isOvertaken: () => this.chatsSent !== chatsSent,
    };
  }

  async *chat(request: ChatRequest, signal: AbortSignal): AsyncGenerator<ChatChunk> {
    const { host } = this;
    const model = request.model.name;
    const { contextLength } = await this.describe(request.model, signal);
    const minutes = this.options.keepAlive?.();
    const body = {
      model,
      messages: request.messages.map(toOllamaMessage),
      tools: request.tools?.map((tool) => ({ type: 'function', function: tool })),
      format: request.format,
      think: request.think,
      ...(request.likelihoods && { logprobs: true, top_logprobs: RIVALS }),
      options: {
        num_ctx: contextLength,
        temperature: request.temperature,
        top_k: request.topK,
        top_p: request.topP,
        repeat_penalty: request.repeatPenalty,
        num_predict: request.maxTokens,
      },
      keep_alive: minutes ? Math.max(-1, minutes * 60) : undefined,
      // Otherwise Ollama silently drops what doesn't fit, the question included.
      truncate: false,
      shift: false,
      stream: true,
    };
    yield {
      type: 'sent',
      url: `${host}/api/chat`,
      body: withoutKey(JSON.stringify(body), await this.options.stored?.key()),
    };
    // Leaving the loop early does not close the package's stream.
    const left = new AbortController();
    let started = false;
    try {
      const line = this.lineFor(model, AbortSignal.any([signal, left.signal]));
      const isEarly = isHeadStart(request);
      if (!isEarly) this.chatsSent++;
      for await (const part of isEarly ? headStart(body, line) : line.send('chat', body)) {
        started = true;
        yield* chunksOf(part);
        if (!part.done) continue;
        // A one-token request is the head start, which has nowhere to show a warning.
        if (request.maxTokens !== 1) yield* this.spillWarning(model, contextLength);
        yield {
          type: 'end',
          cutOff: part.done_reason === 'length',
          promptTokens: part.prompt_eval_count,
          replyTokens: part.eval_count,
          replyMs: part.eval_duration ? part.eval_duration / 1e6 : undefined,
        };
      }
    } catch (error) {
      signal.throwIfAborted();
      const explained = explain(error, { host, model, started });
      if (hasCode(explained, 'model-missing')) this.forget();
      throw explained;
    } finally {
      left.abort();
    }
  }

  private async *spillWarning(model: string, contextLength: number): AsyncGenerator<ChatChunk> {
    const key = `${model} ${contextLength}`;
    if (this.checkedForSpill.has(key)) return;
    this.checkedForSpill.add(key);
    const loaded = (await this.running(1000)).find(({ name }) => name === model || name === `${model}:latest`);
    if (!loaded?.size_vram || loaded.size_vram >= loaded.size) return;
    const share = Math.floor((100 * loaded.size_vram) / loaded.size);
    yield {
      type: 'warning',
      ...withCodes({ message: msg('models.spillsFromGpu', { share, model }) }),
    };
  }
}
