/** Between Ollama's JSON and our own types. */
import { totalmem } from 'node:os';
import type { ChatResponse, ModelResponse, ShowResponse } from 'ollama/browser';
import type { ChatChunk, InstalledModel, ModelFacts, ModelMessage } from '../../src/shared/models';
import type { Tensor } from './cache-size';
import { contextLengthFor } from './context-length';
import { isLoopback } from './host';
import { likelihoodOf } from './likelihoods';

/** Assumed for another machine, since Ollama doesn't report its memory. */
const REMOTE_MEMORY = 16 * 2 ** 30;
const SCALES: Record<string, number> = { K: 1e3, M: 1e6, B: 1e9, T: 1e12 };
/** Ollama spells "for ever" as a date centuries away. */
const FOR_EVER_MS = 10 * 365 * 86_400_000;

export function toOllamaMessage({ calls, answers, ...message }: ModelMessage): object {
  return {
    ...message,
    ...(calls && { tool_calls: calls.map(({ id, ...call }) => ({ id, function: call })) }),
    ...(answers && { tool_name: answers.name, tool_call_id: answers.id }),
  };
}

export function* chunksOf({ message, logprobs }: Partial<ChatResponse>): Generator<ChatChunk> {
  if (message?.thinking) yield { type: 'thinking', text: message.thinking };
  const likelihoods = logprobs?.map(likelihoodOf);
  if (message?.content) yield { type: 'text', text: message.content, ...(likelihoods && { likelihoods }) };
  for (const { function: call } of message?.tool_calls ?? [])
    yield { type: 'call', call: { name: call.name, arguments: call.arguments } };
}

export function factsOf(shown: ShowResponse & { tensors?: Tensor[] }, host: string, cloud: boolean): ModelFacts {
  const fields = (shown.model_info ?? {}) as unknown as Record<string, unknown>;
  const architecture = String(fields['general.architecture'] ?? '');
  const [, amount, scale = ''] = /^([\d.]+)\s*([KMBT])/i.exec(shown.details?.parameter_size ?? '') ?? [];
  const ownChoice = /^num_ctx\s+(\d+)/m.exec(shown.parameters ?? '')?.[1] ?? process.env.OLLAMA_CONTEXT_LENGTH;
  const memory = cloud ? Infinity : isLoopback(host) ? totalmem() : REMOTE_MEMORY;
  // Ollama imports a model in this way when it doesn't know the model's own rules for splitting text.
  const splitsMarks = fields['tokenizer.ggml.model'] === 'gpt2' && fields['tokenizer.ggml.pre'] === 'default';
  const isGuessed =
    !!shown.capabilities?.includes('tools') &&
    shown.template?.includes('.Tools') === false &&
    !/^(RENDERER|PARSER) /m.test(shown.modelfile ?? '');
  return {
    capabilities: shown.capabilities ?? (shown.template?.includes('.Tools') ? ['completion', 'tools'] : ['completion']),
    family: shown.details?.family ?? architecture,
    parameters:
      Number(fields['general.parameter_count']) || Number(amount) * (SCALES[scale.toUpperCase()] ?? 0) || undefined,
    ...(splitsMarks && { splitsMarks }),
    ...(isGuessed && { isGuessed }),
    maxContext: Number(fields[`${architecture}.context_length`]) || undefined,
    usualContext: contextLengthFor(fields, memory, Number(ownChoice), shown.tensors ?? []),
  };
}

export function loadedOf(running: ModelResponse & { context_length?: number }): InstalledModel['loaded'] {
  const until = new Date(running.expires_at).getTime();
  return {
    bytes: running.size,
    gpuShare: running.size_vram / running.size || 0,
    contextLength: running.context_length,
    until: until < Date.now() + FOR_EVER_MS ? until : undefined,
  };
}

/** A build from source calls itself 0.0.0, and so counts as old. */
export const isAtLeast = (version: string | undefined, least: string): boolean =>
  !!version && version.localeCompare(least, 'en', { numeric: true }) >= 0;
