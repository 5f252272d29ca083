/** Ranking by embeddings. It only ever adds to ranking by words: when a model is slow or fails, it gives nothing. */
import { setTimeout as delay } from 'node:timers/promises';
import { abortable } from '../../../src/shared/async';
import { findEmbedder, PATIENCE_MS, type Embedder } from './embedder';

export interface VectorStore {
  /** How many passages it has. */
  size(): number;
  /** Some passages that have no vector from this model yet. */
  unembedded(model: string, limit: number): { id: number; text: string }[];
  saveVectors(model: string, vectors: [id: number, vector: Float32Array][]): void;
}

export interface QueryVector {
  model: string;
  vector: Float32Array;
}

export interface Asked extends QueryVector {
  /** More vectors from the same model, unless it fails or takes too long. */
  vectorsOf(texts: string[]): Promise<Float32Array[] | undefined>;
}

const LOOK_AGAIN_MS = 30_000;
const BATCH = 16;
const MAX_REMEMBERED = 5000;
/** Every passage is a little like every question, so only those near the best count. */
const MIN_SIMILARITY = 0.2;
const NEAR_BEST = 0.8;

export class Meaning {
  private found?: { at: number; embedder: Promise<Embedder | undefined> };
  private readonly filling = new Set<VectorStore>();
  /** Ollama is not asked while it still owes an answer that came too late. */
  private overdue?: Promise<unknown>;
  private waiting = 0;

  private readonly remembered = new Map<string, Float32Array>();

  /** `builtIn` serves when the Ollama at `host` has no embedding model, or that one fails. */
  constructor(
    readonly host: string | undefined,
    private readonly builtIn?: Embedder,
  ) {}

  /** Also starts embedding the store's new passages, which goes on in the background if it takes long. */
  async vectorFor(query: string, store: VectorStore): Promise<Asked | undefined> {
    const installed = this.overdue ? undefined : await this.installed();
    const asked = installed && (await this.ask(installed, query, store));
    return asked ?? (this.builtIn && (await this.ask(this.builtIn, query, store)));
  }

  private async ask(embedder: Embedder, query: string, store: VectorStore): Promise<Asked | undefined> {
    let vector: Float32Array | undefined;
    const asked = embedder.embed([query.slice(0, 2000)], 'query').then((vectors) => ([vector] = vectors));
    const filled = asked.then(() => this.fill(embedder, store)).catch(() => this.rest());
    this.waiting++;
    await abortable(filled, AbortSignal.timeout(embedder.patienceMs)).catch(() => {
      if (!vector) this.overdue = asked.catch(() => undefined).finally(() => (this.overdue = undefined));
    });
    this.waiting--;
    const vectorsOf: Asked['vectorsOf'] = (texts) =>
      abortable(this.remember(embedder, texts), AbortSignal.timeout(embedder.patienceMs)).catch(() => undefined);
    return vector && { model: embedder.id, vector, vectorsOf };
  }

  private async remember(embedder: Embedder, texts: string[]): Promise<Float32Array[]> {
    const keyOf = (text: string): string => `${embedder.id}\n${text}`;
    const known = new Map(texts.map((text) => [text, this.remembered.get(keyOf(text))]));
    const missing = [...known].flatMap(([text, vector]) => (vector ? [] : [text]));
    const made = missing.length > 0 ? await embedder.embed(missing, 'passage') : [];
    if (this.remembered.size > MAX_REMEMBERED) this.remembered.clear();
    missing.forEach((text, at) => known.set(text, made[at]) && this.remembered.set(keyOf(text), made[at]!));
    return texts.map((text) => known.get(text)!);
  }

  private installed(): Promise<Embedder | undefined> {
    if (!this.found || Date.now() - this.found.at > LOOK_AGAIN_MS) {
      const embedder = abortable(findEmbedder(this.host), AbortSignal.timeout(PATIENCE_MS)).catch(() => undefined);
      this.found = { at: Date.now(), embedder };
    }
    return this.found.embedder;
  }

  private rest(): void {
    this.found = { at: Date.now(), embedder: Promise.resolve(undefined) };
  }

  private async fill(embedder: Embedder, store: VectorStore): Promise<void> {
    if (this.filling.has(store) || store.size() > embedder.maxPassages) return;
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

export function similarity(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += a[at]! * (b[at] ?? 0);
  return sum;
}

type Vectors = Iterable<[number, Float32Array]>;

/** Closest first. */
export function byLikeness(query: Float32Array, vectors: Vectors): { id: number; score: number }[] {
  const scored = Array.from(vectors, ([id, vector]) => ({ id, score: similarity(query, vector) }));
  return scored.sort((a, b) => b.score - a.score);
}

/** The ids of the vectors that are close to the query, closest first. */
export function closest(query: Float32Array, vectors: Vectors): number[] {
  const scored = byLikeness(query, vectors);
  const floor = Math.max(MIN_SIMILARITY, (scored[0]?.score ?? 0) * NEAR_BEST);
  return scored.filter(({ score }) => score >= floor).map(({ id }) => id);
}

/** Reciprocal rank fusion. The small constant keeps the leader of each list near the top; words win a tie. */
export function fuse(byWords: number[], byMeaning: number[]): number[] {
  const scores = new Map<number, number>();
  for (const ranking of [byWords, byMeaning])
    ranking.forEach((id, rank) => scores.set(id, (scores.get(id) ?? 0) + 1 / (rank + 2)));
  return [...scores].sort((a, b) => b[1] - a[1]).map(([id]) => id);
}
