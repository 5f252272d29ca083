/** Gets a model into Ollama: from its library, from Hugging Face, or from files on this machine. */
import { rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { cancelled, hasCode, messageOf, WrenchyError } from '../../src/shared/errors';
import { msg, withCodes } from '../../src/shared/i18n';
import type { ModelSource } from '../../src/shared/models';
import { expandHome } from '../system/paths';
import { download, parseRepository } from './hugging-face';
import { convertsSafetensors, importFiles, type Job } from './import';
import type { OllamaEndpoint } from './ollama';
import { explain, NEEDS_NEWER } from './ollama-errors';
import { tryModel } from './trial';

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
        digest
          ? {
              ...withCodes({ status: msg('models.downloading', { name }) }),
              completed: sum('completed'),
              total: sum('total'),
            }
          : { status },
      );
    }
  } catch (error) {
    const said = messageOf(error);
    if (NEEDS_NEWER.test(said)) throw error;
    if (/file does not exist|invalid model name/.test(said))
      throw new WrenchyError('model-missing', msg('models.notInLibrary', { name }));
    if (!/pull model manifest|dial tcp|no such host|max retries|timeout|proxy/i.test(said)) throw error;
    throw new WrenchyError('library-unreachable', msg('models.libraryUnreachable'));
  }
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

async function tryImport(endpoint: OllamaEndpoint, name: string, { onProgress, signal }: Job): Promise<void> {
  const status = msg('models.tryingModel');
  onProgress(withCodes({ status }));
  const remark = await tryModel(endpoint, name, signal).catch(async (error: unknown) => {
    if (hasCode(error, 'ollama-outdated')) await endpoint.remove(name);
    throw error;
  });
  if (remark) onProgress(withCodes({ status, remark }));
}

/** Resolves with the model's name as Ollama lists it. */
export async function stock(endpoint: OllamaEndpoint, home: string, source: ModelSource, job: Job): Promise<string> {
  const name = source.kind === 'library' ? modelNameOf(source) : await unusedName(endpoint, modelNameOf(source));
  try {
    if (source.kind === 'library') await pull(endpoint, name, job);
    else if (source.kind === 'local') await importFiles(endpoint, expandHome(source.path.trim()), name, job);
    else {
      const folder = join(home, 'downloads', source.repository.replace(/\W+/g, '-'));
      await download(source.repository, folder, job.onProgress, job.signal, () =>
        convertsSafetensors(endpoint, job.signal),
      );
      await importFiles(endpoint, folder, name, job);
      rmSync(folder, { recursive: true });
    }
    endpoint.forget();
    if (source.kind !== 'library') await tryImport(endpoint, listedAs(name), job);
  } catch (error) {
    const context = { host: endpoint.host, ...(NEEDS_NEWER.test(messageOf(error)) && { model: name }) };
    throw job.signal.aborted ? cancelled() : explain(error, context);
  }
  return listedAs(name);
}
