/** A folder of mixed documents, the same for the same seed. A larger one starts with the documents of a smaller. */
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { docxOf, pdfOf, xlsxOf } from '../../tests/support/documents';

export interface Sample {
  file: string;
  /** Five words of one of its sentences, common and rare as they come. */
  query: string;
}

const VOCABULARY = 50_000;
const FILES_IN_FOLDER = 25;
const SYLLABLES = [...'bdfgklmnprtvz'].flatMap((consonant) => [...'aiou'].map((vowel) => consonant + vowel));

const wordOf = (rank: number): string =>
  SYLLABLES[rank % SYLLABLES.length] + (rank < SYLLABLES.length ? '' : wordOf(Math.floor(rank / SYLLABLES.length)));

export function writeCorpus(folder: string, documents: number, seed = 1): Sample[] {
  let state = seed;
  const random = (): number => (state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0) / 2 ** 32;
  const between = (least: number, most: number): number => least + Math.floor(random() * (most - least + 1));
  const some = <T>(least: number, most: number, make: () => T): T[] =>
    Array.from({ length: between(least, most) }, make);
  // Zipf's law, as in real text: a few words are in nearly every passage, and most are rare.
  const word = (): string => wordOf(Math.floor(VOCABULARY ** random()) - 1);
  const sentence = (): string => `${some(8, 18, word).join(' ')}.`;
  const paragraph = (): string => some(2, 6, sentence).join(' ');
  const table = (first: string): (string | number)[][] => [
    ['Item', 'Owner', 'Units', 'Price'],
    [first, word(), 1, 1],
    ...some(20, 150, () => [some(1, 3, word).join(' '), word(), between(1, 99), between(100, 99_999) / 100]),
  ];
  const kinds: [string, (first: string) => string | Buffer][] = [
    ['pdf', (first) => pdfOf([first, ...some(1, 5, () => some(3, 8, paragraph).join('\n'))])],
    ['docx', (first) => docxOf([first, ...some(5, 30, paragraph)])],
    ['xlsx', (first) => xlsxOf({ Stock: table(first) })],
    ['csv', (first) => table(first).join('\n')],
    ['txt', (first) => [first, ...some(2, 20, paragraph)].join('\n\n')],
  ];
  return Array.from({ length: documents }, (_, at) => {
    const [extension, make] = kinds[at % kinds.length]!;
    const file = `Folder ${Math.floor(at / FILES_IN_FOLDER)}/Document ${at}.${extension}`;
    const first = sentence();
    mkdirSync(dirname(join(folder, file)), { recursive: true });
    writeFileSync(join(folder, file), make(first));
    return { file, query: first.split(' ').slice(0, 5).join(' ') };
  });
}
