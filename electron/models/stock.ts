/** Gets a model into Ollama: from its library, from Hugging Face, or from files on this machine. */
import { createHash } from 'node:crypto';
import { createReadStream, existsSync, readdirSync, rmSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { CreateRequest } from 'ollama/browser';
import { messageOf, WrenchyError } from '../../src/shared/errors';
import type { JobProgress, ModelSource } from '../../src/shared/models';
import { isFolder } from '../system/files';
import { expandHome } from '../system/paths';
import { betterTemplate, sourceTemplate } from './chat-template';
import { download, MODEL_FILE, parseRepository } from './hugging-face';
import type { OllamaEndpoint } from './ollama';
import { explain } from './ollama-errors';

export interface Job {
  onProgress(progress: JobProgress): void;
  signal: AbortSignal;
}

/** Smaller models lose too much at four bits, and are small anyway. */
const FOUR_BIT_FROM_BYTES = 2e9;

async function pull(endpoint: OllamaEndpoint, name: string, { onProgress, signal }: Job): Promise<void> {
  const layers = new Map<string, { completed: number; total: number }>();
  try {
    for await (const { status, digest, completed = 0, total = 0 } of await endpoint
      .client(signal)
      .pull({ model: name, stream: true })) {
      if (digest) layers.set(digest, { completed, total });
      const sum = (key: 'completed' | 'total'): number =>
        [...layers.values()].reduce((all, layer) => all + layer[key], 0);
      onProgress(
        digest ? { status: `Downloading ${name}`, completed: sum('completed'), total: sum('total') } : { status },
      );
    }
  } catch (error) {
    const said = messageOf(error);
    if (/file does not exist|invalid model name/.test(said))
      throw new WrenchyError(
        'model-missing',
        `Ollama's library has no model called ${name}. Check the name at ollama.com/library.`,
      );
    if (!/pull model manifest|dial tcp|no such host|max retries|timeout|proxy/i.test(said)) throw error;
    throw new WrenchyError(
      'library-unreachable',
      "Ollama's library can't be reached. Check the connection, or get a model from Hugging Face or a file.",
    );
  }
}

async function modelFiles(path: string): Promise<string[]> {
  if (!existsSync(path)) throw new WrenchyError('bad-input', `${path} does not exist.`);
  if (!isFolder(path)) {
    const file = await open(path);
    const { buffer } = await file.read(Buffer.alloc(4), 0, 4).finally(() => file.close());
    if (buffer.toString() === 'GGUF') return [path];
    throw new WrenchyError('bad-input', `${basename(path)} is not a GGUF file. For safetensors, choose their folder.`);
  }
  const names = readdirSync(path);
  if (names.some((name) => name.endsWith('.safetensors')))
    return names.filter((name) => MODEL_FILE.test(name)).map((name) => join(path, name));
  const [gguf, ...others] = names.filter((name) => /\.gguf$/i.test(name) && !/mmproj/i.test(name));
  if (gguf && others.length === 0) return [join(path, gguf)];
  throw new WrenchyError(
    'bad-input',
    gguf ? `${path} holds several GGUF files. Choose one.` : `${path} holds no GGUF or safetensors model.`,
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

async function importFiles(
  endpoint: OllamaEndpoint,
  path: string,
  model: string,
  { onProgress, signal }: Job,
): Promise<void> {
  const paths = await modelFiles(path);
  const weights = paths.find((file) => file.endsWith('.safetensors')) ?? paths[0] ?? path;
  const files: Record<string, string> = {};
  let size = 0;
  onProgress({ status: 'Copying the model to Ollama' });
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
          ? { status: 'Making the model smaller', completed, total }
          : { status: 'Converting the model' },
      );
    }
  };
  const quantize = size < FOUR_BIT_FROM_BYTES ? 'q8_0' : 'q4_K_M';
  await create({ files, ...(weights.endsWith('.safetensors') && { quantize }) }).catch((error: unknown) => {
    if (!/unsupported architecture/i.test(messageOf(error))) throw error;
    throw new WrenchyError(
      'bad-input',
      `Ollama can't convert this kind of model (${messageOf(error)}). Use a GGUF build of it.`,
    );
  });
  const source = await sourceTemplate(weights).catch(() => undefined);
  const better = source && (await betterTemplate(source, await client.show({ model })));
  if (better)
    await create({ from: model, template: better.template, ...(better.stop && { parameters: { stop: better.stop } }) });
}

export function modelNameOf(source: ModelSource): string {
  if (source.kind === 'library') return source.name.trim();
  const { repository, quantization } =
    source.kind === 'local' ? { repository: source.path, quantization: undefined } : parseRepository(source.repository);
  const clean = (text: string): string =>
    text
      .toLowerCase()
      .replace(/[.-]gguf$/, '')
      .replace(/[^a-z0-9._-]+/g, '-')
      .replace(/^[^a-z0-9]+/, '')
      .slice(-70);
  return `${clean(basename(repository)) || 'imported'}${quantization ? `:${clean(quantization)}` : ''}`;
}

const listedAs = (name: string): string => (name.includes(':') ? name : `${name}:latest`);

/** An import never replaces a model that is there. */
async function unusedName(endpoint: OllamaEndpoint, wanted: string): Promise<string> {
  const taken = (await endpoint.list()).map(({ name }) => name.toLowerCase());
  let name = wanted;
  for (let n = 2; taken.includes(listedAs(name)); n++) name = `${wanted}-${n}`;
  return name;
}

/** Resolves with the model's name as Ollama lists it. */
export async function stock(endpoint: OllamaEndpoint, home: string, source: ModelSource, job: Job): Promise<string> {
  const name = source.kind === 'library' ? modelNameOf(source) : await unusedName(endpoint, modelNameOf(source));
  try {
    if (source.kind === 'library') await pull(endpoint, name, job);
    else if (source.kind === 'local') await importFiles(endpoint, expandHome(source.path.trim()), name, job);
    else {
      const folder = join(home, 'downloads', source.repository.replace(/\W+/g, '-'));
      await download(source.repository, folder, job.onProgress, job.signal);
      await importFiles(endpoint, folder, name, job);
      rmSync(folder, { recursive: true });
    }
  } catch (error) {
    throw job.signal.aborted ? new WrenchyError('cancelled', 'Cancelled.') : explain(error, { host: endpoint.host });
  }
  endpoint.forget();
  return listedAs(name);
}
