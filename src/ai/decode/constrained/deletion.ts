/** "Take him out" reads like deleting a file to a plan, and the file would be the list that he is on. */
import { isBinaryName } from '../../../shared/changes';
import type { Turn } from '../../turn';
import { objectOf } from '../structured';
import { edit } from './actions/edit';
import { remove } from './actions/remove';
import { Dialogue, type Example } from './dialogue';
import type { Plan } from './plan';

const MAX_WHAT_CHARS = 80;
const [DOCUMENT, ENTRY] = ['document', 'entry'];
const QUESTION = 'What is to be deleted? Is that a document, or an entry in one?';

const example = (message: string, what: string, kind: string): Example => [
  `The user's message: ${message}\n${QUESTION}`,
  { what, which_is: kind },
];
const EXAMPLES = [
  example('chuck the old cv', 'the old cv', DOCUMENT),
  example('lena cant come to the party, delete her. omar can tho', 'lena', ENTRY),
  example('wipe every .tmp in Jobs', 'every .tmp file', DOCUMENT),
  example('quita los neumáticos de mis gastos', 'los neumáticos', ENTRY),
  example('take the guest list out of Party and bin it', 'the guest list', DOCUMENT),
];

/** The plan with an edit in place of its deletion, if what is to go is only a part of a file. */
export async function withDeletionChecked(turn: Turn, plan: Plan): Promise<Plan> {
  const hasText = plan.files?.some((path) => turn.workspace?.entry(path)?.kind === 'file' && !isBinaryName(path));
  if (!plan.do.includes(remove.name) || !hasText) return plan;
  const dialogue = Dialogue.apart(turn, plan, EXAMPLES);
  // With the label alone, a small model is right about half of the time.
  const values = await dialogue.ask(
    `${dialogue.request}\n${QUESTION}`,
    objectOf({ what: { type: 'string', maxLength: MAX_WHAT_CHARS }, which_is: { enum: [DOCUMENT, ENTRY] } }),
  );
  if (values?.which_is !== ENTRY) return plan;
  return { ...plan, do: plan.do.map((name) => (name === remove.name ? edit.name : name)) };
}
