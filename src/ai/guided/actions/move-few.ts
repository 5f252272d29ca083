/** Where some files go that a message describes. With one field for the path, a small model makes folders of names. */
import { diffChars } from 'diff';
import { extensionOf, withoutExtension } from '../../../shared/file-types';
import type { JsonObject } from '../../../shared/json';
import { baseName, escapeRegExp, fold } from '../../../shared/text';
import { parentOf } from '../../workspace/workspace';
import { listOf, objectOf, TEXT } from '../../requests/structured';
import { Dialogue, type Example } from '../../requests/dialogue';
import { asksForNames } from './move-renaming';
import { joinPath, type Scene } from './action';
import type { FewFiles } from './few-files';
import { meantAmong, withOwnNames, type Step } from './move-steps';
import { newNamesIn } from './create-names';
import { foldersIn, hasReason, withGivenCapitals } from './paths';

const MAX_WORDS_CHARS = 80;
const PROMPT = 'For each file that it means, quote the words that mean it, and say what happens to it.';

const step = (words: string, file: string, to: string): JsonObject => ({
  called: words,
  file,
  folder: parentOf(to),
  name: baseName(to),
});
const EXAMPLES: Example[] = [
  [
    `The folders: House, Jobs\nHouse/img3.txt: Gas bill / April 2024\nHouse/water.txt: Water bill / May 2024\nHouse/me 2.txt: Curriculum vitae\nHouse/img7.txt: Gas bill / May 2024\nHouse/me.txt: Curriculum vitae / (unfinished)\n\nThe user's message: name the gas ones after their month, like june gas.txt. and stick my finished cv in Jobs\n${PROMPT}`,
    {
      steps: [
        step('the gas ones', 'House/img3.txt', 'House/april gas.txt'),
        step('the gas ones', 'House/img7.txt', 'House/may gas.txt'),
        step('my finished cv', 'House/me 2.txt', 'Jobs/me 2.txt'),
      ],
    },
  ],
  [
    `The folders: Car\nlist.txt: eggs / flour\nmap.txt: Route to the lake\nx1.txt: Tyre shop / Receipt\n\nThe user's message: leave map.txt be. the tyre thing can go in a Papers folder under Car\n${PROMPT}`,
    { steps: [step('the tyre thing', 'x1.txt', 'Car/Papers/x1.txt')] },
  ],
];

const WORD = /\p{L}{5,}/gu;

/** A word that is one letter off a word of the source is spelt as it is there. */
function respelt(name: string, source: string): string {
  const known: string[] = source.match(WORD) ?? [];
  return name.replace(WORD, (word) => {
    if (known.some((one) => fold(one) === fold(word))) return word;
    const lettersOff = (other: string): number =>
      diffChars(fold(word), fold(other)).reduce((sum, part) => sum + (part.added || part.removed ? part.count : 0), 0);
    return known.find((other) => lettersOff(other) === 1) ?? word;
  });
}

/** A name that is taken from the file's text keeps the capitals that it has there, unless all are. */
export function recased(name: string, text: string): string {
  const stem = withoutExtension(name);
  const found = new RegExp(escapeRegExp(stem), 'iu').exec(text)?.[0] ?? '';
  return stem === stem.toLowerCase() && /\p{Ll}/u.test(found) ? found + name.slice(stem.length) : name;
}

/** Each file that is meant, with its target. */
export async function targetsAmong(
  scene: Scene,
  few: FewFiles,
  isSingle: boolean,
): Promise<Map<string, string> | undefined> {
  const { paths, shown } = few;
  const { turn, plan } = scene;
  const dialogue = Dialogue.apart(turn, plan, EXAMPLES);
  // Without the words before each file, a small model goes on to the next that looks like it.
  const called = { type: 'string', maxLength: MAX_WORDS_CHARS };
  const values = await dialogue.ask(
    `Now the user's own files.\nThe folders: ${foldersIn(scene).join(', ') || '(only the top one)'}\n${shown}\n\n${dialogue.request}\n${PROMPT}`,
    objectOf({ steps: listOf(objectOf({ called, file: { enum: paths }, folder: TEXT, name: TEXT }), paths.length) }),
  );
  if (!values) return undefined;
  const meant = await meantAmong(scene, few, values.steps as Step[], isSingle);
  const { question } = turn.current;
  const hasOwnName = meant.some(
    ({ file, name }) => baseName(name) !== baseName(file) && !fold(question).includes(fold(name)),
  );
  const keepsNames = hasOwnName && !plan?.do.includes('rename') && !(await asksForNames(turn, plan));
  const steps = keepsNames || isSingle ? meant : await withOwnNames(scene, few, meant);
  const hasPattern = newNamesIn(scene.workspace, question).length > 0;
  const nameFor = (file: string, written: string): string => {
    const spelt = respelt(baseName(written).trim(), `${question} ${shown}`);
    const name = hasPattern ? spelt : recased(spelt, few.starts.get(file) ?? '');
    if (keepsNames || name === '' || baseName(written) === baseName(file)) return baseName(file);
    return extensionOf(name) || !extensionOf(file) ? name : `${name}.${extensionOf(file)}`;
  };
  const folderFor = (file: string, written: string): string =>
    plan?.do.includes('move') || hasReason(scene, baseName(written))
      ? withGivenCapitals(written.replace(/\/+$/, ''), question)
      : parentOf(file);
  return new Map(
    steps.toReversed().map(({ file, folder, name }) => [file, joinPath(folderFor(file, folder), nameFor(file, name))]),
  );
}
