/** Puts the best passages in order line by line. One fact in a list of notes is lost in the vector of them all. */
import { baseName, shortLines } from '../../../src/shared/text';
import { similarity, type Asked } from './meaning';

export interface Candidate {
  /** The file's path within its folder. */
  file: string;
  text: string;
  /** Its place among the matches by words, or -1. */
  wordRank: number;
  vector?: Float32Array;
}

export interface Closeness {
  /** The line that is most like the query. */
  focus?: string;
  /** It is nearly as like the query as the best. */
  byMeaning?: true;
}

/** How much is looked at. That takes the built-in model two or three seconds for lines that it has not met before. */
const MAX_CHARS = 8000;
const WORD_BONUS = 0.2;
/** Below the first a passage is no result, and below the second it is only a guess. */
const [FLOOR, MIN_SCORE] = [0.25, 0.45];
const NEAR_BEST = 0.75;
/** A code or a rare name means nothing to an embedding, so the best match by words falls no lower. */
const WORDS_KEEP = 2;

const inWords = (file: string): string => file.replace(/\.\w+$/, '').replaceAll('_', ' ');

/** What is embedded of a passage. Its file's name often says more than it does. */
export const withName = (file: string, text: string): string => `${inWords(file).replaceAll('/', ' / ')}\n${text}`;

/** The candidates, best first. Those past the limit keep their order, and all do if the model is late. */
export async function closerLook<T extends Candidate>(asked: Asked, candidates: T[]): Promise<(T & Closeness)[]> {
  let room = MAX_CHARS;
  const first = candidates.filter(({ text }) => (room -= text.length) >= 0);
  const textsOf = ({ file, text, vector }: T): string[] => [
    ...shortLines(text).map((line) => `${inWords(baseName(file))}: ${line}`),
    ...(vector ? [] : [withName(file, text)]),
  ];
  const vectors = await asked.vectorsOf(first.flatMap(textsOf));
  const hasWords = ({ wordRank }: T): boolean => wordRank >= 0;
  const isNear = ({ vector }: T): boolean => !!vector && similarity(asked.vector, vector) >= MIN_SCORE / 2;
  const unread = (some: T[]): T[] => some.filter((one) => hasWords(one) || isNear(one));
  if (!vectors) return unread(candidates);
  const scored = first
    .map((candidate) => {
      const { text, wordRank, vector } = candidate;
      const own = vectors.splice(0, textsOf(candidate).length);
      const whole = similarity(asked.vector, vector ?? own.pop()!);
      const lines = own.map((line) => similarity(asked.vector, line));
      const best = Math.max(0, ...lines);
      const score = whole + best + (wordRank < 0 ? 0 : WORD_BONUS / (1 + wordRank / 2));
      return { candidate, score, focus: shortLines(text)[lines.indexOf(best)] };
    })
    .filter(({ candidate, score }) => score >= FLOOR || hasWords(candidate))
    .sort((a, b) => b.score - a.score);
  const least = Math.max(MIN_SCORE, (scored[0]?.score ?? 0) * NEAR_BEST);
  const byWords = scored.findIndex(({ candidate }) => candidate.wordRank === 0);
  if (byWords > WORDS_KEEP) scored.splice(WORDS_KEEP, 0, ...scored.splice(byWords, 1));
  return [
    ...scored.map(({ candidate, score, focus }) => ({
      ...candidate,
      ...(focus && { focus }),
      ...(score >= least && { byMeaning: true as const }),
    })),
    ...unread(candidates.slice(first.length)),
  ];
}
