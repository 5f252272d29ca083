import { textAt } from '../../../workspace/look';
import { listOf, objectOf, TEXT } from '../../structured';
import type { Example } from '../dialogue';
import { UNFILLED, type Action, type Scene } from './action';
import { mostPicked, selectionIn } from './selection';

const MAX_NAMED = 10;
const NUMBER = 'Which words name what is deleted, and are they singular or plural?';
const EXAMPLES: Example[] = [
  [`${NUMBER} "Delete the old photos."`, { noun: 'the old photos', number: 'plural' }],
  [`${NUMBER} "Remove the gas bill."`, { noun: 'the gas bill', number: 'singular' }],
  [`${NUMBER} "Delete a.txt and b.txt."`, { noun: 'a.txt and b.txt', number: 'plural' }],
];

/** Asked as grammar, since a model that has just listed three files thinks that three were meant. */
async function meansSeveral({ dialogue }: Scene, wish: string): Promise<boolean> {
  dialogue.rehearse(EXAMPLES);
  const values = await dialogue.ask(
    `${NUMBER} "${wish}"`,
    objectOf({ noun: TEXT, number: { enum: ['singular', 'plural'] } }),
  );
  return values?.number === 'plural';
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
    const paths = [...new Set((values.fitting as string[]).flatMap(pathsOf))];
    if (paths.length === 0) return { problem: 'I found no file to delete.' };
    if (paths.length === 1 || (await meansSeveral(scene, wish))) return [{ tool, values: { paths } }];
    // Of files that are the same, it doesn't matter which goes.
    const texts = new Set(await Promise.all(paths.slice(0, MAX_NAMED).map((path) => textAt(turn, path))));
    if (paths.length <= MAX_NAMED && texts.size === 1 && !texts.has(undefined))
      return [{ tool, values: { paths: paths.toSorted((a, b) => b.length - a.length).slice(0, 1) } }];
    return { problem: `Several files fit: ${paths.slice(0, MAX_NAMED).join(', ')}. Which do you mean?` };
  },
};
