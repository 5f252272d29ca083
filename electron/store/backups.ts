/** Copies of the database in `backups/` beside it, and the way back from a damaged one. */
import {
  closeSync,
  copyFileSync,
  existsSync,
  fsyncSync,
  mkdirSync,
  mkdtempSync,
  openSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { WrenchyError } from '../../src/shared/errors';
import { msg } from '../../src/shared/i18n';
import { isFolder } from '../system/files';
import type { Database } from './database';
import { storageError, suspicionOf } from './faults';
import { runJob, type Place } from './jobs';

const DAY_MS = 24 * 60 * 60 * 1000;
const KEPT = 3;
const NAME = /^(\d{4}-\d\d-\d\dT\d\d)-(\d\d)-(\d\d\.\d{3}Z)-(\w+)\.db$/;

export interface Backup {
  path: string;
  at: number;
}

const folderOf = (databasePath: string): string => join(dirname(databasePath), 'backups');
const stamp = (): string => new Date().toISOString().replaceAll(':', '-');

/** Newest first. One that is dated in the future, by a clock that was wrong, counts as the oldest. */
function backupsOf(databasePath: string, kind?: string): Backup[] {
  const folder = folderOf(databasePath);
  const age = ({ at }: Backup): number => (at > Date.now() ? at : Date.now() - at);
  return (isFolder(folder) ? readdirSync(folder) : [])
    .flatMap((name) => {
      const [, hour, minute, second, found] = NAME.exec(name) ?? [];
      if (!found || (kind && kind !== found)) return [];
      return [{ path: join(folder, name), at: Date.parse(`${hour}:${minute}:${second}`) }];
    })
    .sort((a, b) => age(a) - age(b));
}

export function lastBackup(databasePath: string): Backup | undefined {
  return backupsOf(databasePath)[0];
}

/** Has `write` make a file, which gets its real name only once it is whole and on the disk. */
export function writeWhole(path: string, write: (draft: string) => void): void {
  const draft = `${path}.${process.pid}.tmp`;
  try {
    write(draft);
    const file = openSync(draft, 'r+');
    try {
      fsyncSync(file);
    } finally {
      closeSync(file);
    }
    renameSync(draft, path);
  } catch (error) {
    throw storageError(error, path);
  } finally {
    if (isFolder(dirname(path))) for (const left of [draft, suspicionOf(draft)]) rmSync(left, { force: true });
  }
}

/** `kind` is `daily`, or the version that an upgrade starts from. Older ones go only once the new one is verified. */
export function writeBackup(database: Database, kind: string): void {
  const folder = folderOf(database.path);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  // What was being written when a process ended.
  for (const name of readdirSync(folder).filter((file) => /\.tmp(-journal)?$/.test(file))) {
    const changed = statSync(join(folder, name), { throwIfNoEntry: false })?.mtimeMs ?? Infinity;
    if (Date.now() - changed > DAY_MS / 24) rmSync(join(folder, name), { force: true });
  }
  writeWhole(join(folder, `${stamp()}-${kind}.db`), (draft) => database.copyTo(draft));
  for (const { path } of backupsOf(database.path, kind).slice(kind === 'daily' ? KEPT : 1))
    rmSync(path, { force: true });
}

/**
 * Checks the database and copies it, in a worker, unless that was done in the last day. Resolves with whether it was
 * due. Rejects with a `DamagedDatabase`, which the next start throws too, if the check fails.
 */
export async function backUp(place: Place): Promise<boolean> {
  const age = Date.now() - (lastBackup(place.databasePath)?.at ?? 0);
  if (age >= 0 && age < DAY_MS) return false;
  await runJob(place, 'backUp', undefined);
  return true;
}

/**
 * Moves a damaged database, which must be closed, into a new folder beside it, and returns that folder. The next
 * start finds the last backup in its place, or with `restore: false` nothing.
 */
export function recoverDatabase(databasePath: string, { restore }: { restore: boolean }): string {
  const backup = lastBackup(databasePath);
  if (restore && !backup) throw new WrenchyError('storage', msg('store.noBackupRestore'));
  const setAside = (): string => {
    const folder = mkdtempSync(join(dirname(databasePath), `damaged-${stamp()}-`));
    // The logs go first: left behind, they would be replayed into whatever file comes next.
    for (const file of ['-wal', '-shm', '-journal', ''].map((ending) => databasePath + ending))
      if (existsSync(file)) renameSync(file, join(folder, basename(file)));
    rmSync(suspicionOf(databasePath), { force: true });
    return folder;
  };
  try {
    let folder = '';
    if (backup && restore) {
      writeWhole(databasePath, (draft) => {
        copyFileSync(backup.path, draft);
        folder = setAside();
      });
    } else {
      folder = setAside();
      // Backups of the fresh database would push these out within days.
      if (backup) renameSync(folderOf(databasePath), join(folder, 'backups'));
    }
    return folder;
  } catch (error) {
    throw storageError(error, databasePath);
  }
}
