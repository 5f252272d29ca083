/** "Name each after its topic, like Algebra.txt". With all files in view, a small model gives each the example's name. */
import { baseName } from '../../../shared/text';
import { objectOf } from '../../requests/structured';
import { Dialogue, type Example } from '../../requests/dialogue';
import type { Scene } from './action';

const MAX_CHARS = 100;

const promptFor = (request: string, file: string): string =>
  `${request}\n\nOne of the files: ${file}\nWhat does this file say that its new name depends on? Then give that name.`;
const example = (message: string, file: string, it_says: string, new_name: string): Example => [
  promptFor(`The user's message: ${message}`, file),
  { it_says, new_name },
];
const EXAMPLES = [
  example(
    'name the gas ones after their month, like june gas.txt',
    'img3.txt: Gas bill / April 2024',
    'April',
    'april gas.txt',
  ),
  example('call the offer roof.txt', 'doc.txt: Ott & Sons / Estimate', 'nothing, the name is given', 'roof.txt'),
  example(
    'each ticket should be called by its day, eg 2020-01-31.txt',
    't2.txt: Lakeside Rail / 9 May 2024',
    '9 May 2024',
    '2024-05-09.txt',
  ),
  example(
    'my recipes need proper names, just the dish, such as Soup.md',
    'new 4.md: # Pancakes / 2 eggs',
    'Pancakes',
    'Pancakes.md',
  ),
];

/** The new name of one file, which is shown alone with its `start`. */
export async function ownNameOf({ turn, plan }: Scene, path: string, start: string): Promise<string | undefined> {
  const dialogue = Dialogue.apart(turn, plan, EXAMPLES);
  const short = { type: 'string', maxLength: MAX_CHARS };
  const values = await dialogue.ask(
    promptFor(dialogue.request, `${baseName(path)}: ${start}`),
    objectOf({ it_says: short, new_name: short }),
  );
  return values?.new_name as string | undefined;
}
