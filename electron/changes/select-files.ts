import { basename, join } from 'node:path';
import picomatch from 'picomatch';
import { extensionOf } from '../../src/shared/file-types';
import { listFolders } from '../folders/paths';

const KEPT_BY_THE_SYSTEM = /^(~\$|desktop\.ini$|thumbs\.db$)/i;
/** They belong where they are, on a desktop above all. A pattern takes them only if it has their extension. */
const SHORTCUT = /\.(lnk|url|desktop|webloc)$/i;

/** The files that a glob matches, or nothing if there are too many to tell. It goes into subfolders only with a slash. */
export async function filesMatching(folder: string, pattern: string): Promise<string[] | undefined> {
  const glob = pattern
    .replaceAll('\\', '/')
    .replace(`${folder.replaceAll('\\', '/')}/`, '')
    .replace(/^\.\//, '');
  const { entries, complete } = await listFolders([folder], {
    maxDepth: glob.includes('/') ? Infinity : 1,
    sizes: false,
  });
  if (!complete) return undefined;
  // In a file's name, as in "scan (2).pdf", these are just characters.
  const matches = picomatch(glob.normalize().replace(/[()|+]/g, '\\$&') || '*', { nocase: true, nonegate: true });
  const stays = (path: string): boolean =>
    KEPT_BY_THE_SYSTEM.test(basename(path)) || (SHORTCUT.test(path) && !glob.toLowerCase().includes(extensionOf(path)));
  return entries
    .filter(({ kind, path }) => kind === 'file' && !stays(path) && matches(path.normalize()))
    .map(({ path }) => join(folder, path));
}
