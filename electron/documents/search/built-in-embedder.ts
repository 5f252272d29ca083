import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { DocumentWorker } from '../document-worker';
import { unit, type Embedder } from './embedder';

/** Of the model that ships with the app. A build that could not download it has none. */
export function searchModelFolder(build: string): string | undefined {
  const folder = join(build, '..', 'search-model');
  return existsSync(folder) ? folder : undefined;
}

export function builtInEmbedder(build: string): Embedder | undefined {
  const folder = searchModelFolder(build);
  if (!folder) return undefined;
  const worker = new DocumentWorker(build);
  return {
    id: 'built-in all-MiniLM-L6-v2',
    // Enough for a few dozen files on a slow machine, and for some minutes of work in the background.
    patienceMs: 12_000,
    maxPassages: 2000,
    embed: async (texts) => (await worker.run('embed', ['The search', folder, texts])).map(unit),
  };
}
