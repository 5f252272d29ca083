/** Which files are new in a folder. It is looked at and not watched, which works on any disk and after a restart. */
import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';

/** Hidden files, and those that a browser or an editor is still writing. */
const UNFINISHED = /^[.~]|\.(crdownload|part|partial|download|tmp)$/i;
const MAX_REMEMBERED = 5000;

export interface Present {
  name: string;
  /** It stays the same when the file is renamed, or moved out and back. */
  identity: string;
  /** It changes while the file is being written. */
  state: string;
}

export async function presentIn(folder: string): Promise<Present[]> {
  const names = (await readdir(folder)).filter((name) => !UNFINISHED.test(name));
  const all = await Promise.all(
    names.map(async (name) => ({ name, stats: await stat(join(folder, name)).catch(() => undefined) })),
  );
  return all.flatMap(({ name, stats }) =>
    stats?.isFile()
      ? { name, identity: `${stats.ino || name}:${stats.birthtimeMs}`, state: `${name}/${stats.size}/${stats.mtimeMs}` }
      : [],
  );
}

/** Saving a file often replaces it, so a name that was there counts as seen too. */
export function unseen(present: Present[], seen: string[]): Present[] {
  const known = new Set(seen);
  return present.filter(({ name, identity }) => !known.has(identity) && !known.has(`/${name}`));
}

/** The names of files that have gone are forgotten, since another file may arrive under one. */
export function withSeen(seen: string[], files: Present[]): string[] {
  const identities = new Set([
    ...seen.filter((mark) => !mark.startsWith('/')),
    ...files.map(({ identity }) => identity),
  ]);
  return [...[...identities].slice(-files.length - MAX_REMEMBERED), ...files.map(({ name }) => `/${name}`)];
}
