/** "Take him out" reads like deleting a file to a plan, and "he has a new number" like renaming one. */
import { isBinaryName } from '../../../shared/changes';
import type { Turn } from '../../turn';
import { copiesAmong, isShort } from '../../workspace/neighbours';
import { create } from '../actions/create';
import { edit } from '../actions/edit';
import { move, rename } from '../actions/move';
import { newNamesIn } from '../actions/create-names';
import { remove } from '../actions/delete';
import { classify, type Question } from '../classify';
import { ACTIONS, withStep, type Plan } from '../plan';

const MAX_COMPARED = 5;
const [DOCUMENT, ENTRY] = ['document', 'entry'];
const ANY_VERB = 'deleted, moved, renamed or written';

const questionOf = (verb: string): string => `What is to be ${verb}? Is that a document, or an entry in one?`;
const WHICH_IS: Question<string> = {
  key: 'which_is',
  text: questionOf(ANY_VERB),
  examples: {
    'chuck the old cv': ['the old cv', DOCUMENT],
    'lena cant come to the party, delete her. omar can tho': ['lena', ENTRY],
    'the gas bills should be called by their month': ['the gas bills', DOCUMENT],
    'mueve la cita del dentista al jueves': ['la cita del dentista', ENTRY],
    'do the landlord a note about the leak': ['a note', DOCUMENT],
    'omar lives in Mill Lane now': ["omar's address", ENTRY],
    'take the guest list out of Party and bin it': ['the guest list', DOCUMENT],
    'quita los neumáticos de mis gastos': ['los neumáticos', ENTRY],
    'stick the tickets in Trips': ['the tickets', DOCUMENT],
    'jot down 80 quid for the plumber': ['80 quid', ENTRY],
  },
  // A model that wants to say "file", and can't, says "entry".
  synonyms: ['file', 'folder'],
};

/** The plan's action on whole files that may be meant for a part of one, and the verb to ask about. */
function doubtIn({ workspace, current }: Turn, plan: Plan): [name: string, verb: string] | undefined {
  const { files = [] } = plan;
  const isText = (path: string): boolean => workspace?.entry(path)?.kind === 'file' && !isBinaryName(path);
  if (!workspace || (files.length > 0 && !files.some(isText))) return undefined;
  const planned = ACTIONS.filter(({ name, changes }) => changes && plan.do.includes(name));
  if (planned.includes(remove)) return [remove.name, planned.length > 1 ? 'deleted' : ANY_VERB];
  const [only] = planned.length === 1 && newNamesIn(workspace, current.question).length === 0 ? planned : [];
  return only && [move, rename, create].includes(only) ? [only.name, ANY_VERB] : undefined;
}

/** To a small model, one of two copies is an entry. */
async function hasCopy(turn: Turn, path: string): Promise<boolean> {
  const entry = turn.workspace?.entry(path);
  const alike = isShort(entry) ? (turn.workspace?.files.filter(({ size }) => size === entry.size) ?? []) : [];
  const others = alike.filter((other) => other !== entry && isShort(other)).slice(0, MAX_COMPARED);
  return others.length > 0 && (await copiesAmong(turn, [path, ...others.map((other) => other.path)])).length > 1;
}

/** The plan with an edit in place of that action, if the message is about an entry. */
export async function withPartsEdited(turn: Turn, plan: Plan): Promise<Plan> {
  const [doubted = '', verb] = doubtIn(turn, plan) ?? [];
  if (!verb || (await classify(turn, plan, WHICH_IS, questionOf(verb))) !== ENTRY) return plan;
  const movesToo = [move, rename].some(({ name }) => plan.do.includes(name));
  const isSpare = doubted === remove.name && movesToo && (await hasCopy(turn, plan.files?.[0] ?? ''));
  return isSpare ? plan : withStep(plan, edit.name, doubted);
}
