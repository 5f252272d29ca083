import { expect, test } from 'vitest';
import { cacheBytes } from './cache-size';
import { contextLengthFor } from './context-length';
import { factsOf } from './ollama-shapes';

const GB = 2 ** 30;
const infoOf = (architecture, fields) => ({
  'general.architecture': architecture,
  ...Object.fromEntries(
    Object.entries({ context_length: 131_072, ...fields }).map(([key, value]) => [`${architecture}.${key}`, value]),
  ),
});
const tensorsOf = (count, shapesOf) =>
  Array.from({ length: count }, (_, layer) =>
    Object.entries({ attn_norm: [1], ...shapesOf(layer) }).map(([name, shape]) => ({
      name: `blk.${layer}.${name}.weight`,
      shape,
    })),
  ).flat();
const perToken = (info, tensors = []) => (cacheBytes(info, tensors, 16_384) - cacheBytes(info, tensors, 8192)) / 8192;
const sizes = (info, tensors) => [8, 16, 32].map((size) => contextLengthFor(info, size * GB, undefined, tensors));

test.each([
  ['a number', 4],
  ['an array', Array.from({ length: 32 }, (_, layer) => (layer % 4 === 3 ? 4 : 0))],
  ['withheld', null],
])('a hybrid pays only for its attention layers, when their head count is %s', (_, count) => {
  const info = infoOf('qwen35', {
    block_count: 32,
    full_attention_interval: 4,
    'attention.head_count': 16,
    'attention.head_count_kv': count,
    'attention.key_length': 256,
    'ssm.conv_kernel': 4,
    'ssm.state_size': 128,
    'ssm.group_count': 16,
    'ssm.inner_size': 4096,
  });
  const tensors = tensorsOf(32, (layer) => (layer % 4 === 3 ? { attn_k: [4096, 1024] } : { attn_qkv: [4096, 8192] }));
  expect(perToken(info, tensors)).toBe(32_768);
  expect(cacheBytes(info, tensors, 0)).toBe(24 * (3 * 8192 + 128 * 4096) * 4);
  expect(sizes(info, tensors)).toEqual([16_384, 32_768, 32_768]);
});

test('layers in no regular order are found by their tensors', () => {
  const info = infoOf('lfm2', {
    block_count: 16,
    embedding_length: 2048,
    'attention.head_count': 32,
    'attention.head_count_kv': null,
  });
  const tensors = tensorsOf(16, (layer) => ([2, 5, 8, 10, 12, 14].includes(layer) ? { attn_k: [2048, 512] } : {}));
  expect([perToken(info, tensors), perToken(info)]).toEqual([6 * 512 * 4, 16 * 512 * 4]);
  const usual = (shown) => factsOf({ model_info: info, ...shown }, 'http://box:11434', false).usualContext;
  info['lfm2.attention.key_length'] = 256;
  expect([usual({ tensors }), usual({})]).toEqual([32_768, 8192]);
});

test('a sliding layer costs its window, however long the context', () => {
  const fields = {
    block_count: 48,
    'attention.head_count': 16,
    'attention.head_count_kv': 8,
    'attention.key_length': 256,
    'attention.sliding_window': 1024,
  };
  expect(cacheBytes(infoOf('gemma3', fields), [], 8192)).toBe((8 * 8192 + 40 * 1536) * 8192);
  expect(sizes(infoOf('gemma3', fields))).toEqual([4096, 8192, 32_768]);
  // Phi-3 names a window, and Ollama still keeps everything.
  expect(perToken(infoOf('phi3', fields))).toBe(48 * 8192);
});

test("Gemma 4's two kinds of layer have their own heads, and shared layers cost nothing", () => {
  const fields = {
    block_count: 30,
    'attention.head_count': 16,
    'attention.head_count_kv': null,
    'attention.key_length': 512,
    'attention.key_length_swa': 256,
    'attention.sliding_window': 1024,
    'attention.sliding_window_pattern': null,
  };
  const withEvery = (period) =>
    tensorsOf(30, (layer) =>
      (layer + 1) % period
        ? { attn_k: [2816, 2048], attn_q_norm: [256] }
        : { attn_k: [2816, 1024], attn_q_norm: [512] },
    );
  expect(cacheBytes(infoOf('gemma4', fields), withEvery(6), 8192)).toBe(5 * 8192 * 4096 + 25 * 4608 * 8192);
  expect(sizes(infoOf('gemma4', fields), withEvery(6))).toEqual([4096, 16_384, 32_768]);
  expect(perToken(infoOf('gemma4', { ...fields, 'attention.shared_kv_layers': 15 }), withEvery(5))).toBe(3 * 4096);
});

test('a model that gives no shape is taken for an 8B', () => {
  expect(sizes(infoOf('x', {}))).toEqual([4096, 8192, 16_384]);
  expect(sizes(infoOf('x', { block_count: 32, 'attention.head_count_kv': 8 }))).toEqual([4096, 8192, 16_384]);
});
