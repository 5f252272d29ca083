/** Holds a plan against the folder, and against itself. */
import { baseName, fold } from '../../../shared/text';
import type { Turn } from '../../turn';
import type { Workspace } from '../../workspace/workspace';
import { objectOf } from '../structured';
import { create } from './actions/create';
import { edit } from './actions/edit';
import { sort } from './actions/move';
import { newNamesIn } from './actions/new-names';
import { changes, isAction, type Job } from './agenda';
import { Dialogue, type Example } from './dialogue';
import { ANSWER, READ, type Plan } from './plan';

const INSIDE = 'Does it also ask for a change to the words inside a file that exists already?';
const EXAMPLES = Object.entries({
  'sum up the lease in a few lines, save it as lease.md in House': false,
  'write the landlord a note about the leak, and tick that off my jobs': true,
  'chuck the old cv, keep the new one': false,
  'make guests2.csv from the invites with just name and phone, in Spanish': false,
  'take lena off the guest list and move it into Party': true,
  'put the gas bills in House and name them by month': false,
}).map(([message, also]): Example => [`The user's message: ${message}\n${INSIDE}`, { also_edits: also }]);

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
  const has = (action: Job['by']): boolean => agenda.some(({ by }) => by === action);
  if (!workspace || !has(edit) || has(create)) return undefined;
  const missing = newNamesIn(workspace, current.question)[0]?.[0];
  return (
    missing &&
    `${missing} does not exist. To write it, the action is "create file". Use "edit" only if an existing file has to change.`
  );
}

/** A plan calls it an edit to write a new file or to keep an old one, and the edit would then hit some other file. */
export async function hasSpareEdit(turn: Turn, plan: Plan, agenda: Job[]): Promise<boolean> {
  const changing = agenda.filter(({ by }) => isAction(by) && by.changes);
  if (changing.length < 2 || !changing.some(({ by }) => by === edit)) return false;
  // Asked about a new file, the model mostly says yes. So the plan has to name a file besides that one's source.
  if (new Set(plan.files).size < (changing.some(({ by }) => by === create) ? 2 : 1)) return true;
  const dialogue = Dialogue.apart(turn, plan, EXAMPLES);
  const values = await dialogue.ask(`${dialogue.request}\n${INSIDE}`, objectOf({ also_edits: { type: 'boolean' } }));
  return !values?.also_edits;
}

/** Most harm comes from taking a question for a change. So where a plan may be either, the model thinks again. */
export async function onlyAsks(turn: Turn, dialogue: Dialogue, plan: Plan, agenda: Job[]): Promise<boolean> {
  const alsoTells = plan.do.includes(ANSWER) || (plan.do.includes(READ) && agenda.some(({ by }) => by === edit));
  // Grouping moves a whole folder, and its form has no way to decline.
  const isDoubtful =
    !plan.changes_something ||
    alsoTells ||
    agenda.some(({ by }) => by === sort) ||
    /[?？؟]/.test(plan.about + turn.current.question);
  if (!isDoubtful || !agenda.some(({ by }) => changes(by))) return false;
  const values = await dialogue.ask(
    `${dialogue.request}\nDoes the user want only to be told something, or want something changed or saved now?`,
    objectOf({ wants: { enum: ['to be told', 'a change'] } }),
  );
  return values?.wants !== 'a change';
}
