/** What stands in the way of a change to a file, in words. */
import { accessSync, constants } from 'node:fs';
import { basename, dirname, join, parse } from 'node:path';
import { messageOf } from '../../src/shared/errors';
import { Refusal } from './step';

const CAUSES: Record<string, string> = {
  EBUSY: 'is open in another program. Close it there, then try again',
  ETXTBSY: 'is in use by another program',
  EPERM: 'is locked, or open in another program',
  EACCES: 'is locked: you have no permission to change it',
  EROFS: 'is on a disk that is read-only',
  ENOSPC: "can't be saved, because the disk is full",
  EDQUOT: "can't be saved, because the disk is full",
  EFBIG: 'is too large for this disk',
  ENOENT: 'does not exist',
  ENOTDIR: 'has a file in the place of one of its folders',
  EEXIST: 'was not made, because something else has that name now',
  EISDIR: 'is a folder now',
  ENAMETOOLONG: 'has too long a name',
  ECHANGED: 'was changed by another program just now',
};

function isReadOnly(folder: string): boolean {
  try {
    accessSync(folder, constants.W_OK);
    return false;
  } catch (error) {
    return /^E(ACCES|PERM)$/.test((error as NodeJS.ErrnoException).code ?? '');
  }
}

/** `folders` are those that had to be written to, since the system blames the file for a fault of theirs. */
export function explainFault(error: unknown, name: string, folders: string[] = []): string {
  if (error instanceof Refusal) return error.message;
  const { code = '' } = error as NodeJS.ErrnoException;
  const closed = /^E(ACCES|PERM)$/.test(code) && folders.find(isReadOnly);
  if (closed) return `The folder ${basename(closed)} is read-only.`;
  return CAUSES[code] ? `${name} ${CAUSES[code]}.` : `${name}: ${messageOf(error)}`;
}

/** Word, Excel and LibreOffice leave a file beside a document while it is open. `names` are those in its folder. */
export function refuseIfOpen(path: string, namesIn: (folder: string) => Set<string>): void {
  const [name, names] = [basename(path), namesIn(dirname(path))];
  // Word puts its mark over the first letters of a long name.
  const marks = [`.~lock.${name}#`, ...(/\.docx?$/i.test(name) ? [0, 1, 2] : [0]).map((cut) => `~$${name.slice(cut)}`)];
  if (marks.some((mark) => mark !== name && names.has(mark))) throw new Refusal(`${name} ${CAUSES.EBUSY}.`);
}

/** A free name next to `path`, such as `notes (restored).txt`. */
export function besideOf(path: string, note: string, at: (path: string) => unknown): string {
  const { dir, name, ext } = parse(path);
  for (let n = 1; ; n++) {
    const free = join(dir, `${name} (${note}${n > 1 ? ` ${n}` : ''})${ext}`);
    if (!at(free)) return free;
  }
}
