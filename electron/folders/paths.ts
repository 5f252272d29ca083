/** Paths as a model sees them: short, and relative to the server's folders. */
import { existsSync, readdirSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { basename, dirname, isAbsolute, join, resolve } from 'node:path';
import { isPrivate } from '../../src/shared/file-types';
import { baseName } from '../../src/shared/text';
import type { FolderEntry, FolderListing } from '../../src/shared/tools';
import { isPackage } from '../system/file-names';
import { entryAt, isFolder } from '../system/files';
import { Pace } from '../system/pace';

const MAX_ENTRIES = 20_000;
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

const typed = (name: string): string =>
  name
    .normalize()
    .replace(/\p{Zs}/gu, ' ')
    .replace(/[‘’]/g, "'");

/** The path as it is on the disk, where that differs only in what nobody can see or type: a narrow space, or how an accent is stored. */
function asStored(path: string): string {
  if (entryAt(path) || dirname(path) === path) return path;
  const [folder, name] = [asStored(dirname(path)), basename(path)];
  const mayDiffer = /[^!-&(-~]/.test(name) && isFolder(folder);
  const [only, ...others] = mayDiffer ? readdirSync(folder).filter((other) => typed(other) === typed(name)) : [];
  return join(folder, only && others.length === 0 ? only : name);
}

/** As `placeOf`, for a file that may exist. */
export function fullPath(written: string, folders: string[]): string {
  const full = placeOf(written, folders, (path) => existsSync(asStored(path)));
  const stored = isAbsolute(full) && folders.some((folder) => full.startsWith(folder)) ? asStored(full) : full;
  return typed(stored) === typed(full) ? stored : full;
}

/**
 * The full path that a model means. Of several folders, it is in the first in which most of its way `exists`. Whether
 * it may be used is for the server to say.
 */
export function placeOf(written: string, folders: string[], exists: (path: string) => boolean): string {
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
