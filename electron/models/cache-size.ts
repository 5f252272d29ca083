/** How much memory a model's context takes, from what `/api/show` says of its layers. */

export interface Tensor {
  name: string;
  shape: number[];
}

/** Every nth layer sees the whole context, and the others only a window. Ollama has these in its code, not in the file. */
const FULL_LAYER_EVERY: Record<string, number> = {
  gemma3: 6,
  gemma3n: 5,
  gemma4: 6,
  gptoss: 2,
  'gpt-oss': 2,
  olmo3: 4,
};
/** Ollama's own engine keeps more than the window for these. */
const KEPT_TOKENS: Record<string, number> = { gemma4: 4096, gptoss: 4096, 'gpt-oss': 4096 };
const BATCH_TOKENS = 512;
const CACHE_VALUE_BYTES = 2;
const STATE_VALUE_BYTES = 4;
/** For a count that differs by layer and can't be read anywhere. */
const USUAL_KV_HEADS = 8;
const MAX_LAYERS = 1024;

/**
 * A model's layers. Ollama sends an array as `null` unless it is asked for the whole vocabulary too, so what
 * differs by layer is read from the tensors, which it always lists.
 */
class Layers {
  private readonly architecture: string;
  private readonly shapes: Map<string, number[]>;

  constructor(
    private readonly info: Record<string, unknown>,
    tensors: Tensor[],
  ) {
    this.architecture = String(info['general.architecture']);
    this.shapes = new Map(tensors.map(({ name, shape }) => [name, shape]));
  }

  private field(name: string): unknown {
    return this.info[`${this.architecture}.${name}`];
  }

  number(name: string, layer = 0): number {
    const value = this.field(name);
    return Number(Array.isArray(value) ? value[layer] : value) || 0;
  }

  private shape(layer: number, name: string): number[] | undefined {
    return this.shapes.get(`blk.${layer}.${name}.weight`);
  }

  private isSliding(layer: number): boolean {
    if (!this.number('attention.sliding_window')) return false;
    const pattern = this.field('attention.sliding_window_pattern');
    if (Array.isArray(pattern)) return !!pattern[layer];
    // Where the two kinds of layer have heads of different sizes, the size tells the kind.
    const [headSize] = this.shape(layer, 'attn_q_norm') ?? [];
    const slidingSize = this.number('attention.key_length_swa');
    if (headSize && slidingSize && slidingSize !== this.number('attention.key_length')) return headSize === slidingSize;
    const period = Number(pattern) || FULL_LAYER_EVERY[this.architecture];
    return !!period && (layer + 1) % period !== 0;
  }

  /** None for a recurrent layer. */
  private kvHeads(layer: number, keySize: number): number {
    const count = this.field('attention.head_count_kv');
    if (Array.isArray(count)) return this.number('attention.head_count_kv', layer);
    const interval = this.number('full_attention_interval');
    if (interval && (layer + 1) % interval !== 0) return 0;
    const heads = this.number('attention.head_count', layer);
    if (count !== null) return Number(count) || heads;
    const keyWidth = this.shape(layer, 'attn_k')?.[1];
    if (keyWidth) return keyWidth / keySize;
    const hasNoAttention = this.shape(layer, 'attn_norm') && !this.shape(layer, 'attn_output');
    return hasNoAttention ? 0 : Math.min(heads || Infinity, USUAL_KV_HEADS);
  }

  private stateBytes(): number {
    const ssm = (name: string): number => this.number(`ssm.${name}`);
    const convolved = ssm('inner_size') + 2 * ssm('group_count') * ssm('state_size');
    const values = Math.max(0, ssm('conv_kernel') - 1) * convolved + ssm('state_size') * ssm('inner_size');
    return values * STATE_VALUE_BYTES;
  }

  bytes(layer: number, tokens: number): number {
    const sliding = this.isSliding(layer);
    const size = (name: string): number =>
      (sliding && this.number(`attention.${name}_swa`)) || this.number(`attention.${name}`);
    const keySize = size('key_length') || this.number('embedding_length') / this.number('attention.head_count', layer);
    const heads = this.kvHeads(layer, keySize);
    if (heads === 0) return this.stateBytes();
    const window = Math.max(this.number('attention.sliding_window'), KEPT_TOKENS[this.architecture] ?? 0);
    const kept = sliding ? Math.min(tokens, window + BATCH_TOKENS) : tokens;
    return kept * heads * (keySize + (size('value_length') || keySize)) * CACHE_VALUE_BYTES;
  }
}

/** Undefined when the model doesn't give its shape. */
export function cacheBytes(info: Record<string, unknown>, tensors: Tensor[], tokens: number): number | undefined {
  const layers = new Layers(info, tensors);
  // The last layers of some models read the cache of earlier ones.
  const count = Math.min(MAX_LAYERS, layers.number('block_count') - layers.number('attention.shared_kv_layers'));
  let total = 0;
  for (let layer = 0; layer < count; layer++) total += layers.bytes(layer, tokens);
  return total > 0 && Number.isFinite(total) ? total : undefined;
}
