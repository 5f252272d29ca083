/** Holds a plan against the folder, and against itself. */
import { baseName, fold } from '../../../shared/text';
import type { Turn } from '../../turn';
import type { Workspace } from '../../workspace/workspace';
import { objectOf } from '../structured';
import { create } from './actions/create';
import { edit } from './actions/edit';
import { sort } from './actions/move';
import { newNamesIn } from './actions/new-names';
import { changes, type Job } from './agenda';
import type { Dialogue } from './dialogue';
import { ANSWER, READ, type Plan } from './plan';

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
