import { readdirSync, realpathSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { msg, type Msg } from '../../src/shared/i18n';
import { faultOfName, isPackage } from '../system/file-names';
import { entryAt, foldName, isFolder } from '../system/files';
import { expandHome } from '../system/paths';
import { Refusal } from './refusal';

/** Both paths are full and normalised. */
export function contains(folder: string, path: string): boolean {
  if (path.startsWith(folder) && (path.length === folder.length || path[folder.length] === sep)) return true;
  if (sep === '/' && !folder.endsWith('/')) return false;
  const way = relative(folder, path);
  return way !== '..' && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

/** Whether one of `folders` holds the path. */
export function isWithin(path: string, folders: { has(path: string): boolean }): boolean {
  const parent = dirname(path);
  return parent !== path && (folders.has(parent) || isWithin(parent, folders));
}

/** A path with its links resolved and as the disk spells it, whether or not its end exists yet. */
function real(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    if (entryAt(path)) throw new Refusal(msg('changes.linkLeadsNowhere', { name: basename(path) }));
    return dirname(path) === path ? path : join(real(dirname(path)), basename(path));
  }
}

function memoised<Value>(compute: (key: string) => Value): (key: string) => Value {
  const known = new Map<string, Value>();
  return (key) => (known.has(key) ? known : known.set(key, compute(key))).get(key) as Value;
}

/** The chosen folders, which no change may leave. But for `target`, it looks at each folder once, so it serves one plan. */
export class Bounds {
  private constructor(readonly folders: string[]) {}

  static of(folders: string[]): Bounds {
    return new Bounds(folders.map(real));
  }

  /** For folders that were resolved earlier, and may be gone. */
  static ofReal(folders: string[]): Bounds {
    return new Bounds(folders);
  }

  private readonly realFolder = memoised(real);

  readonly namesIn = memoised((folder) => {
    try {
      return new Set(readdirSync(folder));
    } catch {
      return new Set<string>();
    }
  });

  /** Why nothing in this folder can be made or changed. */
  private readonly faultOfFolder: (folder: string) => Msg | undefined = memoised((folder) => {
    if (this.folders.includes(folder) || dirname(folder) === folder) return undefined;
    if (!entryAt(folder)) return this.faultOfFolder(dirname(folder)) ?? faultOfName(basename(folder));
    if (!isFolder(folder)) return msg('changes.fileNotFolder', { name: this.short(folder) });
    if (!isPackage(folder)) return this.faultOfFolder(dirname(folder));
    return msg('changes.isPackage', { name: this.short(folder) });
  });

  /** Where reading or writing this path would really happen. */
  target(path: string): string {
    return this.checked(real(resolve(expandHome(path))), path);
  }

  /** As `target`, with nothing for a path that is refused. */
  reached(path: string): string | undefined {
    try {
      return this.target(path);
    } catch {
      return undefined;
    }
  }

  /** The entry itself, to move or delete: a link is not followed. */
  entry(path: string): string {
    const full = resolve(expandHome(path));
    const parent = dirname(full);
    const folder = this.realFolder(parent);
    const entry = folder === parent ? full : join(folder, basename(full));
    const isInside = this.folderOf(entry) !== undefined;
    const isChosen = this.folders.includes(entry) || (!isInside && isFolder(full) && this.folders.includes(real(full)));
    if (isChosen || (isInside && this.folders.some((chosen) => contains(entry, chosen))))
      throw new Refusal(
        isChosen
          ? msg('changes.chosenFolderStays', { name: basename(full) })
          : msg('changes.holdsChosenFolder', { name: basename(full) }),
      );
    return isInside ? entry : this.checked(entry, path);
  }

  /** An entry as its folder spells it, which may differ on a disk that ignores case. Undefined if there is none. */
  existing(entry: string): string | undefined {
    const [names, name] = [this.namesIn(dirname(entry)), basename(entry)];
    if (names.has(name)) return entry;
    if (names.size === 0 || !entryAt(entry)) return undefined;
    return join(dirname(entry), [...names].find((other) => foldName(other) === foldName(name)) ?? name);
  }

  /** Refuses a path in a package, below a file, or with a new name that this system can't have. */
  refuseIfUnfit(path: string): void {
    const isNew = !this.namesIn(dirname(path)).has(basename(path));
    const fault = this.faultOfFolder(dirname(path)) ?? (isNew ? faultOfName(basename(path)) : undefined);
    if (fault) throw new Refusal(fault);
  }

  folderOf(path: string): string | undefined {
    return this.folders.find((folder) => contains(folder, path));
  }

  /** As the user knows it. */
  short(path: string): string {
    const folder = this.folderOf(path);
    if (!folder) return path;
    const top = this.folders.length > 1 ? dirname(folder) : folder;
    return path.slice(top.endsWith(sep) ? top.length : top.length + 1).replaceAll(sep, '/') || basename(folder);
  }

  private checked(path: string, written: string): string {
    if (this.folderOf(path)) return path;
    throw new Refusal(msg('changes.accessDeniedOutside', { path: written, folders: this.folders.join(', ') }));
  }
}
