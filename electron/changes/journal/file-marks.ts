/** Tells whether what is at a path is still the file or folder that a change left there. */
import { hash } from 'node:crypto';
import { closeSync, openSync, readdirSync, readlinkSync, readSync, type Stats } from 'node:fs';
import { isPlaceholder } from '../../system/files';

/** A file is known by its contents, and a folder by its identity on the disk or by the names in it. */
export interface Mark {
  /** Absent when the file can't be read, or would first have to be downloaded. */
  sum?: string;
  size?: number;
  /** Only of a file that `sum` does not cover whole. */
  time?: number;
  /** Only of a folder. */
  id?: string;
}

/** Moving a film must not mean reading it, so a larger file is known by its two ends, its size and its time. */
const WHOLE_BYTES = 65_536;
const END_BYTES = WHOLE_BYTES / 2;
/** FAT keeps times to two seconds. */
const COARSE_MS = 2000;
const sample = Buffer.alloc(WHOLE_BYTES);

const sumOf = (data: Buffer | string): string => hash('sha256', data, 'base64url').slice(0, 16);

export function markOfBytes(bytes: Buffer, time: number): Mark {
  const size = bytes.length;
  if (size <= WHOLE_BYTES) return { size, sum: sumOf(bytes) };
  return { size, time, sum: sumOf(Buffer.concat([bytes.subarray(0, END_BYTES), bytes.subarray(-END_BYTES)])) };
}

/** A folder that is only planned has no `stats`. */
export function markOfFolder(names: string[], stats?: Stats): Mark {
  return { id: stats ? `${stats.ino} ${stats.birthtimeMs}` : '', sum: sumOf(names.toSorted().join('/')) };
}

function readEnds(path: string, size: number): Buffer {
  const file = openSync(path, 'r');
  try {
    if (size <= WHOLE_BYTES) return sample.subarray(0, readSync(file, sample, 0, size, 0));
    readSync(file, sample, 0, END_BYTES, 0);
    readSync(file, sample, END_BYTES, END_BYTES, size - END_BYTES);
    return sample;
  } finally {
    closeSync(file);
  }
}

export function markOf(path: string, stats: Stats): Mark {
  const { size, mtimeMs: time } = stats;
  try {
    if (stats.isDirectory()) return markOfFolder(readdirSync(path), stats);
    if (stats.isSymbolicLink()) return { sum: sumOf(readlinkSync(path)) };
    if (size === 0) return markOfBytes(Buffer.alloc(0), time);
    if (!stats.isFile() || isPlaceholder(stats)) return { size, time };
    return { size, sum: sumOf(readEnds(path, size)), ...(size > WHOLE_BYTES && { time }) };
  } catch {
    return stats.isDirectory() ? markOfFolder([], stats) : { size, time };
  }
}

function isSameTime(one: number, other: number): boolean {
  return Math.abs(one - other) <= (one % 1000 === 0 || other % 1000 === 0 ? COARSE_MS : 1);
}

export function isSame(one: Mark, other: Mark): boolean {
  if (one.id !== undefined || other.id !== undefined)
    return (
      one.id !== undefined && other.id !== undefined && ((!!one.id && one.id === other.id) || one.sum === other.sum)
    );
  return (
    one.size === other.size &&
    (!one.sum || !other.sum || one.sum === other.sum) &&
    (one.time === undefined || other.time === undefined || isSameTime(one.time, other.time))
  );
}
