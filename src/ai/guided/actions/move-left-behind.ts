/** For "the two bills", a small model names one file and goes on to the next thing in the message. */
import { extensionOf, withoutExtension } from '../../../shared/file-types';
import { baseName, stems } from '../../../shared/text';
import type { Turn } from '../../turn';
import { isClose } from '../../workspace/file-samples';
import { isOtherYearOf } from '../../workspace/neighbours';
import { parentOf } from '../../workspace/workspace';
import { weigh } from '../../requests/weigh';
import { isCalled, type WordQuestion } from '../classify';
import type { Scene } from './action';
import type { FewFiles } from './few-files';

const [SINGULAR, PLURAL] = ['singular', 'plural'];
const NUMBER: WordQuestion = {
  promptFor: (words) => `Words: ${words}\nAre they singular or plural?`,
  examples: {
    'my two cvs': PLURAL,
    "Omar's ticket": SINGULAR,
    'die Rechnungen': PLURAL,
    'the list of guests': SINGULAR,
    'the other one': SINGULAR,
    'the gas ones': PLURAL,
  },
};

export const isPlural = (turn: Turn, words: string): Promise<boolean> => isCalled(turn, words, NUMBER, PLURAL);

/** The longer words of a file's name and first line, which say what kind of thing it is. */
function titleOf(path: string, start = ''): string[] {
  const title = `${withoutExtension(baseName(path))} ${start.split(' / ')[0]}`;
  return stems(title).filter((stem) => /\p{L}{4}|\p{Lo}/u.test(stem));
}

/**
 * If the `quote` for which only one file was picked is a plural, the files beside that one which fit it as well. A plural
 * may be one file, as accounts are, so they have to be of its type and share a word with it or the quote.
 */
export async function leftBehind(
  { turn }: Scene,
  { starts }: FewFiles,
  { called: quote, file }: Record<'called' | 'file', string>,
  picked: string[],
): Promise<string[]> {
  const marks = [...titleOf(file, starts.get(file)), ...stems(quote)];
  const isAlike = (path: string): boolean =>
    parentOf(path) === parentOf(file) &&
    extensionOf(path) === extensionOf(file) &&
    !isOtherYearOf({ path }, { path: file }, quote) &&
    titleOf(path, starts.get(path)).some((stem) => marks.includes(stem));
  const others = [...starts.keys()].filter((path) => starts.get(path) && !picked.includes(path) && isAlike(path));
  if (others.length === 0 || !(await isPlural(turn, quote))) return [];
  const glimpses = [file, ...others].map((path) => `${path}\n${starts.get(path)}`);
  const [own = 0, ...weights] = (await weigh(turn, glimpses, { noun: 'file', gloss: '', part: quote })) ?? [];
  return others.filter((_, at) => isClose(weights[at] ?? -Infinity, own));
}
