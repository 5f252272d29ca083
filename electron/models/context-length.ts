import type { ModelFacts, ModelInfo } from '../../src/shared/models';
import { cacheBytes, type Tensor } from './cache-size';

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
export function contextLengthFor(
  modelInfo: Record<string, unknown>,
  memoryBytes: number,
  wanted?: number,
  tensors: Tensor[] = [],
): number {
  const bytesFor = (size: number): number => cacheBytes(modelInfo, tensors, size) ?? size * USUAL_BYTES_PER_TOKEN;
  const affordable = SIZES.find((size) => bytesFor(size) <= memoryBytes * MEMORY_SHARE) ?? SMALLEST;
  const trained = Number(modelInfo[`${String(modelInfo['general.architecture'])}.context_length`]);
  return Math.min(wanted || affordable, trained || wanted || SMALLEST);
}

/** A model with the window that its requests use: the size that is `wanted`, if any, within the model's limit. */
export function infoOf(facts: ModelFacts, wanted: number | undefined, remote: boolean): ModelInfo {
  const { maxContext = Infinity, usualContext = WHEN_UNKNOWN, ...rest } = facts;
  return { ...rest, contextLength: Math.min(wanted || usualContext, maxContext), remote };
}
