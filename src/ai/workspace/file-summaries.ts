/** A few words on each file: its first line, and the words that set it apart from the others. */
import { fold } from '../../shared/text';

const TITLE_WORDS = 5;
const MAX_COLUMNS = 8;
/** Longer runs of letters are seldom words. */
const WORD = /(?<![\p{L}\p{N}])[\p{L}\p{M}]{3,18}(?![\p{L}\p{N}])/gu;

const wordsOf = (text: string): string[] => text.match(WORD) ?? [];

function titleOf(line: string, isTable: boolean, most: number): string {
  const pieces = isTable
    ? line.replace(/"/g, '').split(/\s*[,;|\t]\s*/, MAX_COLUMNS)
    : (line.match(/[\p{L}\p{N}][^\s"]*/gu) ?? []).slice(0, Math.min(most, TITLE_WORDS));
  return pieces
    .join(isTable ? ',' : ' ')
    .slice(0, 70)
    .replace(/[,:;.]$/, '');
}

/** With `most` words besides the title. In any language, a word that is long and in few files says the most. */
export function gistsOf(files: { name: string; opening: string; isTable: boolean }[], most: number): string[] {
  const holders = new Map<string, number>();
  for (const { opening } of files)
    for (const word of new Set(wordsOf(opening).map(fold))) holders.set(word, (holders.get(word) ?? 0) + 1);
  const weight = (word: string): number =>
    Math.min(word.length, 9) *
    Math.log(2 + files.length / (holders.get(fold(word)) ?? 1)) *
    (/^\p{Lu}/u.test(word) ? 0.8 : 1);

  return files.map(({ name, opening, isTable }) => {
    const [first = '', ...rest] = opening.split(/\n|(?<=[.!?。])\s/).filter((line) => /[\p{L}\p{N}]/u.test(line));
    const title = titleOf(first, isTable, most + 1);
    const seen = new Set(wordsOf(`${name.replaceAll('_', ' ')} ${title}`).map(fold));
    // The best word of every line comes before the second best of any, so that all of the file is spoken for.
    const ranked = [first, ...rest].flatMap((line, at) =>
      wordsOf(line)
        .filter((word) => !seen.has(fold(word)) && seen.add(fold(word)))
        .sort((a, b) => weight(b) - weight(a))
        .map((word, place) => ({ word, at, score: weight(word) / (1 + place / 2) })),
    );
    const chosen = ranked
      .sort((a, b) => b.score - a.score)
      .slice(0, Math.max(0, most - (isTable ? 4 : 2)))
      .sort((a, b) => a.at - b.at);
    return [title, chosen.map(({ word }) => word).join(' ')].filter(Boolean).join('; ');
  });
}
