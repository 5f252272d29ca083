/** Makes a model in Ollama from a GGUF file or a folder of safetensors. */
import { createHash } from 'node:crypto';
import { createReadStream, existsSync, readdirSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { CreateRequest } from 'ollama/browser';
import { badInput, messageOf, msgOf, WrenchyError } from '../../src/shared/errors';
import { msg, withCodes } from '../../src/shared/i18n';
import type { JobProgress } from '../../src/shared/models';
import { isFolder } from '../system/files';
import { betterTemplate, sourceTemplate } from './chat-template';
import { MODEL_FILE } from './hugging-face';
import type { OllamaEndpoint } from './ollama';
import { isAtLeast } from './ollama-shapes';

export interface Job {
  onProgress(progress: JobProgress): void;
  signal: AbortSignal;
}

/** Smaller models lose too much at four bits, and are small anyway. */
const FOUR_BIT_FROM_BYTES = 2e9;

/**
 * Newer Ollamas take safetensors only for MLX, which few machines and models have. No version number says which, but
 * they refuse a GGUF quantization before they look for the files.
 */
export async function convertsSafetensors(endpoint: OllamaEndpoint, signal: AbortSignal): Promise<boolean> {
  const files = { 'model.safetensors': `sha256:${'0'.repeat(64)}` };
  const request = { model: 'wrenchy-probe', files, quantize: 'q4_K_M', stream: false };
  const said = await endpoint
    .client(signal)
    .create(request as CreateRequest & { stream: false })
    .then(() => '', messageOf);
  return !/unsupported quantize type/.test(said);
}

async function modelFiles(path: string): Promise<string[]> {
  if (!existsSync(path)) throw badInput(msg('models.doesNotExist', { path }));
  if (!isFolder(path)) {
    const file = await open(path);
    const { buffer } = await file.read(Buffer.alloc(4), 0, 4).finally(() => file.close());
    if (buffer.toString() === 'GGUF') return [path];
    throw badInput(msg('models.notGgufFile', { name: basename(path) }));
  }
  const names = readdirSync(path);
  if (names.some((name) => name.endsWith('.safetensors')))
    return names.filter((name) => MODEL_FILE.test(name)).map((name) => join(path, name));
  const [gguf, ...others] = names.filter((name) => /\.gguf$/i.test(name) && !/mmproj/i.test(name));
  if (gguf && others.length === 0) return [join(path, gguf)];
  throw new WrenchyError(
    'bad-input',
    gguf ? msg('models.holdsSeveralGgufFiles', { path }) : msg('models.holdsNoGgufSafetensors', { path }),
  );
}

async function upload(
  endpoint: OllamaEndpoint,
  path: string,
  signal: AbortSignal,
): Promise<{ digest: string; bytes: number }> {
  const hash = createHash('sha256');
  const reading = createReadStream(path, { highWaterMark: 1 << 20 });
  await pipeline(reading, hash, { signal });
  const digest = `sha256:${hash.digest('hex')}`;
  const url = `${endpoint.host}/api/blobs/${digest}`;
  if (!(await endpoint.fetch(url, { method: 'HEAD', signal })).ok) {
    const body = createReadStream(path, { highWaterMark: 1 << 20 });
    // A request that may be redirected keeps a copy of its whole body in memory.
    const response = await endpoint.fetch(url, {
      method: 'POST',
      body,
      duplex: 'half',
      redirect: 'error',
      window: null,
      signal,
    } as unknown as RequestInit);
    if (!response.ok) throw new Error(await response.text());
  }
  return { digest, bytes: reading.bytesRead };
}

export async function importFiles(
  endpoint: OllamaEndpoint,
  path: string,
  model: string,
  { onProgress, signal }: Job,
): Promise<void> {
  const paths = await modelFiles(path);
  const weights = paths.find((file) => file.endsWith('.safetensors')) ?? paths[0] ?? path;
  const areTensors = weights.endsWith('.safetensors');
  const isForMlx = areTensors && !(await convertsSafetensors(endpoint, signal));
  const files: Record<string, string> = {};
  let size = 0;
  onProgress({ ...withCodes({ status: msg('models.copyingModelOllama') }) });
  for (const file of paths) {
    const { digest, bytes } = await upload(endpoint, file, signal);
    files[basename(file)] = digest;
    size += bytes;
  }
  const client = endpoint.client(signal);
  const create = async (request: object): Promise<void> => {
    for await (const { status, completed, total } of await client.create({
      ...request,
      model,
      stream: true,
    } as CreateRequest & { stream: true })) {
      onProgress(
        status.startsWith('quantizing')
          ? { ...withCodes({ status: msg('models.makingModelSmaller') }), completed, total }
          : { ...withCodes({ status: msg('models.convertingModel') }) },
      );
    }
  };
  const [eightBits, fourBits] = isForMlx ? ['int8', 'int4'] : ['q8_0', 'q4_K_M'];
  const quantize = size < FOUR_BIT_FROM_BYTES ? eightBits : fourBits;
  await create({ files, ...(areTensors && { quantize }) }).catch((error: unknown) => {
    if (!/unsupported architecture|MLX/i.test(messageOf(error))) throw error;
    throw badInput(msg('models.ollamaCannotConvert', { cause: msgOf(error) }));
  });
  // From then on Ollama runs the model's own template.
  if (isAtLeast(await endpoint.version(signal), '0.30')) return;
  const source = await sourceTemplate(weights).catch(() => undefined);
  const better = source && (await betterTemplate(source, await client.show({ model })));
  if (better)
    await create({ from: model, template: better.template, ...(better.stop && { parameters: { stop: better.stop } }) });
}
