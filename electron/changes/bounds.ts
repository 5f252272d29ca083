import { lstat, realpath } from 'node:fs/promises';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { isFolder } from '../system/files';
import { expandHome } from '../system/paths';
import { Refusal } from './step';

export function contains(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way !== '..' && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

export async function exists(path: string): Promise<boolean> {
  return (await lstat(path).catch(() => undefined)) !== undefined;
}

/** A path with its links resolved, whether or not its end exists yet. */
async function real(path: string): Promise<string> {
  const found = await realpath(path).catch(() => undefined);
  if (found) return found;
  if (await exists(path)) throw new Refusal(`${basename(path)} is a link that leads nowhere.`);
  return dirname(path) === path ? path : inRealFolder(path);
}

async function inRealFolder(path: string): Promise<string> {
  return join(await real(dirname(path)), basename(path));
}

/** Refuses a path that could not be made, because a file is where one of its folders would be. */
export async function refuseIfBlocked(path: string, bounds: Bounds): Promise<void> {
  let folder = dirname(path);
  while (!(await exists(folder)) && dirname(folder) !== folder) folder = dirname(folder);
  if (!isFolder(folder)) throw new Refusal(`${bounds.short(folder)} is a file, not a folder.`);
}

/** The chosen folders, which no change may leave. */
export class Bounds {
  private constructor(readonly folders: string[]) {}

  static async of(folders: string[]): Promise<Bounds> {
    return new Bounds(await Promise.all(folders.map(real)));
  }

  /** Where reading or writing this path would really happen. */
  async target(path: string): Promise<string> {
    return this.checked(await real(resolve(expandHome(path))), path);
  }

  /** The entry itself, to move or delete: a link is not followed. */
  async entry(path: string): Promise<string> {
    const full = resolve(expandHome(path));
    const entry = await inRealFolder(full);
    const isChosen = this.folders.includes(await real(full).catch(() => ''));
    if (isChosen || (this.folderOf(entry) && this.folders.some((folder) => contains(entry, folder))))
      throw new Refusal(
        `${basename(full)} ${isChosen ? 'is' : 'holds'} a chosen folder, and stays as it is. Name something inside it.`,
      );
    return this.checked(entry, path);
  }

  folderOf(path: string): string | undefined {
    return this.folders.find((folder) => contains(folder, path));
  }

  /** As the user knows it. */
  short(path: string): string {
    const folder = this.folderOf(path);
    if (!folder) return path;
    return relative(this.folders.length > 1 ? dirname(folder) : folder, path).replaceAll(sep, '/') || basename(folder);
  }

  private checked(path: string, written: string): string {
    if (this.folderOf(path)) return path;
    throw new Refusal(`Access denied: ${written} is outside the chosen folders (${this.folders.join(', ')}).`);
  }
}
