/** Holds a plan against the folder, and against itself. */
import { baseName, fold } from '../../../shared/text';
import type { Turn } from '../../turn';
import type { Workspace } from '../../workspace/workspace';
import { objectOf } from '../structured';
import { edit } from './actions/edit';
import { sort } from './actions/move';
import { changes, type Job } from './agenda';
import type { Dialogue } from './dialogue';
import { ANSWER, READ, type Plan } from './plan';

const TEXT_FILE_NAME = /[\p{L}\p{N}_-]+\.(?:txt|md|csv|json)\b/giu;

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
  if (!workspace || !agenda.some(({ by }) => by === edit)) return undefined;
  const exists = (name: string): boolean => workspace.files.some(({ path }) => fold(path).endsWith(fold(name)));
  const missing = current.question.match(TEXT_FILE_NAME)?.find((name) => !exists(name));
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
    alsoTells || agenda.some(({ by }) => by === sort) || /[?？؟]/.test(plan.about + turn.current.question);
  if (!isDoubtful || !agenda.some(({ by }) => changes(by))) return false;
  const values = await dialogue.ask(
    `${dialogue.request}\nDoes the user want only to be told something, or want something changed or saved now?`,
    objectOf({ wants: { enum: ['to be told', 'a change'] } }),
  );
  return values?.wants !== 'a change';
}
