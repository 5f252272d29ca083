/** Paths as a model sees them: short, and relative to the server's folders. */
import { existsSync } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { isAbsolute, join, resolve } from 'node:path';
import { baseName } from '../../src/shared/text';
import type { FolderEntry, FolderListing } from '../../src/shared/tools';

export const MAX_ENTRIES = 20_000;
/** A slow disk or a network share must not hold up the turn. */
const MAX_LISTING_MS = 2000;
const SKIPPED = /^(\..*|node_modules|__pycache__)$/;

/** With several folders, each one's name starts its paths. Folders of the same name keep their full path. */
export function prefixOf(folder: string, folders: string[]): string {
  if (folders.length === 1) return '';
  const name = baseName(folder);
  return `${folders.filter((other) => baseName(other) === name).length > 1 ? folder.replaceAll('\\', '/') : name}/`;
}

/** Breadth first, so that a cut-off listing loses the deepest entries. Links are not followed. */
export async function listFolders(folders: string[], maxDepth = Infinity): Promise<FolderListing> {
  const deadline = Date.now() + MAX_LISTING_MS;
  const queue = folders.map((folder) => ({ folder, prefix: prefixOf(folder, folders), depth: 1 }));
  const entries = queue.flatMap(({ prefix }): FolderEntry[] =>
    prefix ? [{ path: prefix.slice(0, -1), kind: 'folder', size: 0 }] : [],
  );
  for (const { folder, prefix, depth } of queue) {
    if (entries.length >= MAX_ENTRIES || Date.now() > deadline) return { entries, complete: false };
    const all = await readdir(folder, { withFileTypes: true }).catch(() => []);
    const items = all
      .filter((item) => (item.isDirectory() ? !SKIPPED.test(item.name) : item.isFile()))
      .sort((a, b) => (a.name < b.name ? -1 : 1));
    const room = MAX_ENTRIES - entries.length;
    const found = items.slice(0, room).map(async (item): Promise<FolderEntry> => {
      const path = prefix + item.name;
      if (item.isFile())
        return { path, kind: 'file', size: (await stat(join(folder, item.name)).catch(() => undefined))?.size ?? 0 };
      if (depth < maxDepth) queue.push({ folder: join(folder, item.name), prefix: `${path}/`, depth: depth + 1 });
      return { path, kind: 'folder', size: 0 };
    });
    entries.push(...(await Promise.all(found)));
    if (items.length > room) return { entries, complete: false };
  }
  return { entries, complete: true };
}

/** The full path that a model means. Whether it may be used is for the server to say. */
export function fullPath(written: string, folders: string[]): string {
  const [first] = folders;
  if (!first || isAbsolute(written) || written.startsWith('~')) return written;
  const [head = '', ...rest] = written.split(/[\\/]/).filter((part) => part !== '.');
  const named = folders.find((folder) => baseName(folder) === head);
  // With one folder, its own name in front is a slip, unless it really holds something of that name.
  const meansFolder =
    named &&
    (folders.length > 1 ||
      (!existsSync(join(first, head)) && existsSync(join(first, ...rest.slice(0, -1))) && rest.length > 0));
  if (meansFolder) return resolve(named, ...rest);
  return resolve(folders.find((folder) => existsSync(join(folder, written))) ?? first, written);
}
