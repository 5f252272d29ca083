/** An embedding model of the Ollama on this machine. No text is sent anywhere else. */
import { isCloudTag, isLoopback, ollamaUrl } from '../../models/host';

interface Listed {
  name: string;
  digest?: string;
  size?: number;
  remote_host?: string;
  capabilities?: string[];
  details?: { family?: string };
}

export interface Embedder {
  /** Vectors are comparable only if this is the same. */
  id: string;
  /** The longest that it may hold up a search. */
  patienceMs: number;
  /** In a folder with more, only the matches by words are embedded. */
  maxPassages: number;
  /** Vectors of length 1. */
  embed(texts: string[], as: 'query' | 'passage'): Promise<Float32Array[]>;
}

const REQUEST_MS = 60_000;
export const PATIENCE_MS = 3000;
/** What these models were trained to see before a query and before a passage. */
const PREFIXES: [RegExp, string, string][] = [
  [/nomic-embed/, 'search_query: ', 'search_document: '],
  [/embeddinggemma/, 'task: search result | query: ', 'title: none | text: '],
  [/mxbai-embed|snowflake-arctic-embed(?!2)/, 'Represent this sentence for searching relevant passages: ', ''],
];

async function ask<T>(url: string, body?: object): Promise<T> {
  const response = await fetch(url, {
    ...(body && { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) }),
    redirect: 'error',
    signal: AbortSignal.timeout(REQUEST_MS),
  });
  if (!response.ok) throw new Error(await response.text());
  return (await response.json()) as T;
}

export function unit(values: number[]): Float32Array {
  const length = Math.hypot(...values);
  if (!Number.isFinite(length) || values.length === 0) throw new Error('The model gave no vector.');
  return Float32Array.from(values, (value) => value / (length || 1));
}

function embedderOf(host: string, model: string, id: string): Embedder {
  const [, query = '', passage = ''] = PREFIXES.find(([pattern]) => pattern.test(model)) ?? [];
  return {
    id,
    patienceMs: PATIENCE_MS,
    maxPassages: Infinity,
    async embed(texts, as) {
      const input = texts.map((text) => (as === 'query' ? query : passage) + text);
      const { embeddings } = await ask<{ embeddings: number[][] }>(`${host}/api/embed`, { model, input });
      if (embeddings.length !== texts.length) throw new Error('The model skipped a text.');
      return embeddings.map(unit);
    },
  };
}

const embeds = new Map<string, boolean>();

/** The smallest installed embedding model, since it has to share the machine with the chat model. */
export async function findEmbedder(address: string | undefined): Promise<Embedder | undefined> {
  if (!address) return undefined;
  const host = ollamaUrl(address);
  if (!isLoopback(host)) return undefined;
  const { models } = await ask<{ models?: Listed[] }>(`${host}/api/tags`);
  const unlikely = ({ name, details }: Listed): number => Number(!/embed|bert/i.test(`${name} ${details?.family}`));
  const local = (models ?? [])
    .filter(({ name, remote_host: remote }) => !remote && !isCloudTag(name))
    .sort((a, b) => unlikely(a) - unlikely(b) || (a.size ?? 0) - (b.size ?? 0) || a.name.localeCompare(b.name));
  for (const model of local) {
    const id = `${model.name} ${model.digest ?? ''}`;
    if (!embeds.has(id)) {
      const shown = model.capabilities
        ? model
        : await ask<Listed>(`${host}/api/show`, { model: model.name }).catch(() => undefined);
      if (shown) embeds.set(id, !shown.remote_host && !!shown.capabilities?.includes('embedding'));
    }
    if (embeds.get(id)) return embedderOf(host, model.name, id);
  }
  return undefined;
}
