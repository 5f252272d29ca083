/** "Take him out" reads like deleting a file to a plan, and "he has a new number" like renaming one. */
import { isBinaryName } from '../../../shared/changes';
import type { Turn } from '../../turn';
import { objectOf } from '../structured';
import { create } from './actions/create';
import { edit } from './actions/edit';
import { move, rename } from './actions/move';
import { newNamesIn } from './actions/new-names';
import { remove } from './actions/remove';
import { Dialogue, type Example } from './dialogue';
import { ACTIONS, type Plan } from './plan';

const MAX_WHAT_CHARS = 80;
const [DOCUMENT, ENTRY] = ['document', 'entry'];
/** A model that wants to say "file", and can't, says "entry". */
const KINDS = [DOCUMENT, 'file', 'folder', ENTRY];
const ANY_VERB = 'deleted, moved, renamed or written';

const questionOf = (verb: string): string => `What is to be ${verb}? Is that a document, or an entry in one?`;
const example = (message: string, what: string, kind: string): Example => [
  `The user's message: ${message}\n${questionOf(ANY_VERB)}`,
  { what, which_is: kind },
];
const EXAMPLES = [
  example('chuck the old cv', 'the old cv', DOCUMENT),
  example('lena cant come to the party, delete her. omar can tho', 'lena', ENTRY),
  example('the gas bills should be called by their month', 'the gas bills', DOCUMENT),
  example('mueve la cita del dentista al jueves', 'la cita del dentista', ENTRY),
  example('do the landlord a note about the leak', 'a note', DOCUMENT),
  example('omar lives in Mill Lane now', "omar's address", ENTRY),
  example('take the guest list out of Party and bin it', 'the guest list', DOCUMENT),
  example('quita los neumáticos de mis gastos', 'los neumáticos', ENTRY),
  example('stick the tickets in Trips', 'the tickets', DOCUMENT),
  example('jot down 80 quid for the plumber', '80 quid', ENTRY),
];

/** The plan's action on whole files that may be meant for a part of one, and the verb to ask about. */
function doubtIn({ workspace, current }: Turn, plan: Plan): [name: string, verb: string] | undefined {
  const hasText = plan.files?.some((path) => workspace?.entry(path)?.kind === 'file' && !isBinaryName(path));
  if (!workspace || !hasText) return undefined;
  const planned = ACTIONS.filter(({ name, changes }) => changes && plan.do.includes(name));
  if (planned.includes(remove)) return [remove.name, planned.length > 1 ? 'deleted' : ANY_VERB];
  const [only] = planned.length === 1 && newNamesIn(workspace, current.question).length === 0 ? planned : [];
  return only && [move, rename, create].includes(only) ? [only.name, ANY_VERB] : undefined;
}

/** The plan with an edit in place of that action, if the message is about an entry. */
export async function withPartsEdited(turn: Turn, plan: Plan): Promise<Plan> {
  const [doubted, verb] = doubtIn(turn, plan) ?? [];
  if (!verb) return plan;
  const dialogue = Dialogue.apart(turn, plan, EXAMPLES);
  // A small model labels the thing better once it has named it.
  const values = await dialogue.ask(
    `${dialogue.request}\n${questionOf(verb)}`,
    objectOf({ what: { type: 'string', maxLength: MAX_WHAT_CHARS }, which_is: { enum: KINDS } }),
  );
  if (values?.which_is !== ENTRY) return plan;
  return { ...plan, do: plan.do.map((name) => (name === doubted ? edit.name : name)) };
}
