/** Two people called Sam. A small model changes the first that it sees, where a person would ask. */
import { baseName, stems } from '../../../shared/text';
import { versionsOf } from '../../workspace/neighbours';
import { parentOf } from '../../workspace/workspace';
import { objectOf } from '../../requests/structured';
import { Dialogue, glossOf, type Example } from '../../requests/dialogue';
import { speltIn, type Scene } from './action';

const MAX_QUOTED_WORDS = 7;
const MAX_MESSAGE_WORDS = 80;
const [ONE, BOTH] = ['only one', 'both'];
const [SINGULAR, PLURAL] = ['singular', 'plural'];
const QUESTION =
  'Quote the words that say which one is meant. Do they fit only one of the two, or both? Are they singular or plural?';

const example = (pair: string, message: string, called: string, fits: string, number = SINGULAR): Example => [
  `${pair}\n\nThe user's message: ${message}\n${QUESTION}`,
  { called, fits, number },
];
const EXAMPLES = [
  example('Lena Ott,2,yes\nLena Berg,1,yes', 'lena is bringing one more', 'lena', BOTH),
  example('2024-03-02,Tyres,120\n2024-09-11,Tyres,300', 'the last tyres were really 310', 'the last tyres', ONE),
  example('- Ring the roofer\n- Pay the roofer', 'cross the roofer thing off my jobs', 'the roofer thing', BOTH),
  example('Gas,March,open\nGas,April,open', 'paid the gas bills', 'the gas bills', BOTH, PLURAL),
  example('alarm = 6:00\nalarm_sunday = 9:00', 'set the alarm to 7', 'the alarm', ONE),
];

/** Three letters, or one of a script that has no capitals, such as Chinese. */
export const mayName = (stem: string): boolean => /\p{L}{3}|\p{Lo}/u.test(stem);

/** Whether the message has a word of `own`, and `other` has every such word too. */
export function isNamesake(message: string, own: string, other: string): boolean {
  const [mine, theirs] = [new Set(stems(own)), new Set(stems(other))];
  const shared = stems(message).filter((stem) => mine.has(stem));
  return shared.some(mayName) && shared.every((stem) => theirs.has(stem));
}

/** Every run of a few words. Left free, the model "quotes" the full name of its favourite. */
function quotesFrom(message: string): string[] {
  const all = message.replace(/["\\]/g, ' ').trim().split(/\s+/).slice(0, MAX_MESSAGE_WORDS);
  const runs = all.flatMap((_, start) =>
    all.slice(start, start + MAX_QUOTED_WORDS).map((_, more) => all.slice(start, start + more + 1).join(' ')),
  );
  return [...new Set(runs.map((run) => run.replace(/\p{P}+$/u, '')))];
}

/** The message in the words that files may share with it. */
export const wordingOf = ({ turn, plan }: Scene): string => turn.current.question + glossOf(turn, plan);

/**
 * Words such as "the last" tell two things apart although neither holds them, so the model has the final say. One that
 * `tookBoth` has shown that they don't, whatever it says now.
 */
export async function meansEither(scene: Scene, pair: string[], tookBoth = false): Promise<boolean> {
  const dialogue = Dialogue.apart(scene.turn, scene.plan, EXAMPLES);
  const values = await dialogue.ask(
    `${pair.join('\n')}\n\n${dialogue.request}\n${QUESTION}`,
    objectOf({
      called: { enum: quotesFrom(wordingOf(scene)) },
      fits: { enum: [ONE, BOTH] },
      number: { enum: [SINGULAR, PLURAL] },
    }),
  );
  return values?.number === SINGULAR && (tookBoth || values.fits === BOTH);
}

type Opened = { path: string; text: string };

/**
 * The file and others that the message fits as well. An edit is for the current one, so its versions, other years' files
 * and those of other folders are rivals only `withKin`.
 */
export function rivalsOf(scene: Scene, file: Opened, opened: Opened[], withKin = false): string[] {
  const { workspace } = scene;
  const entry = workspace.entry(file.path);
  if (!entry || speltIn(scene).length > 0) return [];
  const undated = (path: string): string => path.replace(/\d+/g, '');
  const kin = [entry, ...versionsOf(workspace, entry)].map(({ path }) => undated(path));
  const nameOf = ({ path }: Opened): string => (withKin ? path : baseName(path)).replaceAll('_', ' ');
  const wholeOf = (one: Opened): string => `${nameOf(one)}\n${one.text}`;
  const isBeside = ({ path }: Opened): boolean =>
    parentOf(path) === parentOf(file.path) && !kin.includes(undated(path));
  const rivals = opened.filter(
    (other) =>
      (withKin ? other.path !== file.path : isBeside(other)) &&
      [nameOf, wholeOf].every((of) => isNamesake(wordingOf(scene), of(file), of(other))),
  );
  return rivals.length > 0 ? [file, ...rivals].map(({ path }) => path) : [];
}
