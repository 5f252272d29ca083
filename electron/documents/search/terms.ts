/** The words by which passages and questions are matched. */
import { withoutMarks } from '../../../src/shared/reading-marks';
import { stems } from '../../../src/shared/text';

const UNSPACED = /[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}ー\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}]+/gu;
const LETTERS: Record<string, string> = { ß: 'ss', ø: 'o', ł: 'l', đ: 'd', æ: 'ae', œ: 'oe', ı: 'i', ς: 'σ' };
const MAX_QUERY_TERMS = 40;

/** Scripts without spaces between words give every pair of characters, and each Chinese character alone too. */
export function termsOf(text: string): string[] {
  const pairs: string[] = [];
  const spaced = withoutMarks(text)
    // A raised digit after a number or a long word is a power or a note's mark. In m² and H₂O it is part of the word.
    .replace(/(?<=\d|\p{L}{3})[²³¹⁰-⁹]+/gu, ' ')
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[ßøłđæœıς]|\p{Cf}/gu, (letter) => LETTERS[letter] ?? '')
    // A word that is broken at the end of a line counts both whole and as its halves.
    .replace(/(?<!\p{L})(\p{L}+)-\n(\p{L}+)/gu, '$1$2 $1 $2')
    // So that 2,400 meets 2400 and 2.400.
    .replace(/(?<![\d.,])\d{1,3}(?:[.,']\d{3}){1,6}(?!\d)/g, (number) => `${number.replace(/\D/g, '')} ${number}`)
    .replace(UNSPACED, (run) => {
      const characters = [...run];
      characters.forEach((character, at) => {
        if (characters.length === 1 || /\p{sc=Han}/u.test(character)) pairs.push(character);
        if (at > 0) pairs.push(characters[at - 1] + character);
      });
      return ' ';
    });
  // So that "policy" meets "policies", and "class" meets "classes".
  const words = stems(spaced).map((stem) =>
    stem
      .slice(0, 40)
      .replace(/(?<=...)y$/, 'i')
      .replace(/ss$/, 's'),
  );
  return words.concat(pairs);
}

/** Words that make up a question. In a few documents they are rare, and would look important. */
const FILLER = new Set(
  `a about an and any are as at be by can could did do does find for from had has have how i if in is it its many me much
  my of on or our please s say says should show tell that the their there these this to was we were what when where which
  who whom why will with would you your der die das und ist wie wer wo wann le la les de du des est quel quelle que el los
  las es cual`.split(/\s+/),
);

export function queryTermsOf(query: string): string[] {
  const telling = query.replace(/[\p{L}\p{M}\p{N}]+/gu, (word) => (FILLER.has(word.toLowerCase()) ? '' : word));
  const terms = termsOf(telling);
  return [...new Set(terms.length > 0 ? terms : termsOf(query))].slice(0, MAX_QUERY_TERMS);
}
