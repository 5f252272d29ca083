/** Which of some short texts bear on a message, by their meaning and by the rare words that they share with it. */
import { stems } from './text';

/** What all of the message's words add to a likeness. */
const WORDS_WEIGHT = 0.3;
/** The likeness that every text is given where there is no search model. */
const UNWEIGHED = 0.25;

/** For each text, the share of the message's words that it has, with rare words counting for more. */
function wordShares(message: string, texts: string[]): number[] {
  const held = texts.map((text) => new Set(stems(text)));
  const weights = [...new Set(stems(message))].map((stem) => {
    const holders = held.filter((own) => own.has(stem)).length;
    return [stem, Math.min(stem.length, 6) * Math.log(1 + texts.length / Math.max(1, holders))] as const;
  });
  const all = weights.reduce((sum, [, weight]) => sum + weight, 0) || 1;
  return held.map((own) => weights.reduce((sum, [stem, weight]) => sum + (own.has(stem) ? weight : 0), 0) / all);
}

/** The indexes of the best scores, best first. */
export function topOf(scores: number[], most: number, least = -Infinity): number[] {
  return [...scores.keys()]
    .filter((at) => scores[at]! >= least)
    .sort((a, b) => scores[b]! - scores[a]!)
    .slice(0, most);
}

export function relevanceOf(message: string, texts: string[], likeness: number[] | undefined): number[] {
  return wordShares(message, texts).map((share, at) => (likeness?.[at] ?? UNWEIGHED) + WORDS_WEIGHT * share);
}

/** How many are taken, and the score that they need. */
export interface Limits {
  most: number;
  least: number;
}

const MAX_WEIGHED = 100;

/** Of many items, only those with the most words in common are weighed by meaning. Among equals, the first are. */
export async function mostRelevant<Item>(
  message: string,
  items: Item[],
  textOf: (item: Item) => string,
  { most, least }: Limits,
  likenessOf: (texts: string[]) => Promise<number[] | undefined> | undefined,
): Promise<Item[]> {
  if (items.length === 0) return [];
  const few = topOf(wordShares(message, items.map(textOf)), MAX_WEIGHED).map((at) => items[at]!);
  const texts = few.map(textOf);
  return topOf(relevanceOf(message, texts, await likenessOf(texts)), most, least).map((at) => few[at]!);
}
