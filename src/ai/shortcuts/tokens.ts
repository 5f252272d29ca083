import { fold } from '../../shared/text';

/** A word without case or accents, and where it stands in the text as typed. */
export interface Token {
  key: string;
  start: number;
  end: number;
}

const UNSPACED = '\\p{sc=Han}\\p{sc=Hira}\\p{sc=Kana}';
const WORD = new RegExp(`[${UNSPACED}]\\p{M}*|(?:(?![${UNSPACED}])[\\p{L}\\p{N}]\\p{M}*)+`, 'gu');

export function tokensOf(text: string): Token[] {
  return [...text.matchAll(WORD)].map(({ 0: word, index }) => ({
    // Words are compared run together, so that "what's" is "whats". The mark keeps "1.5" from being "15".
    key: fold(word.normalize('NFKC')).replace(/\d+/g, '$&#'),
    start: index,
    end: index + word.length,
  }));
}

/** Equal for texts that differ only in case, accents, spacing and punctuation. */
export function keyOf(text: string): string {
  return tokensOf(text)
    .map(({ key }) => key)
    .join('');
}

/** Where the tokens from `from` on have spelled `key`, or -1 if they don't. */
export function spell(tokens: Token[], from: number, key: string): number {
  let at = from;
  for (let length = 0; length < key.length; at++) {
    const token = tokens[at];
    if (!token || !key.startsWith(token.key, length)) return -1;
    length += token.key.length;
  }
  return at;
}
