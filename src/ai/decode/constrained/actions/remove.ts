import { likeliestOf } from '../../../workspace/candidates';
import { textAt } from '../../../workspace/look';
import { listOf, objectOf, TEXT } from '../../structured';
import { Dialogue, glossOf, type Example } from '../dialogue';
import { UNFILLED, type Action, type Scene } from './action';
import { mostPicked, selectionIn, warnIfFull } from './selection';

const MAX_NAMED = 10;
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

/** After the files that are meant, a small model goes on with others. Names that the user spelt out need no weighing. */
async function withoutStrays({ turn, workspace, plan, wishes }: Scene, paths: string[]): Promise<string[]> {
  const spelt = workspace.namedIn(turn.current.question).map(({ path }) => path);
  const others = paths.filter((path) => !spelt.includes(path));
  const areFiles = others.every((path) => workspace.entry(path)?.kind === 'file');
  if (others.length < 2 || others.length > MAX_NAMED || !areFiles) return paths;
  const part = wishes.join(' ');
  const weighing = part === plan?.about ? { gloss: glossOf(turn, plan) } : { gloss: '', part };
  const likely = await likeliestOf(turn, others, weighing);
  return paths.filter((path) => spelt.includes(path) || likely.includes(path));
}

export const remove: Action = {
  name: 'delete file',
  about: 'delete whole files',
  changes: true,
  tool: (workspace) => workspace.tool('delete'),
  async prepare(scene, tool) {
    const { turn, dialogue, wishes } = scene;
    const { schema, pathsOf } = selectionIn(scene);
    const wish = wishes.join(' ');
    const values = await dialogue.ask(
      `${dialogue.request}\nThis step: ${wish}\nList every file that fits what is to be deleted, as {"fitting": [ … ]}. A pattern like Photos/*.jpg counts too.`,
      objectOf({ fitting: listOf(schema, mostPicked(scene)) }),
    );
    if (!values) return UNFILLED;
    const fitting = values.fitting as string[];
    const listed = [...new Set(fitting.flatMap(pathsOf))];
    const paths = listed.length > fitting.length ? listed : await withoutStrays(scene, listed);
    if (paths.length === 0) return { problem: 'I found no file to delete.' };
    if (paths.length === 1) return [{ tool, values: { paths } }];
    if (await meansSeveral(scene, wish)) {
      if (paths.length === listed.length) warnIfFull(scene, fitting);
      return [{ tool, values: { paths } }];
    }
    // Of files that are the same, it doesn't matter which goes.
    const rivals = paths.slice(0, MAX_NAMED);
    const texts = await Promise.all(rivals.map((path) => textAt(turn, path)));
    const copies = rivals.filter((_, at) => texts[at] !== undefined && texts[at] === texts[0]);
    if (copies.length > 1 && paths.length <= MAX_NAMED)
      return [{ tool, values: { paths: copies.toSorted((a, b) => b.length - a.length).slice(0, 1) } }];
    return { problem: `Several files fit: ${rivals.join(', ')}. Which do you mean?` };
  },
};
