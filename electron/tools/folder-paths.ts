/** Paths as a model sees them: short, and relative to the server's folders. */
import { existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { isAbsolute, join, resolve } from 'node:path';
import { isPrivate } from '../../src/shared/file-types';
import { baseName } from '../../src/shared/text';
import type { FolderEntry, FolderListing } from '../../src/shared/tools';
import { isPackage } from '../system/file-names';
import { entryAt } from '../system/files';
import { Pace } from '../system/pace';

export const MAX_ENTRIES = 20_000;
/** A slow disk or a network share must not hold up the turn. */
const MAX_LISTING_MS = 2000;
/** Never listed, even where hidden files are allowed. */
const SKIPPED = /^(\.git|\.hg|\.svn|\.venv|\.cache|\.Trash.*|node_modules|__pycache__)$/;

/** With several folders, each one's name starts its paths. Folders of the same name keep their full path. */
export function prefixOf(folder: string, folders: string[]): string {
  if (folders.length === 1) return '';
  const name = baseName(folder);
  return `${folders.filter((other) => baseName(other) === name).length > 1 ? folder.replaceAll('\\', '/') : name}/`;
}

interface ListingOptions {
  maxDepth?: number;
  /** The folders whose hidden and secret files are listed too. */
  open?: string[];
  /** Without them, each size is zero. */
  sizes?: boolean;
}

/** Breadth first, so that a cut-off listing loses the deepest entries. Links and packages are not entered. */
export async function listFolders(folders: string[], options: ListingOptions = {}): Promise<FolderListing> {
  const { maxDepth = Infinity, open = [], sizes = true } = options;
  const deadline = Date.now() + MAX_LISTING_MS;
  const pace = new Pace();
  const queue = folders.map((folder) => ({
    folder,
    prefix: prefixOf(folder, folders),
    depth: 1,
    isOpen: open.includes(folder),
  }));
  const entries = queue.flatMap(({ prefix }): FolderEntry[] =>
    prefix ? [{ path: prefix.slice(0, -1), kind: 'folder', size: 0 }] : [],
  );
  for (const { folder, prefix, depth, isOpen } of queue) {
    if (Date.now() > deadline) return { entries, complete: false };
    const all = await readdir(folder, { withFileTypes: true }).catch(() => []);
    const items = all
      .filter((item) => (item.isDirectory() ? !SKIPPED.test(item.name) : item.isFile()))
      .sort((a, b) => (a.name < b.name ? -1 : 1));
    for (const item of items) {
      if (pace.due) await pace.rest();
      if (entries.length >= MAX_ENTRIES) return { entries, complete: false };
      const isSuspect = !isOpen && isPrivate(item.name);
      const size = item.isFile() && (sizes || isSuspect) ? (entryAt(join(folder, item.name))?.size ?? 0) : 0;
      if (isSuspect && isPrivate(item.name, size)) continue;
      const path = prefix + item.name;
      entries.push({ path, kind: item.isFile() ? 'file' : 'folder', size });
      if (item.isDirectory() && depth < maxDepth && !isPackage(join(folder, item.name)))
        queue.push({ folder: join(folder, item.name), prefix: `${path}/`, depth: depth + 1, isOpen });
    }
  }
  return { entries, complete: true };
}

/**
 * The full path that a model means. Of several folders, it is in the first in which most of its way `exists`. Whether
 * it may be used is for the server to say.
 */
export function fullPath(written: string, folders: string[], exists: (path: string) => boolean = existsSync): string {
  const [first] = folders;
  if (!first || isAbsolute(written) || written.startsWith('~')) return written;
  const parts = written.split(/[\\/]/).filter((part) => part !== '.');
  const [head = '', ...rest] = parts;
  const named = folders.find((folder) => baseName(folder) === head);
  // With one folder, its own name in front is a slip, unless it really holds something of that name.
  const meansFolder =
    named &&
    (folders.length > 1 ||
      (!existsSync(join(first, head)) && existsSync(join(first, ...rest.slice(0, -1))) && rest.length > 0));
  if (meansFolder) return resolve(named, ...rest);
  for (let length = folders.length > 1 ? parts.length : 0; length > 0; length--) {
    const home = folders.find((folder) => exists(join(folder, ...parts.slice(0, length))));
    if (home) return resolve(home, written);
  }
  return resolve(first, written);
}
