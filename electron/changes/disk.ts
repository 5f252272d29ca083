/** The few things that are done to the user's files. None of them replaces a file that it wasn't told to. */
import { cp, lstat, mkdir, rename, rm } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { messageOf } from '../../src/shared/errors';
import { exists } from './bounds';
import { Refusal } from './step';

const CAUSES: Record<string, string> = {
  EBUSY: 'is open in another program. Close it there, then try again',
  ETXTBSY: 'is in use by another program',
  EPERM: 'is locked, or open in another program',
  EACCES: 'is locked: you have no permission to change it',
  EROFS: 'is on a disk that is read-only',
  ENOSPC: "can't be saved, because the disk is full",
  ENOENT: 'does not exist',
  ENOTDIR: 'has a file in the place of one of its folders',
  EEXIST: 'was not made, because something else has that name now',
  EISDIR: 'is a folder now',
  ENAMETOOLONG: 'has too long a name',
};

export function explainFault(error: unknown, name: string): string {
  if (error instanceof Refusal) return error.message;
  const cause = CAUSES[(error as NodeJS.ErrnoException).code ?? ''];
  return cause ? `${name} ${cause}.` : `${name}: ${messageOf(error)}`;
}

/** Word, Excel and LibreOffice leave a file beside a document while it is open. */
export async function refuseIfOpen(path: string): Promise<void> {
  const name = basename(path);
  // Word puts its mark over the first letters of a long name.
  const marks = [`.~lock.${name}#`, ...(/\.docx?$/i.test(name) ? [0, 1, 2] : [0]).map((cut) => `~$${name.slice(cut)}`)];
  for (const mark of marks) {
    if (mark !== name && (await exists(join(dirname(path), mark)))) throw new Refusal(`${name} ${CAUSES.EBUSY}.`);
  }
}

/** Whether something other than `from` is at `to`. Where case is ignored, a new spelling finds the file itself. */
export async function isTaken(to: string, from: string): Promise<boolean> {
  const [there, here] = await Promise.all([to, from].map((path) => lstat(path).catch(() => undefined)));
  return there !== undefined && !(to !== from && to.toLowerCase() === from.toLowerCase() && there.ino === here?.ino);
}

export async function move(from: string, to: string): Promise<void> {
  if (await isTaken(to, from)) throw new Refusal(`${basename(to)} already exists there.`);
  await mkdir(dirname(to), { recursive: true });
  try {
    await rename(from, to);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EXDEV') throw error;
    try {
      await cp(from, to, { recursive: true, preserveTimestamps: true, verbatimSymlinks: true });
    } catch (copying) {
      await rm(to, { recursive: true, force: true });
      throw copying;
    }
    await rm(from, { recursive: true });
  }
}

/** The folders that would have to be made for `folder` to exist, outermost first. */
export async function missingFolders(folder: string): Promise<string[]> {
  return (await exists(folder)) ? [] : [...(await missingFolders(dirname(folder))), folder];
}
