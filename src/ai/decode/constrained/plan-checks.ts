/** Holds a plan against the folder, and against itself. */
import { baseName, fold } from '../../../shared/text';
import type { Turn } from '../../turn';
import type { Workspace } from '../../workspace/workspace';
import type { Action } from './actions/action';
import { create } from './actions/create';
import { edit } from './actions/edit';
import { move, sort } from './actions/move';
import { newNamesIn } from './actions/new-names';
import { changes, isAction, sentencesOf, type Job } from './agenda';
import { classify, type Question } from './classify';
import { ANSWER, READ, type Plan } from './plan';

const ALSO_EDITS: Question<boolean> = {
  key: 'also_edits',
  text: 'Does it also ask for a change to the words inside a file that exists already?',
  examples: {
    'sum up the lease in a few lines, save it as lease.md in House': false,
    'write the landlord a note about the leak, and tick that off my jobs': true,
    'chuck the old cv, keep the new one': false,
    'make guests2.csv from the invites with just name and phone, in Spanish': false,
    'take lena off the guest list and move it into Party': true,
    'put the gas bills in House and name them by month': false,
  },
};

const [NEW_TEXT, SAME_FILE] = ['new text', 'unchanged file'];
const HOLDS: Question<string> = {
  key: 'which_is',
  text: 'What is to be saved under the new name or in the new place? Is that a new text, or an unchanged file?',
  examples: {
    'put the gas bills in a new Bills folder, named like june gas.txt': ['the gas bills', SAME_FILE],
    'write the landlord a note about the leak and move the lease into House': ['a note to the landlord', NEW_TEXT],
    'chuck the old cv and call the new one cv final.docx': ['the new cv', SAME_FILE],
    'put the lease into Spanish, call it contrato.txt': ['a translation of the lease', NEW_TEXT],
    'make a folder Trips for the tickets': ['the tickets', SAME_FILE],
    'sum up the three offers in offers.md, then bin them': ['a summary of the offers', NEW_TEXT],
  },
};

const [TOLD, CHANGE] = ['information', 'change'];
const WANTS: Question<string> = {
  key: 'which_is',
  text: 'What does the user want? Is that only information, or a change to their files now?',
  examples: {
    'the dates in the lease summary are a mess, could you tidy them?': ['the dates tidied', CHANGE],
    'should i add pia to the party or is she on there': ['to know if pia is on the list', TOLD],
    'puedes quitar a Lena de la lista?': ['Lena taken off the list', CHANGE],
    'got to write to the roofer, his address pls': ["to know the roofer's address", TOLD],
    'do the landlord a note about the leak': ['a note written', CHANGE],
    'tot up what i paid for tyres': ['to know the total for tyres', TOLD],
    'pia said yes to the party last night': ['pia marked as coming', CHANGE],
    'might chuck the old cv at some point. whats in it': ['to know what the old cv says', TOLD],
    'move the gas bills to House and tell me how many there were': ['the gas bills moved', CHANGE],
    'if the rent went up by 50, what would the year cost': ['to know what the year would cost', TOLD],
  },
};

const has = (agenda: Job[], action: Job['by']): boolean => agenda.some(({ by }) => by === action);

/** A name that is slightly off stands for the file most like it, unless it is the user's own. */
export function realFiles({ current }: Turn, workspace: Workspace, written: string[]): string[] {
  const entries = written.flatMap((path) => {
    const name = baseName(path);
    const isOwn = fold(current.question).includes(fold(name));
    const alike = isOwn ? [] : workspace.matching(name.replace(/\.\w+$/, '')).filter(({ kind }) => kind === 'file');
    return workspace.resolve(path) ?? workspace.resolve(name) ?? alike.slice(0, 1);
  });
  return [...new Set(entries.map(({ path }) => path))];
}

/** An edit, for a message that names a file which isn't there, may well hit some other file. */
export function faultIn({ workspace, current }: Turn, agenda: Job[]): string | undefined {
  if (!workspace || !has(agenda, edit) || has(agenda, create)) return undefined;
  const missing = newNamesIn(workspace, current.question)[0]?.[0];
  return (
    missing &&
    `${missing} does not exist. To write it, the action is "create file". Use "edit" only if an existing file has to change.`
  );
}

/** A plan calls it an edit to write a new file or to keep an old one, and the edit would then hit some other file. */
export async function hasSpareEdit(turn: Turn, plan: Plan, agenda: Job[]): Promise<boolean> {
  const changing = agenda.filter(({ by }) => isAction(by) && by.changes);
  if (changing.length < 2 || !has(agenda, edit)) return false;
  // Asked about a new file, the model mostly says yes. So the edit needs a file and a sentence of its own in the plan.
  const needed = has(agenda, create) ? 2 : 1;
  if (new Set(plan.files).size < needed || sentencesOf(plan).length < needed) return true;
  return !(await classify(turn, plan, ALSO_EDITS));
}

/** A plan calls it creating a file to give one a new name, and renaming one to name a new file. */
export async function spareNaming(turn: Turn, plan: Plan, agenda: Job[]): Promise<Action | undefined> {
  const { workspace, current } = turn;
  if (!workspace || !has(agenda, create) || !has(agenda, move)) return undefined;
  if ((await classify(turn, plan, HOLDS)) === SAME_FILE) return create;
  return !plan.do.includes(move.name) && newNamesIn(workspace, current.question).length < 2 ? move : undefined;
}

export async function wantsChange(turn: Turn, plan: Plan): Promise<boolean> {
  return (await classify(turn, plan, WANTS)) === CHANGE;
}

export const hasQuestionMark = ({ current }: Turn, { about }: Plan): boolean => /[?？؟]/.test(about + current.question);

/** News, such as who has paid, is planned as something to answer. The reply then repeats it, as if it had been noted. */
export async function withNewsNoted(turn: Turn, plan: Plan): Promise<Plan> {
  const mayBeNews = plan.do.every((name) => name === ANSWER) && !!plan.files?.length && !hasQuestionMark(turn, plan);
  if (!mayBeNews || !(await wantsChange(turn, plan))) return plan;
  return { ...plan, changes_something: true, do: [edit.name] };
}

/** Most harm comes from taking a question for a change. So where a plan may be either, the model thinks again. */
export async function onlyAsks(turn: Turn, plan: Plan, agenda: Job[]): Promise<boolean> {
  const { workspace, current } = turn;
  const alsoTells = plan.do.includes(ANSWER) || (plan.do.includes(READ) && has(agenda, edit));
  const isUnnamed = has(agenda, create) && !!workspace && newNamesIn(workspace, current.question).length === 0;
  const isDoubtful =
    !plan.changes_something ||
    alsoTells ||
    isUnnamed ||
    // Grouping moves a whole folder, and its form has no way to decline.
    has(agenda, sort) ||
    hasQuestionMark(turn, plan);
  return isDoubtful && agenda.some(({ by }) => changes(by)) && !(await wantsChange(turn, plan));
}
