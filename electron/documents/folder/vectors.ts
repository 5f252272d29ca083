import { withName } from '../search/rerank';
import { byLikeness, type QueryVector, type VectorStore } from '../search/meaning';
import { within, type IndexFile } from './index-file';

/** How many of the nearest by their signs are then compared exactly. */
const CANDIDATES = 200;
const LOADED_AT_ONCE = 1000;

/** A bit for each number. Vectors that point the same way mostly agree in them. */
function signsOf(vector: ArrayLike<number>): Int32Array {
  const signs = new Int32Array(Math.ceil(vector.length / 32));
  for (let at = 0; at < vector.length; at++) if (vector[at]! > 0) signs[at >> 5]! |= 1 << at;
  return signs;
}

function distance(a: Int32Array, b: Int32Array): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) {
    let bits = a[at]! ^ b[at]!;
    bits -= (bits >>> 1) & 0x55555555;
    bits = (bits & 0x33333333) + ((bits >>> 2) & 0x33333333);
    sum += Math.imul((bits + (bits >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
  }
  return sum;
}

const floatsOf = (blob: Uint8Array): Float32Array => new Float32Array(new Uint8Array(blob).buffer);

/** The embeddings of the chosen folders' passages. Only their signs are kept in memory. */
export class Vectors implements VectorStore {
  private model = '';
  /** Ids only rise, so these say how far passages have been embedded and vectors loaded. */
  private done = { embedded: 0, loaded: 0 };
  private counted?: { last: number; size: number };
  private signs = new Map<number, Int32Array>();

  constructor(
    private readonly index: IndexFile,
    private readonly roots: string[],
    private readonly nameOf: (path: string) => string,
  ) {}

  size(): number {
    const [where, ...values] = within(this.roots);
    const sql = `SELECT count(*) AS size FROM files JOIN passages ON files.id = file WHERE ${where}`;
    const last = this.index.lastPassage();
    if (this.counted?.last !== last) this.counted = { last, ...this.index.all<{ size: number }>(sql, ...values)[0]! };
    return this.counted.size;
  }

  unembedded(model: string, limit: number): { id: number; text: string }[] {
    this.use(model);
    const [where, ...values] = within(this.roots);
    const last = this.index.lastPassage();
    const rows = this.index.all<{ id: number; path: string; text: string }>(
      `SELECT passages.id, path, text FROM passages CROSS JOIN files ON files.id = file WHERE passages.id > ? AND ${where}
       AND NOT EXISTS (SELECT 1 FROM vectors WHERE passage = passages.id AND model = ?) ORDER BY passages.id LIMIT ?`,
      this.done.embedded,
      ...values,
      model,
      limit,
    );
    this.done.embedded = rows[0] ? rows[0].id - 1 : last;
    return rows.map(({ id, path, text }) => ({ id, text: withName(this.nameOf(path), text) }));
  }

  saveVectors(model: string, vectors: [number, Float32Array][]): void {
    const sql = 'INSERT OR REPLACE INTO vectors (passage, model, vector) SELECT id, ?, ? FROM passages WHERE id = ?';
    this.index.transaction(() => {
      for (const [id, vector] of vectors) this.index.all(sql, model, new Uint8Array(vector.buffer), id);
    });
  }

  /** The ids of the passages that are nearest to the query, nearest first. `only` is a file or folder. */
  near({ model, vector }: QueryVector, only?: string): number[] {
    this.use(model);
    this.load();
    const wanted = signsOf(vector);
    const byDistance: number[][] = [];
    for (const id of only ? this.passagesIn(only) : this.signs.keys()) {
      const signs = this.signs.get(id);
      if (signs) (byDistance[distance(wanted, signs)] ??= []).push(id);
    }
    const candidates: [number, Float32Array][] = [];
    for (const id of byDistance.flat()) {
      const stored = this.of(id, model);
      if (!stored) this.signs.delete(id);
      else if (candidates.push([id, stored]) === CANDIDATES) break;
    }
    return byLikeness(vector, candidates).map(({ id }) => id);
  }

  of(passage: number, model: string): Float32Array | undefined {
    const sql = 'SELECT vector FROM vectors WHERE passage = ? AND model = ?';
    const [row] = this.index.all<{ vector: Uint8Array }>(sql, passage, model);
    return row && floatsOf(row.vector);
  }

  private use(model: string): void {
    if (model !== this.model) [this.model, this.done, this.signs] = [model, { embedded: 0, loaded: 0 }, new Map()];
  }

  private passagesIn(path: string): number[] {
    const [where, ...values] = within([path]);
    const sql = `SELECT passages.id FROM files JOIN passages ON files.id = file WHERE ${where}`;
    return this.index.all<{ id: number }>(sql, ...values).map(({ id }) => id);
  }

  private load(): void {
    const [where, ...values] = within(this.roots);
    const sql = `SELECT vectors.id, passage, vector FROM vectors CROSS JOIN passages ON passages.id = passage
      CROSS JOIN files ON files.id = file WHERE vectors.id > ? AND model = ? AND ${where} ORDER BY vectors.id LIMIT ?`;
    type Row = { id: number; passage: number; vector: Uint8Array };
    for (let rows; (rows = this.index.all<Row>(sql, this.done.loaded, this.model, ...values, LOADED_AT_ONCE))[0];) {
      for (const { passage, vector } of rows) this.signs.set(passage, signsOf(floatsOf(vector)));
      this.done.loaded = rows.at(-1)!.id;
    }
  }
}
