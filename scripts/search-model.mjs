// The small embedding model that ships with the app: all-MiniLM-L6-v2, and the WebAssembly runtime for it.
import { createHash } from 'node:crypto';
import { copyFileSync, existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { CACHE } from './electron-runtime.mjs';

const ROOT = join(import.meta.dirname, '..');
export const SEARCH_MODEL = join(ROOT, 'out', 'search-model');
const RUNTIME = join(ROOT, 'node_modules', 'onnxruntime-web', 'dist', 'ort-wasm-simd-threaded.wasm');
const REVISION = 'Xenova/all-MiniLM-L6-v2/resolve/751bff37182d3f1213fa05d7196b954e230abad9';
const FILES = {
  'onnx/model_quantized.onnx': 'afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1',
  'tokenizer.json': 'da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0',
  'tokenizer_config.json': '9261e7d79b44c8195c1cada2b453e55b00aeb81e907a6664974b4d7776172ab3',
};
const CREDIT = `all-MiniLM-L6-v2 is by the Sentence Transformers project, converted to ONNX by Xenova, under the Apache
License 2.0 (https://www.apache.org/licenses/LICENSE-2.0). ONNX Runtime is by Microsoft, under the MIT License.
`;
const DOWNLOAD_MS = 300_000;

const hashOf = (bytes) => createHash('sha256').update(bytes).digest('hex');

async function cached(path, hash) {
  const file = join(CACHE, 'search-model', hash);
  if (existsSync(file) && hashOf(readFileSync(file)) === hash) return file;
  const url = `${process.env.HF_ENDPOINT || 'https://huggingface.co'}/${REVISION}/${path}`;
  const response = await fetch(url, { signal: AbortSignal.timeout(DOWNLOAD_MS) });
  if (!response.ok) throw new Error(`${url} gave HTTP ${response.status}`);
  const bytes = Buffer.from(await response.arrayBuffer());
  if (hashOf(bytes) !== hash) throw new Error(`${url} is not the file that was expected`);
  mkdirSync(join(CACHE, 'search-model'), { recursive: true });
  writeFileSync(file, bytes);
  return file;
}

/** The folder is there whole or not at all. */
export async function installSearchModel() {
  const partial = `${SEARCH_MODEL}.partial`;
  const sources = await Promise.all(Object.entries(FILES).map(([path, hash]) => cached(path, hash)));
  mkdirSync(partial, { recursive: true });
  Object.keys(FILES).forEach((path, at) => copyFileSync(sources[at], join(partial, basename(path))));
  copyFileSync(RUNTIME, join(partial, 'runtime.wasm'));
  writeFileSync(join(partial, 'NOTICE.txt'), CREDIT);
  rmSync(SEARCH_MODEL, { recursive: true, force: true });
  renameSync(partial, SEARCH_MODEL);
}
