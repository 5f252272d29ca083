/** Moves a file or folder in what amounts to one step, also from one drive to another. */
import { closeSync, fsyncSync, openSync, readdirSync, renameSync } from 'node:fs';
import { cp, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { entryAt, HELD_WAITS_MS, isHeld } from '../../system/files';

const codeOf = (error: unknown): string => (error as NodeJS.ErrnoException).code ?? '';

async function renamePatiently(from: string, to: string, waits = HELD_WAITS_MS): Promise<void> {
  for (let tries = 0; ; tries++) {
    try {
      return renameSync(from, to);
    } catch (error) {
      if (tries === waits.length || !isHeld(error)) throw error;
      await delay(waits[tries]);
    }
  }
}

/** Some systems can't flush a folder, or a file that is read-only. */
export function flush(path: string): void {
  try {
    const file = openSync(path, process.platform === 'win32' ? 'r+' : 'r');
    try {
      fsyncSync(file);
    } finally {
      closeSync(file);
    }
  } catch (error) {
    if (/^E(IO|NOSPC|DQUOT)$/.test(codeOf(error))) throw error;
  }
}

function flushAll(path: string): void {
  const stats = entryAt(path);
  if (stats?.isDirectory()) for (const name of readdirSync(path)) flushAll(join(path, name));
  if (stats?.isDirectory() || stats?.isFile()) flush(path);
}

function namesOf(from: string, to: string, tag: string): { copy: string; spent: string } {
  return { copy: join(dirname(to), `.wrenchy-${tag}-copy`), spent: join(dirname(from), `.wrenchy-${tag}-spent`) };
}

/** Ends a move between drives that was cut off. It has happened if the original was put aside, and otherwise not. */
export async function settleMove(from: string, to: string, tag: string): Promise<void> {
  const { copy, spent } = namesOf(from, to, tag);
  if (!entryAt(spent)) return entryAt(copy) && rm(copy, { recursive: true, force: true });
  if (entryAt(copy)) {
    try {
      if (entryAt(to)) throw Object.assign(new Error('The name is taken.'), { code: 'EEXIST' });
      await renamePatiently(copy, to);
    } catch (error) {
      await renamePatiently(spent, from);
      await rm(copy, { recursive: true, force: true });
      throw error;
    }
  }
  // The move is made. What a locked file keeps from being erased stays under its hidden name.
  await rm(spent, { recursive: true, force: true, maxRetries: 3 }).catch(() => undefined);
}

/** `tag` makes the names of its temporary files, by which `settleMove` finds them. */
export async function move(from: string, to: string, tag: string): Promise<void> {
  try {
    return await renamePatiently(from, to);
  } catch (error) {
    if (codeOf(error) !== 'EXDEV') throw error;
  }
  const { copy, spent } = namesOf(from, to, tag);
  try {
    await cp(from, copy, { recursive: true, preserveTimestamps: true, verbatimSymlinks: true });
    flushAll(copy);
    // A folder with a locked file in it refuses this whole, where erasing it would stop half-way.
    await renamePatiently(from, spent);
  } finally {
    await settleMove(from, to, tag);
  }
}
