/** Ranking by embeddings. It only ever adds to ranking by words: when Ollama is slow or fails, it gives nothing. */
import { setTimeout as delay } from 'node:timers/promises';
import { abortable } from '../../../src/shared/async';
import { findEmbedder, type Embedder } from './embedder';

export interface VectorStore {
  /** Some passages that have no vector from this model yet. */
  unembedded(model: string, limit: number): { id: number; text: string }[];
  saveVectors(model: string, vectors: [id: number, vector: Float32Array][]): void;
}

export interface QueryVector {
  model: string;
  vector: Float32Array;
}

/** The longest that Ollama can hold up a search. */
const PATIENCE_MS = 3000;
const LOOK_AGAIN_MS = 30_000;
const BATCH = 16;
/** Every passage is a little like every question, so only those near the best count. */
const MIN_SIMILARITY = 0.2;
const NEAR_BEST = 0.8;

export class Meaning {
  private found?: { at: number; embedder: Promise<Embedder | undefined> };
  private readonly filling = new Set<VectorStore>();
  /** Ollama is not asked while it still owes an answer that came too late. */
  private overdue?: Promise<unknown>;
  private waiting = 0;

  constructor(readonly host: string | undefined) {}

  /** Also starts embedding the store's new passages, which goes on in the background if it takes long. */
  async vectorFor(query: string, store: VectorStore): Promise<QueryVector | undefined> {
    if (this.overdue) return undefined;
    let result: QueryVector | undefined;
    const asked = this.embedder().then(async (embedder) => {
      const [vector] = (await embedder?.embed([query.slice(0, 2000)], 'query')) ?? [];
      if (embedder && vector) result = { model: embedder.id, vector };
      return embedder;
    });
    const filled = asked.then((embedder) => embedder && this.fill(embedder, store)).catch(() => this.rest());
    this.waiting++;
    await abortable(filled, AbortSignal.timeout(PATIENCE_MS)).catch(() => {
      if (!result) this.overdue = asked.catch(() => undefined).finally(() => (this.overdue = undefined));
    });
    this.waiting--;
    return result;
  }

  private embedder(): Promise<Embedder | undefined> {
    if (!this.found || Date.now() - this.found.at > LOOK_AGAIN_MS)
      this.found = { at: Date.now(), embedder: findEmbedder(this.host) };
    return this.found.embedder;
  }

  private rest(): void {
    this.found = { at: Date.now(), embedder: Promise.resolve(undefined) };
  }

  private async fill(embedder: Embedder, store: VectorStore): Promise<void> {
    if (this.filling.has(store)) return;
    this.filling.add(store);
    try {
      for (let batch; (batch = store.unembedded(embedder.id, BATCH)).length > 0;) {
        const started = Date.now();
        const vectors = await embedder.embed(
          batch.map(({ text }) => text),
          'passage',
        );
        store.saveVectors(
          embedder.id,
          batch.map(({ id }, at) => [id, vectors[at]!]),
        );
        // In the background, leave half of the time to the model that is answering.
        if (this.waiting === 0) await delay(Date.now() - started, undefined, { ref: false });
      }
    } finally {
      this.filling.delete(store);
    }
  }
}

/** The ids of the vectors that are close to the query, closest first. */
export function closest(query: Float32Array, vectors: Iterable<[number, Float32Array]>): number[] {
  const scored = Array.from(vectors, ([id, vector]) => {
    let similarity = 0;
    for (let at = 0; at < query.length; at++) similarity += query[at]! * (vector[at] ?? 0);
    return { id, similarity };
  }).sort((a, b) => b.similarity - a.similarity);
  const floor = Math.max(MIN_SIMILARITY, (scored[0]?.similarity ?? 0) * NEAR_BEST);
  return scored.filter(({ similarity }) => similarity >= floor).map(({ id }) => id);
}

/** Reciprocal rank fusion. The small constant keeps the leader of each list near the top; words win a tie. */
export function fuse(byWords: number[], byMeaning: number[]): number[] {
  const scores = new Map<number, number>();
  for (const ranking of [byWords, byMeaning])
    ranking.forEach((id, rank) => scores.set(id, (scores.get(id) ?? 0) + 1 / (rank + 2)));
  return [...scores].sort((a, b) => b[1] - a[1]).map(([id]) => id);
}
