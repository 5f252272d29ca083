/** The form for a job over all of one document. */
import { READ_WHOLE, type TASKS } from '../../tools/job-tools';
import type { Turn } from '../../turn';
import { objectOf } from '../../requests/structured';
import { Dialogue, type Example } from '../../requests/dialogue';
import type { Plan } from '../plan';
import { UNFILLED, type Action } from './action';
import { newFilePath } from './create';

export type Task = (typeof TASKS)[number];

const PHRASE = { type: 'string', maxLength: 150 };
const WHAT = {
  list: 'Which document is to be searched? What is to be listed? Say that in a few words, with any condition.',
  translate: 'Into which language?',
};
const EXAMPLES: Record<keyof typeof WHAT, Example[]> = {
  list: [
    [
      `The user's message: go thru the lease and get me all the things im not allowed to do\n${WHAT.list}`,
      { document: 'the lease', what: 'things that the tenant is not allowed to do' },
    ],
    [
      `The user's message: According to the parish council's minutes, which grants were refused? Give each with its date and page.\n${WHAT.list}`,
      { document: "the parish council's minutes", what: 'grants that were refused' },
    ],
  ],
  translate: [],
};

/** The job's `what`. Undefined if the model could not say. */
export async function whatFor(turn: Turn, plan: Plan | undefined, task: Task): Promise<string | undefined> {
  if (task === 'summarise') return plan?.language ?? '';
  const dialogue = Dialogue.apart(turn, plan, EXAMPLES[task]);
  const values = await dialogue.ask(
    `${dialogue.request}\n${WHAT[task]}`,
    // The document gets a field of its own. As a part of `what`, it makes each sentence seem beside the point.
    objectOf({ ...(task === 'list' && { document: PHRASE }), what: PHRASE }),
  );
  return values?.what as string | undefined;
}

export function wholeDocument(path: string, task: Task): Action {
  return {
    name: task,
    about: 'go through all of a long document',
    readsItself: true,
    tool: () => READ_WHOLE,
    async prepare(scene, tool) {
      const { turn, plan, workspace } = scene;
      const what = await whatFor(turn, plan, task);
      if (what === undefined) return UNFILLED;
      const saveAs = plan?.changes_something && workspace.tool('write-document') ? await newFilePath(scene) : undefined;
      return [{ tool, values: { path, task, what, ...(saveAs && { save_as: saveAs }) } }];
    },
  };
}
