/** The four things that are done to the user's files. Each can be taken back by looking at the disk alone. */
import {
  closeSync,
  fchmodSync,
  fsyncSync,
  ftruncateSync,
  futimesSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  rmdirSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { entryAt, isFolder } from '../../system/files';
import { hashOf } from '../checkpoints';
import { besideOf } from '../disk-errors';
import { isSame, markOf, type Mark } from './file-marks';
import { move, settleMove } from './move';

/** One content of a file. Its bytes are in the checkpoint, under `hash`. */
interface Version {
  hash: string;
  time?: number;
}

export interface Write {
  kind: 'write';
  path: string;
  /** Without `before` the file is made, and without `after` removed. */
  before?: Version;
  after?: Version;
  mode?: number;
}

interface Move {
  kind: 'move';
  path: string;
  to: string;
  mark: Mark;
  /** `to` is a hidden name, where the file waits for a moment in a swap. */
  parks?: boolean;
}

/** `step` is the id of the step that it carries out. */
export type Operation = (Write | Move | { kind: 'mkdir' | 'rmdir'; path: string }) & { step?: string };

export interface Surroundings {
  /** Unique to the operation, for its temporary files. */
  tag: string;
  bytesOf(version: Version): Buffer;
}

/** Finder and Explorer leave these in any folder that was looked at. */
export const isLitter = (name: string): boolean => /^(\.DS_Store|Thumbs\.db)$/.test(name);

const fault = (code: string): Error => Object.assign(new Error(code), { code });

/** In place, so that the file keeps its permissions, owner, tags, links and date of creation. */
function setContent(path: string, exists: boolean, version: Version, mode: Write['mode'], bytes: Buffer): void {
  const file = openSync(path, exists ? 'r+' : 'wx', mode);
  try {
    writeFileSync(file, bytes);
    ftruncateSync(file, bytes.length);
    try {
      if (!exists && mode !== undefined) fchmodSync(file, mode);
      if (version.time !== undefined) futimesSync(file, new Date(), version.time / 1000);
    } catch {
      // Only a file's owner may set these, and some disks keep neither.
    }
    fsyncSync(file);
  } finally {
    closeSync(file);
  }
}

function removeIfEmpty(folder: string): void {
  const names = entryAt(folder)?.isDirectory() ? readdirSync(folder) : undefined;
  if (!names?.every(isLitter)) return;
  for (const name of names) rmSync(join(folder, name));
  rmdirSync(folder);
}

/** Never replaces anything but the content that it was planned for. */
export async function apply(operation: Operation, { tag, bytesOf }: Surroundings): Promise<void> {
  const { path } = operation;
  switch (operation.kind) {
    case 'mkdir':
      return mkdirSync(path);
    case 'rmdir':
      return removeIfEmpty(path);
    case 'move':
      if (entryAt(operation.to)) throw fault('EEXIST');
      return move(path, operation.to, tag);
    case 'write': {
      const { before, after, mode } = operation;
      if (before && hashOf(readFileSync(path)) !== before.hash) throw fault('ECHANGED');
      return after ? setContent(path, !!before, after, mode, bytesOf(after)) : rmSync(path);
    }
  }
}

/** Whether writing one of the two over the other, and being cut off, could have left these bytes. */
function isTorn(now: Buffer, one: Buffer, other: Buffer): boolean {
  return (
    now.length >= Math.min(one.length, other.length) && now.every((byte, at) => byte === one[at] || byte === other[at])
  );
}

function unwrite({ path, before, after, mode }: Write, { bytesOf }: Surroundings): boolean {
  const stats = entryAt(path);
  if (stats && !stats.isFile()) return false;
  const now = stats && readFileSync(path);
  const hash = now && hashOf(now);
  if (hash === before?.hash) return true;
  const bytes = (version?: Version): Buffer => (version ? bytesOf(version) : Buffer.alloc(0));
  const isOurs = hash === after?.hash || (now && isTorn(now, bytes(before), bytes(after)));
  if (!isOurs || !isFolder(dirname(path))) return false;
  if (before) setContent(path, !!now, before, mode, bytes(before));
  else rmSync(path);
  return true;
}

async function unmove({ path, to, mark, parks }: Move, { tag }: Surroundings): Promise<boolean> {
  await settleMove(path, to, tag);
  await settleMove(to, path, `${tag}-back`);
  const holds = (place: string): boolean | undefined => {
    const stats = entryAt(place);
    return stats && isSame(markOf(place, stats), mark);
  };
  const [there, here] = [holds(to), holds(path)];
  if (there === undefined) return true;
  if (parks) mkdirSync(dirname(path), { recursive: true });
  else if (here !== undefined) return here || !there;
  else if (!there || !isFolder(dirname(path))) return false;
  await move(to, here === undefined ? path : besideOf(path, 'restored', entryAt), `${tag}-back`);
  return true;
}

/**
 * Takes an operation back if it was applied, wholly or in part. Resolves with false when the file has been changed by
 * somebody else since, and is therefore left as it is.
 */
export async function revert(operation: Operation, surroundings: Surroundings): Promise<boolean> {
  if (operation.kind === 'write') return unwrite(operation, surroundings);
  if (operation.kind === 'move') return unmove(operation, surroundings);
  const { kind, path } = operation;
  if (kind === 'mkdir') removeIfEmpty(path);
  else if (!entryAt(path) && isFolder(dirname(path))) mkdirSync(path);
  return true;
}
