/**
 * Finds the files under a folder, and afterwards lists only the folders in which something may have changed. chokidar
 * would hold a watch and a record for every file.
 */
import { readdirSync, statSync, watch, type Dirent, type FSWatcher, type Stats } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { isDocument, isPictureName, isPrivate, typeFolderOf } from '../../../src/shared/file-types';
import { isPackage } from '../../system/file-names';

export interface Listing {
  folder: string;
  /** By full path. */
  files: Map<string, Stats>;
  /** The folder could not be opened. */
  closed?: boolean;
}

interface Known {
  inside: string[];
  /** The folder's identity and time when it was listed. */
  stamp: string;
  trustedUntil: number;
  watcher?: FSWatcher;
}

/** A network drive may not report an edit that another machine makes in place. */
const TRUST_MS = 5 * 60_000;
/** Hidden entries such as `.git` and `.env`, installed packages, and the lock files of Office. */
const SKIPPED = /^(\..*|node_modules|__pycache__|~\$.*|\$RECYCLE\.BIN|Thumbs\.db|desktop\.ini)$/i;
/** Linux watches one folder at a time. On Windows, a watch on each folder would keep its parent from being renamed. */
const WATCH_EACH = process.platform === 'linux';

export const isSkipped = (name: string): boolean => SKIPPED.test(name);

/** A larger file of no known kind is seldom something that a person wrote. */
const MAX_OTHER_BYTES = 2e6;
/** A smaller picture is an icon. */
const MIN_PICTURE_BYTES = 3000;

export const isWriting = (path: string): boolean =>
  /^(PDFs|Documents|Spreadsheets|Presentations|Text)$/.test(typeFolderOf(path)) ||
  (isDocument(path) && !/html?$/i.test(path));

/** The index may lie in a chosen folder, and a process that opens a database as a file loses its locks on it. */
const DATABASE = /\.db(-wal|-shm)?$/;

export const isWanted = (path: string, { size }: Stats): boolean =>
  !isPrivate(basename(path), size) &&
  (isWriting(path) ||
    (isPictureName(path) && size >= MIN_PICTURE_BYTES) ||
    (typeFolderOf(path) === 'Other' && size <= MAX_OTHER_BYTES && !DATABASE.test(path)));

function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

export const statOf = (path: string): Stats | undefined => attempt(() => statSync(path));

export class Tree {
  private readonly known = new Map<string, Known>();

  constructor(readonly root: string) {}

  has(folder: string): boolean {
    return this.known.has(folder);
  }

  /** Has the folder, or all of them, listed again next time. */
  distrust(folder?: string): void {
    for (const known of folder ? [this.known.get(folder)] : this.known.values()) if (known) known.trustedUntil = 0;
  }

  /** The folders that are new or may have changed. One that is gone comes once more, empty. Links are not followed. */
  *changes(): Generator<Listing> {
    const seen = new Set([this.root]);
    for (const folder of seen) {
      const stats = statOf(folder);
      const stamp = `${stats?.ino} ${stats?.mtimeMs}`;
      const before = this.known.get(folder);
      if (before?.stamp !== stamp || Date.now() > before.trustedUntil) yield this.list(folder, stamp);
      for (const inner of this.known.get(folder)?.inside ?? []) seen.add(inner);
    }
    for (const [folder, { watcher }] of this.known) {
      if (seen.has(folder)) continue;
      watcher?.close();
      this.known.delete(folder);
      yield { folder, files: new Map() };
    }
  }

  private list(folder: string, stamp: string): Listing {
    const old = this.known.get(folder)?.watcher;
    const watcher = WATCH_EACH || folder === this.root ? this.watch(folder) : undefined;
    old?.close();
    const watched = watcher ?? (WATCH_EACH || folder === this.root ? undefined : this.known.get(this.root)?.watcher);
    const all = attempt(() => readdirSync(folder, { withFileTypes: true }));
    const paths = (wanted: (entry: Dirent) => boolean): string[] =>
      (all ?? []).filter((entry) => wanted(entry) && !isSkipped(entry.name)).map(({ name }) => join(folder, name));
    const inside = paths((entry) => entry.isDirectory() && !isPrivate(entry.name)).filter((path) => !isPackage(path));
    this.known.set(folder, { inside, stamp, watcher, trustedUntil: watched && all ? Date.now() + TRUST_MS : 0 });
    const files = new Map<string, Stats>();
    for (const path of paths((entry) => entry.isFile())) {
      const stats = statOf(path);
      if (stats) files.set(path, stats);
    }
    return { folder, files, closed: !all };
  }

  private watch(folder: string): FSWatcher | undefined {
    const changed = (_: string, name: string | null): void =>
      this.distrust(WATCH_EACH ? folder : name ? dirname(join(folder, name)) : undefined);
    return attempt(() =>
      watch(folder, { recursive: !WATCH_EACH, persistent: false }, changed).on('error', () => this.distrust()),
    );
  }
}
