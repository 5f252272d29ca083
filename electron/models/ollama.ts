import { totalmem } from 'node:os';
import { Ollama, type ChatRequest as OllamaRequest, type ChatResponse } from 'ollama/browser';
import { hasCode } from '../../src/shared/errors';
import {
  OLLAMA,
  type ChatChunk,
  type ChatRequest,
  type ModelInfo,
  type ModelMessage,
  type ModelRef,
  type ModelSummary,
} from '../../src/shared/models';
import { patientFetch } from '../system/patient-fetch';
import { contextLengthFor } from './context-length';
import { isLoopback } from './host';
import { explain } from './ollama-errors';

const QUICK_MS = 5000;
const DESCRIBE_CACHE_MS = 60_000;
/** Assumed for another machine, since Ollama doesn't report its memory. */
const REMOTE_MEMORY = 16 * 2 ** 30;
const SCALES: Record<string, number> = { K: 1e3, M: 1e6, B: 1e9, T: 1e12 };
const RIVALS = 20;

const isCloud = (name: string, entry: object): boolean =>
  /[:-]cloud$/.test(name) || ('remote_host' in entry && !!entry.remote_host);

function toOllamaMessage({ calls, answers, ...message }: ModelMessage): object {
  return {
    ...message,
    ...(calls && { tool_calls: calls.map(({ id, ...call }) => ({ id, function: call })) }),
    ...(answers && { tool_name: answers.name, tool_call_id: answers.id }),
  };
}

function* chunksOf({ message, logprobs }: Partial<ChatResponse>): Generator<ChatChunk> {
  if (message?.thinking) yield { type: 'thinking', text: message.thinking };
  const likelihoods = logprobs?.map(({ token, top_logprobs: rivals = [] }) => ({
    token,
    rivals: rivals.map((rival) => ({ token: rival.token, probability: Math.exp(rival.logprob) })),
  }));
  if (message?.content) yield { type: 'text', text: message.content, ...(likelihoods && { likelihoods }) };
  for (const { function: call } of message?.tool_calls ?? [])
    yield { type: 'call', call: { name: call.name, arguments: call.arguments } };
}

/** One Ollama server. */
export class OllamaEndpoint {
  private readonly described = new Map<string, { at: number; key: string; info: ModelInfo }>();
  private readonly checkedForSpill = new Set<string>();

  constructor(
    private readonly address: () => string,
    private readonly wantedContext: () => number = () => 0,
  ) {}

  get host(): string {
    return this.address();
  }

  /** A client for one request: the package's own abort does nothing until the first token has come. */
  client(signal?: AbortSignal): Ollama {
    const send: typeof fetch = async (url, init) => {
      const response = await patientFetch(url, { ...init, signal });
      if (response.ok) return response;
      // The package prints to stdout when an error isn't JSON, which would corrupt the command's output.
      const text = await response.text();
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

  async list(): Promise<ModelSummary[]> {
    const { host } = this;
    try {
      const { models } = await this.client(AbortSignal.timeout(QUICK_MS)).list();
      return (models ?? [])
        .filter(({ details }) => !/bert/.test(details?.family ?? ''))
        .map((model) => ({
          endpoint: OLLAMA,
          name: model.name,
          bytes: model.size,
          parameterSize: model.details?.parameter_size,
          remote: !isLoopback(host) || isCloud(model.name, model),
        }));
    } catch (error) {
      throw explain((error as Error).name === 'TimeoutError' ? new Error('fetch failed') : error, { host });
    }
  }

  /** Call when a model was replaced. */
  forget(): void {
    this.described.clear();
  }

  async describe({ name }: ModelRef, signal?: AbortSignal): Promise<ModelInfo> {
    const { host } = this;
    const key = `${host} ${this.wantedContext()}`;
    const known = this.described.get(name);
    if (known?.key === key && Date.now() - known.at < DESCRIBE_CACHE_MS) return known.info;
    const shown = await this.client(signal)
      .show({ model: name })
      .catch((error: unknown) => Promise.reject(explain(error, { host, model: name })));
    const fields = (shown.model_info ?? {}) as unknown as Record<string, unknown>;
    const [, amount, scale = ''] = /^([\d.]+)\s*([KMBT])/i.exec(shown.details?.parameter_size ?? '') ?? [];
    const cloud = isCloud(name, shown);
    const ownChoice = /^num_ctx\s+(\d+)/m.exec(shown.parameters ?? '')?.[1] ?? process.env.OLLAMA_CONTEXT_LENGTH;
    const memory = cloud ? Infinity : isLoopback(host) ? totalmem() : REMOTE_MEMORY;
    const info: ModelInfo = {
      capabilities:
        shown.capabilities ?? (shown.template?.includes('.Tools') ? ['completion', 'tools'] : ['completion']),
      family: shown.details?.family ?? String(fields['general.architecture'] ?? ''),
      parameters:
        Number(fields['general.parameter_count']) || Number(amount) * (SCALES[scale.toUpperCase()] ?? 0) || undefined,
      contextLength: contextLengthFor(fields, memory, this.wantedContext() || Number(ownChoice)),
      remote: cloud || !isLoopback(host),
    };
    this.described.set(name, { at: Date.now(), key, info });
    return info;
  }

  async *chat(request: ChatRequest, signal: AbortSignal): AsyncGenerator<ChatChunk> {
    const { host } = this;
    const model = request.model.name;
    const { contextLength } = await this.describe(request.model, signal);
    const body = {
      model,
      messages: request.messages.map(toOllamaMessage),
      tools: request.tools?.map((tool) => ({ type: 'function', function: tool })),
      format: request.format,
      think: request.think,
      ...(request.likelihoods && { logprobs: true, top_logprobs: RIVALS }),
      options: { num_ctx: contextLength, temperature: request.temperature, num_predict: request.maxTokens },
      // Otherwise Ollama silently drops what doesn't fit, the question included.
      truncate: false,
      shift: false,
      stream: true,
    };
    yield { type: 'sent', url: `${host}/api/chat`, body: JSON.stringify(body) };
    // Leaving the loop early does not close the package's stream.
    const left = new AbortController();
    let started = false;
    try {
      const stream = await this.client(AbortSignal.any([signal, left.signal])).chat(
        body as unknown as OllamaRequest & { stream: true },
      );
      for await (const part of stream) {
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
    const running = await this.client(AbortSignal.timeout(1000))
      .ps()
      .catch(() => undefined);
    const loaded = running?.models?.find(({ name }) => name === model || name === `${model}:latest`);
    if (!loaded?.size_vram || loaded.size_vram >= loaded.size) return;
    const share = Math.floor((100 * loaded.size_vram) / loaded.size);
    yield {
      type: 'warning',
      message: `Only ${share}% of ${model} fits in the GPU, which makes it slow. Lower the context size in Settings, or pick a smaller model.`,
    };
  }
}
