/** What stands in the way of a change to a file, in words. */
import { accessSync, constants } from 'node:fs';
import { basename, dirname, join, parse } from 'node:path';
import { msgOf } from '../../src/shared/errors';
import { joinMsgs, msg, type Msg } from '../../src/shared/i18n';
import { Refusal } from '../folders/refusal';

const CAUSES: Record<string, (name: Msg) => Msg> = {
  EBUSY: (name) => msg('changes.openAnotherProgram', { name }),
  ETXTBSY: (name) => msg('changes.inUse', { name }),
  EPERM: (name) => msg('changes.lockedOpenAnotherProgram', { name }),
  EACCES: (name) => msg('changes.noPermission', { name }),
  EROFS: (name) => msg('changes.diskReadOnly', { name }),
  ENOSPC: (name) => msg('changes.diskFull', { name }),
  EDQUOT: (name) => msg('changes.diskFull', { name }),
  EFBIG: (name) => msg('changes.tooLargeDisk', { name }),
  ENOENT: (name) => msg('changes.doesNotExist', { name }),
  ENOTDIR: (name) => msg('changes.fileInPlaceOfFolder', { name }),
  EEXIST: (name) => msg('changes.nameTakenMeanwhile', { name }),
  EISDIR: (name) => msg('changes.folderNow', { name }),
  ENAMETOOLONG: (name) => msg('changes.tooLongName', { name }),
  ECHANGED: (name) => msg('changes.changedAnotherProgramJust', { name }),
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
export function explainFault(error: unknown, name: Msg, folders: string[] = []): Msg {
  if (error instanceof Refusal) return error.msg;
  const { code = '' } = error as NodeJS.ErrnoException;
  const closed = /^E(ACCES|PERM)$/.test(code) && folders.find(isReadOnly);
  if (closed) return msg('changes.folderReadOnly', { name: basename(closed) });
  return CAUSES[code]?.(name) ?? joinMsgs([name, msgOf(error)], ': ');
}

/** Word, Excel and LibreOffice leave a file beside a document while it is open. `names` are those in its folder. */
export function refuseIfOpen(path: string, namesIn: (folder: string) => Set<string>): void {
  const [name, names] = [basename(path), namesIn(dirname(path))];
  // Word puts its mark over the first letters of a long name.
  const marks = [`.~lock.${name}#`, ...(/\.docx?$/i.test(name) ? [0, 1, 2] : [0]).map((cut) => `~$${name.slice(cut)}`)];
  if (marks.some((mark) => mark !== name && names.has(mark))) throw new Refusal(CAUSES.EBUSY!(name));
}

/** A free name next to `path`, such as `notes (restored).txt`. */
export function besideOf(path: string, note: string, at: (path: string) => unknown): string {
  const { dir, name, ext } = parse(path);
  for (let n = 1; ; n++) {
    const free = join(dir, `${name} (${note}${n > 1 ? ` ${n}` : ''})${ext}`);
    if (!at(free)) return free;
  }
}
