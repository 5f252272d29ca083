import {
  chmodSync,
  existsSync,
  lstatSync,
  mkdirSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
  type Stats,
} from 'node:fs';
import { dirname } from 'node:path';

export function isFolder(path: string): boolean {
  try {
    return statSync(path, { throwIfNoEntry: false })?.isDirectory() === true;
  } catch {
    return false;
  }
}

/** What is at a path, if anything. A link is not followed. */
export function entryAt(path: string): Stats | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** The same for two names that a Mac or Windows takes for one. */
export const foldName = (name: string): string => name.normalize().toLowerCase();

/** It has a size but takes no room, and reading it would download it. A tiny file can sit inside its folder's record. */
export const isPlaceholder = ({ size, blocks }: Stats): boolean => blocks === 0 && size > 1024;

/** On Windows a virus scanner or the indexer holds a new file for a moment. These are the waits between tries. */
export const HELD_WAITS_MS = process.platform === 'win32' ? [20, 80, 300, 600] : [];

export const isHeld = (error: unknown): boolean =>
  /^E(PERM|BUSY|ACCES)$/.test((error as NodeJS.ErrnoException).code ?? '');

/** Blocks the thread. */
export function pause(ms: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
}

export function renameNow(from: string, to: string, waits = HELD_WAITS_MS, rename = renameSync): void {
  for (const wait of [...waits, undefined]) {
    try {
      return rename(from, to);
    } catch (error) {
      if (wait === undefined || !isHeld(error)) throw error;
      pause(wait);
    }
  }
}

/**
 * Replaces a file in one step, through a link if it is one. A new file is for its owner only. write-file-atomic
 * doesn't wait for a virus scanner on Windows.
 */
export function writeAtomically(path: string, text: string | Uint8Array): void {
  const exists = existsSync(path);
  const target = exists ? realpathSync(path) : path;
  const draft = `${target}.${process.pid}.tmp`;
  mkdirSync(dirname(target), { recursive: true });
  try {
    writeFileSync(draft, text, { mode: 0o600, flush: true });
    if (exists) chmodSync(draft, statSync(target).mode);
    renameNow(draft, target);
  } finally {
    rmSync(draft, { force: true });
  }
}
