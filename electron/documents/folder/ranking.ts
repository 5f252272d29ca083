import type { IndexFile } from './index-file';

/** Scoring every passage that has a common word would take as long as the folder is large. */
const CANDIDATES = 500;
const MAX_COUNTED = 2000;

/**
 * The ids of passages, best first. All terms count towards the score, but only passages with one of the rarest are
 * scored. More terms are let in until `needed` passages are found.
 */
export function rankByWords(
  index: IndexFile,
  terms: string[],
  scope: string[],
  needed: number,
  limit: number,
): number[] {
  const counted = terms
    .map((term) => ({ term, holders: index.holders(term, MAX_COUNTED) }))
    .filter(({ holders }) => holders > 0)
    .sort((a, b) => a.holders - b.holders);
  let [rare, candidates] = [0, 0];
  while (rare < counted.length && (candidates += counted[rare]!.holders) <= CANDIDATES) rare++;
  const byRarity = counted.map(({ term }) => term);
  for (rare = Math.max(1, rare); rare <= byRarity.length; rare++) {
    // Among terms that are all common, none says more about what is wanted than another.
    if (counted[rare - 1]!.holders === MAX_COUNTED) rare = byRarity.length;
    const [required, others] = [byRarity.slice(0, rare), byRarity.slice(rare)];
    // FTS5 has no optional terms. A passage that comes twice keeps its better score, which counts every term.
    const scored = [
      ...index.matching([required], scope, limit),
      ...(others.length > 0 ? index.matching([required, others], scope, limit) : []),
    ].sort((a, b) => a.score - b.score);
    const ids = [...new Set(scored.map(({ id }) => id))].slice(0, limit);
    if (ids.length >= needed || others.length === 0) return ids;
  }
  return [];
}
