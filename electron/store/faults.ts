/** What SQLite's and the disk's errors mean to the user. */
import { statfsSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { hasCode, messageOf, WrenchyError } from '../../src/shared/errors';
import { msg, type Msg } from '../../src/shared/i18n';
import { isBusy, isSqliteError } from '../system/sqlite';

const NEARLY_FULL_BYTES = 64 * 1024;

export class DamagedDatabase extends WrenchyError {
  constructor(
    readonly path: string,
    readonly damage: Msg,
  ) {
    super('storage', msg('store.damaged', { path, damage }));
  }
}

/** While this file exists, each start checks the whole database before using it. */
export const suspicionOf = (path: string): string => `${path}-suspect`;

/** Notes damage for the next start, and returns the error to throw. */
export function damaged(path: string, cause: Msg): DamagedDatabase {
  try {
    writeFileSync(suspicionOf(path), '');
  } catch {
    // The error still reaches the user, and the daily check finds the damage again.
  }
  return new DamagedDatabase(path, cause);
}

const isCorrupt = (error: unknown): boolean =>
  isSqliteError(error, [11, 26], /image is malformed|malformed database|not a database|fts5: corrupt/);

/** SQLite reports some writes to a full disk as plain I/O errors. */
function isFull(error: unknown, path: string): boolean {
  const { code = '' } = error as NodeJS.ErrnoException;
  if (isSqliteError(error, [13], /database or disk is full/) || ['ENOSPC', 'EDQUOT'].includes(code)) return true;
  try {
    const { bavail, bsize, blocks } = statfsSync(dirname(path));
    return blocks > 0 && bavail * bsize < NEARLY_FULL_BYTES;
  } catch {
    return false;
  }
}

/** Any failure to use the file at `path`, with its cause and the next step. */
export function storageError(error: unknown, path: string): WrenchyError {
  if (error instanceof WrenchyError) return error;
  const cause = messageOf(error);
  if (isCorrupt(error)) return damaged(path, cause);
  if (isBusy(error)) return new WrenchyError('storage', msg('store.anotherProgramLocked', { path }));
  return new WrenchyError(
    'storage',
    isFull(error, path) ? msg('store.diskFull', { path }) : msg('store.cannotUseFile', { path, cause }),
  );
}

/** For housekeeping that is tried again later, so that a full disk doesn't stop the app from starting or closing. */
export function ifPossible(work: () => void): void {
  try {
    work();
  } catch (error) {
    if (!hasCode(error, 'storage')) throw error;
  }
}
