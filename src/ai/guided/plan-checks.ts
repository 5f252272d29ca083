/** Holds a plan against the folder. */
import { withoutExtension } from '../../shared/file-types';
import { baseName, fold } from '../../shared/text';
import type { Turn } from '../turn';
import type { Workspace } from '../workspace/workspace';
import { create } from './actions/create';
import { edit } from './actions/edit';
import { newNamesIn } from './actions/create-names';
import { has, type Job } from './agenda';
import { isExampleFile } from './plan';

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
