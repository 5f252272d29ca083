/** Whether a plan has one action too many. */
import type { Turn } from '../../turn';
import type { Action } from '../actions/action';
import { create } from '../actions/create';
import { edit } from '../actions/edit';
import { move } from '../actions/move';
import { newNamesIn } from '../actions/create-names';
import { has, isAction, sentencesOf, type Job } from '../agenda';
import { classify, type Question } from '../classify';
import type { Plan } from '../plan';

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

const ALSO_MOVES: Question<boolean> = {
  key: 'also_moves',
  text: 'Besides the new file, does it ask for a file that exists already to go to another place?',
  examples: {
    'sum up the lease in a few lines, name it lease.md and put it in House': false,
    'write the landlord a note about the leak and move the lease into House': true,
    'make a list of the guests, it can go next to the invites': false,
    'archiva las facturas en Papeles y hazme un resumen': true,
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

/** A plan calls it an edit to write a new file or to keep an old one, and the edit would then hit some other file. */
export async function hasSpareEdit(turn: Turn, plan: Plan, agenda: Job[]): Promise<boolean> {
  const changing = agenda.filter(({ by }) => isAction(by) && by.changes);
  if (changing.length < 2 || !has(agenda, edit)) return false;
  // Asked about a new file, the model mostly says yes. So the edit needs a file and a sentence of its own in the plan.
  const needed = has(agenda, create) ? 2 : 1;
  if (new Set(plan.files).size < needed || sentencesOf(plan).length < needed) return true;
  return !(await classify(turn, plan, ALSO_EDITS));
}

/** A plan calls it creating a file to give one a new name, and renaming or moving one to name or place a new file. */
export async function spareNaming(turn: Turn, plan: Plan, agenda: Job[]): Promise<Action | undefined> {
  const { workspace, current } = turn;
  if (!workspace || !has(agenda, create) || !has(agenda, move)) return undefined;
  if ((await classify(turn, plan, HOLDS)) === SAME_FILE) return create;
  if (newNamesIn(workspace, current.question).length > 1) return undefined;
  return plan.do.includes(move.name) && (await classify(turn, plan, ALSO_MOVES)) ? undefined : move;
}
