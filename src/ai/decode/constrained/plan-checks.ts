/** Holds a plan against the folder and the message. */
import { textIn } from '../../../shared/chat';
import { withoutExtension } from '../../../shared/file-types';
import { baseName, fold, stems } from '../../../shared/text';
import type { Turn } from '../../turn';
import type { Workspace } from '../../workspace/workspace';
import { create } from './actions/create';
import { edit } from './actions/edit';
import { newNamesIn } from './actions/new-names';
import { has, type Job } from './agenda';
import { isExampleFile, type Plan } from './plan';

/** In words, and as a share of them. */
const [MIN_JUDGED, MIN_RETOLD] = [7, 0.2];

/** A name that is slightly off stands for the file most like it, unless it is the user's own or copied from an example. */
export function realFiles({ current }: Turn, workspace: Workspace, written: string[]): string[] {
  const entries = written.flatMap((path) => {
    const name = baseName(path);
    const isOwn = fold(current.question).includes(fold(name));
    const alike =
      isOwn || isExampleFile(name)
        ? []
        : workspace.matching(withoutExtension(name)).filter(({ kind }) => kind === 'file');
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

/** Whether a plan's words are the message's. A small model sometimes writes an answer of its own in their place. */
export function isRetold({ exchanges }: Turn, plan?: Plan): boolean {
  if (plan?.language !== 'English') return true;
  const said = new Set(stems(exchanges.map(({ question, parts }) => `${question} ${textIn(parts)}`).join(' ')));
  const own = [...new Set(stems(plan.about))];
  return own.length < MIN_JUDGED || own.filter((stem) => said.has(stem)).length >= own.length * MIN_RETOLD;
}
