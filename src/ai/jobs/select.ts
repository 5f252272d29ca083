import picomatch from 'picomatch/posix';
import { isDocument, isPictureName } from '../../shared/file-types';
import { isBinaryName } from '../../shared/changes';
import type { Workspace } from '../workspace/workspace';

const byName = new Intl.Collator('en', { numeric: true }).compare;

export const mayHoldText = (path: string): boolean => isDocument(path) || isPictureName(path) || !isBinaryName(path);

/** The files that paths, folders and globs stand for. A path that names nothing stays, to be reported. */
export function filesAmong(workspace: Workspace, written: string[]): string[] {
  const all = workspace.files
    .map(({ path }) => path)
    .filter(mayHoldText)
    .sort(byName);
  const found = written.flatMap((one) => {
    const [entry, pattern] = [workspace.resolve(one), workspace.relative(one)];
    if (entry) return entry.kind === 'file' ? entry.path : all.filter((path) => path.startsWith(`${entry.path}/`));
    if (pattern === '') return all;
    if (!pattern.includes('*')) return one;
    // The folder is taken as it is written, since its name may have brackets.
    const folder = pattern.slice(0, pattern.lastIndexOf('/', pattern.indexOf('*')) + 1);
    const matches = picomatch(pattern.slice(folder.length), { nocase: true });
    return all.filter((path) => path.startsWith(folder) && matches(path.slice(folder.length)));
  });
  return [...new Set(found)];
}
