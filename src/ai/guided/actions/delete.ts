import { msg } from '../../../shared/i18n';
import { copiesAmong } from '../../workspace/neighbours';
import { listOf, objectOf, TEXT } from '../../requests/structured';
import { Dialogue, type Example } from '../../requests/dialogue';
import { severalFit, UNFILLED, type Action, type Scene } from './action';
import { mayBeMore, pickFiles, type FewFiles } from './few-files';
import { lookAlikesAmong } from './look-alikes';
import { meansEither, rivalsOf } from './namesakes';
import { mostPicked, selectionIn, warnOfMore } from './selection';

const MAX_NAMED = 10;
const MAX_ABOUT_CHARS = 300;
const NUMBER = 'Which words name what is deleted, and are they singular or plural?';
const EXAMPLES: Example[] = [
  [`${NUMBER} "Delete the old photos."`, { noun: 'the old photos', number: 'plural' }],
  [`${NUMBER} "Remove the gas bill."`, { noun: 'the gas bill', number: 'singular' }],
  [`${NUMBER} "Delete a.txt and b.txt."`, { noun: 'a.txt and b.txt', number: 'plural' }],
];

/** Asked as grammar, since a model that has just listed three files thinks that three were meant. */
async function meansSeveral({ turn, plan }: Scene, wish: string): Promise<boolean> {
  const dialogue = Dialogue.apart(turn, plan, EXAMPLES);
  const values = await dialogue.ask(
    `${NUMBER} "${wish}"`,
    objectOf({ noun: TEXT, number: { enum: ['singular', 'plural'] } }),
  );
  return values?.number === 'plural';
}

const PICK =
  'Say which of the files it wants deleted. List those that it says are to stay, then every file that fits what is to go.';
const PICKING: Example[] = [
  [
    `list.txt: eggs / flour\nmap.txt: Route to the lake (an exact duplicate of map2.txt)\nmap2.txt: Route to the lake (an exact duplicate of map.txt)\nmap3.txt: Route to the coast\n\nThe user's message: ive got a route twice, i only need map.txt. and put the other route in Car\n${PICK}`,
    {
      about: 'map2.txt is the spare route. map3.txt is only to be moved.',
      keep: ['map.txt', 'map3.txt'],
      remove: ['map2.txt'],
    },
  ],
  [
    `doc.txt: Piano lessons in May\nimg3.txt: Gas bill / April 2024\nimg7.txt: Gas bill / May 2024\n\nThe user's message: chuck the gas bill\n${PICK}`,
    { about: 'img3.txt is a gas bill, and so is img7.txt.', keep: [], remove: ['img3.txt', 'img7.txt'] },
  ],
];

interface Fitting {
  paths: string[];
  isFull: boolean;
  /** The message itself was read as being about one file. Its plan may have put that in the plural. */
  isSingle?: boolean;
  /** What they were picked from, if that was by their contents. */
  few?: FewFiles;
}

/** Of files that are the same, it doesn't matter which goes. */
const spareOf = (copies: string[]): string[] => copies.toSorted((a, b) => b.length - a.length).slice(0, 1);

async function fittingAmong({ turn, plan, planned }: Scene, few: FewFiles): Promise<Fitting | undefined> {
  const { paths, shown, copies } = few;
  const dialogue = Dialogue.apart(turn, plan, PICKING);
  const some = listOf({ enum: paths }, paths.length);
  const values = await dialogue.ask(
    `Now the user's own files.\n${shown}\n\n${dialogue.request}\n${PICK}`,
    objectOf({ about: { type: 'string', maxLength: MAX_ABOUT_CHARS }, keep: some, remove: some }),
  );
  if (!values) return undefined;
  // With one list only, a model that has just described the file to keep puts it there.
  const { keep, remove } = values as Record<'keep' | 'remove', string[]>;
  const fitting = [...new Set(remove)].filter((path) => !keep.includes(path));
  // What is said of the copy that stays fits both, so the model keeps both.
  const keepsBoth = fitting.length === 0 && copies.length > 1 && copies.some((path) => planned.includes(path));
  return { paths: keepsBoth ? spareOf(copies) : fitting, isFull: mayBeMore(fitting) };
}

async function listed(scene: Scene, wish: string): Promise<Fitting | undefined> {
  const { schema, pathsOf } = selectionIn(scene);
  const values = await scene.dialogue.ask(
    `${scene.dialogue.request}\nThis step: ${wish}\nList every file that fits what is to be deleted, as {"fitting": [ … ]}. A pattern like Photos/*.jpg counts too.`,
    objectOf({ fitting: listOf(schema, mostPicked(scene)) }),
  );
  const fitting = values?.fitting as string[] | undefined;
  return fitting && { paths: [...new Set(fitting.flatMap(pathsOf))], isFull: fitting.length === mostPicked(scene) };
}

/** The one file that was picked and its namesakes, if nothing in the message tells them apart. */
async function namesakesOf(scene: Scene, path: string, { starts, odds, copies }: FewFiles): Promise<string[]> {
  const others = [...starts].filter(([other]) => !copies.includes(path) || !copies.includes(other));
  const opened = others.map(([other, text]) => ({ path: other, text }));
  const rivals = rivalsOf(scene, { path, text: starts.get(path) ?? '' }, opened, true);
  const pair = rivals.slice(0, 2).map((one) => `${one}: ${starts.get(one)}`);
  // The model has then given two answers.
  const isOutweighed = rivals.some((other) => (odds.get(other) ?? 0) > (odds.get(path) ?? 0));
  return rivals.length > 0 && (isOutweighed || (await meansEither(scene, pair))) ? rivals : [];
}

export const remove: Action = {
  name: 'delete file',
  about: 'delete whole files',
  changes: true,
  tool: (workspace) => workspace.tool('delete'),
  async prepare(scene, tool) {
    const { turn, wishes } = scene;
    const wish = wishes.join(' ');
    const fitting = await pickFiles(scene, {
      byName: () => listed(scene, wish),
      async byContent(few, isSingle) {
        const found = await fittingAmong(scene, few);
        return found && { ...found, few, isSingle: isSingle && new Set(scene.plan?.do).size === 1 };
      },
      pathsOf: ({ paths }) => paths,
    });
    if (!fitting) return UNFILLED;
    const { paths, isFull, isSingle, few } = fitting;
    if (paths.length === 0) return { problem: msg('engine.nothingToDelete') };
    if (paths.length === 1) {
      const namesakes = few ? await namesakesOf(scene, String(paths[0]), few) : [];
      return namesakes.length > 0 ? severalFit('files', namesakes) : [{ tool, values: { paths } }];
    }
    if (!isSingle && (await meansSeveral(scene, wish))) {
      if (isFull) warnOfMore(scene);
      const strays = few ? await lookAlikesAmong(scene, few, paths) : [];
      return [{ tool, values: { paths: paths.filter((path) => !strays.includes(path)) } }];
    }
    const rivals = paths.slice(0, MAX_NAMED);
    const copies = await copiesAmong(turn, rivals);
    if (copies.length > 1 && paths.length <= MAX_NAMED) return [{ tool, values: { paths: spareOf(copies) } }];
    return severalFit('files', rivals);
  },
};
