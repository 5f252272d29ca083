/**
 * Runs the embedding model that ships with the app. It is on WebAssembly although ONNX Runtime's native build is
 * faster, because that one reports to its maker and needs a binary for each system.
 */
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Tokenizer } from '@huggingface/tokenizers';
import { env, InferenceSession, Tensor } from 'onnxruntime-web/wasm';

/** As many as the model was trained on. */
const MAX_TOKENS = 256;

let loaded: Promise<[Tokenizer, InferenceSession]> | undefined;

async function load(folder: string): Promise<[Tokenizer, InferenceSession]> {
  const json = async (name: string): Promise<object> =>
    JSON.parse(await readFile(join(folder, name), 'utf8')) as object;
  env.wasm.numThreads = 1;
  env.wasm.wasmBinary = await readFile(join(folder, 'runtime.wasm'));
  return [
    new Tokenizer(await json('tokenizer.json'), await json('tokenizer_config.json')),
    await InferenceSession.create(await readFile(join(folder, 'model_quantized.onnx'))),
  ];
}

/** For each text, the sum of its tokens' vectors. */
export async function sentenceVectors(folder: string, texts: string[]): Promise<number[][]> {
  const [tokenizer, session] = await (loaded ??= load(folder));
  const vectors: number[][] = [];
  for (const text of texts) {
    const ids: number[] = tokenizer.encode(text).ids.slice(0, MAX_TOKENS);
    const row = (values: number[]): Tensor => new Tensor('int64', BigInt64Array.from(values, BigInt), [1, ids.length]);
    const output = await session.run({
      input_ids: row(ids),
      attention_mask: row(ids.map(() => 1)),
      token_type_ids: row(ids.map(() => 0)),
    });
    const states = output.last_hidden_state!.data as Float32Array;
    const sum = new Array<number>(states.length / ids.length).fill(0);
    states.forEach((value, at) => (sum[at % sum.length]! += value));
    vectors.push(sum);
  }
  return vectors;
}
