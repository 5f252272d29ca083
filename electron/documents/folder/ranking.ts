import type { IndexFile } from './index-file';

/** Scoring every passage that has a common word would take as long as the folder is large. */
const CANDIDATES = 500;
/** A term in more passages than this share adds little to a score, and costs the most. */
const EVERYWHERE = 1 / 3;

/** BM25 over the index, in a time that depends little on its size. */
export class Ranking {
  /** Counts of common terms, which are slow to make and stay about right until a tenth of the passages are new. */
  private counted = { until: -1, passages: 0, holders: new Map<string, number>() };

  constructor(private readonly index: IndexFile) {}

  /**
   * The ids of passages, best first. Only those with one of the rarest terms are scored, and more terms are let in until
   * `needed` passages are found.
   */
  rank(terms: string[], scope: string[], needed: number, limit: number): number[] {
    const all = this.byRarity(terms);
    if (all.length === 0) return [];
    const usual = Math.max(CANDIDATES, this.counted.passages * EVERYWHERE);
    let [rare, candidates] = [0, 0];
    while (rare < all.length && (candidates < needed || candidates + all[rare]!.holders <= CANDIDATES))
      candidates += all[rare++]!.holders;
    for (; ; rare++) {
      const required = all.slice(0, rare).map(({ term }) => term);
      const others = all
        .slice(rare)
        .filter(({ holders }) => holders <= usual || all[0]!.holders > CANDIDATES)
        .map(({ term }) => term);
      // FTS5 has no optional terms. A passage that comes twice keeps its better score, which counts every term.
      const scored = [
        ...this.index.matching([required], scope, limit),
        ...(others.length > 0 ? this.index.matching([required, others], scope, limit) : []),
      ].sort((a, b) => a.score - b.score);
      const ids = [...new Set(scored.map(({ id }) => id))].slice(0, limit);
      if (ids.length >= needed || rare === all.length) return ids;
    }
  }

  private byRarity(terms: string[]): { term: string; holders: number }[] {
    const last = this.index.lastPassage();
    if (last > this.counted.until) {
      const passages = this.index.countPassages();
      this.counted = { until: last + passages / 10, passages, holders: new Map() };
    }
    return terms
      .map((term) => {
        const holders = this.counted.holders.get(term) ?? this.index.holders(term);
        if (holders > CANDIDATES) this.counted.holders.set(term, holders);
        return { term, holders };
      })
      .filter(({ holders }) => holders > 0)
      .sort((a, b) => a.holders - b.holders);
  }
}
