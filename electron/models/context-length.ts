import type { ModelFacts, ModelInfo } from '../../src/shared/models';

const SIZES = [32_768, 16_384, 8192];
const SMALLEST = 4096;
const WHEN_UNKNOWN = 8192;
/** What a model that gives no shape is assumed to need: about that of an 8B. */
const USUAL_BYTES_PER_TOKEN = 150_000;
/** The share of memory for the context. It is modest because the graphics card, whose size isn't known, has to hold it. */
const MEMORY_SHARE = 1 / 12;

/**
 * The one `num_ctx` for a model. It rests on nothing that varies between requests, because a change makes Ollama
 * load the model again. `wanted` is the user's own choice, if they made one.
 */
export function contextLengthFor(modelInfo: Record<string, unknown>, memoryBytes: number, wanted?: number): number {
  const field = (name: string): number => {
    const value = modelInfo[`${String(modelInfo['general.architecture'])}.${name}`];
    return Number(Array.isArray(value) ? Math.max(...(value as number[])) : value) || 0;
  };
  const heads = field('attention.head_count');
  const headSize = field('attention.key_length') || field('embedding_length') / heads;
  // A key and a value of two bytes each, for every head of every layer.
  const bytesPerToken =
    field('block_count') * (field('attention.head_count_kv') || heads) * headSize * 4 || USUAL_BYTES_PER_TOKEN;
  const affordable = SIZES.find((size) => size * bytesPerToken <= memoryBytes * MEMORY_SHARE) ?? SMALLEST;
  return Math.min(wanted || affordable, field('context_length') || wanted || SMALLEST);
}

/** A model with the window that its requests use: the size that is `wanted`, if any, within the model's limit. */
export function infoOf(facts: ModelFacts, wanted: number | undefined, remote: boolean): ModelInfo {
  const { maxContext = Infinity, usualContext = WHEN_UNKNOWN, ...rest } = facts;
  return { ...rest, contextLength: Math.min(wanted || usualContext, maxContext), remote };
}
