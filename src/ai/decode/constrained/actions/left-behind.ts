/** For "the two bills", a small model names one file and goes on to the next thing in the message. */
import { isClose } from '../../../workspace/glimpses';
import { parentOf } from '../../../workspace/workspace';
import { weigh } from '../../weigh';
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

/** If the `quote` for which only one file was picked is a plural, the files beside that one which fit it as well. */
export async function leftBehind(
  { turn }: Scene,
  { starts }: FewFiles,
  { called: quote, file }: Record<'called' | 'file', string>,
  picked: string[],
): Promise<string[]> {
  const others = [...starts.keys()].filter(
    (path) => starts.get(path) && !picked.includes(path) && parentOf(path) === parentOf(file),
  );
  if (others.length === 0 || !(await isCalled(turn, quote, NUMBER, PLURAL))) return [];
  const glimpses = [file, ...others].map((path) => `${path}\n${starts.get(path)}`);
  const [own = 0, ...weights] = (await weigh(turn, glimpses, { noun: 'file', gloss: '', part: quote })) ?? [];
  return others.filter((_, at) => isClose(weights[at] ?? -Infinity, own));
}
