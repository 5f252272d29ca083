/** The folders as they will be once the operations that are planned so far have run. It changes nothing. */
import { readdirSync, readFileSync, statSync, type Stats } from 'node:fs';
import { basename, dirname, sep } from 'node:path';
import { entryAt, foldName } from '../../system/files';
import { hashOf } from '../checkpoints';
import { markOf, markOfBytes, markOfFolder, type Mark } from './file-marks';

export interface Item {
  kind: 'file' | 'folder' | 'other';
  /** Where it is on the disk now. Absent for what is only planned. */
  real?: { path: string; stats: Stats };
  /** What is planned to be written to it. */
  written?: { bytes: Buffer; time: number };
  /** The entries that have been looked up. One that is gone, or never was, is there with no value. */
  inside?: Map<string, Item | undefined>;
  /** The names that were found on the disk, by their folded form. */
  spellings?: Map<string, { name: string; ino: number }>;
}

function itemOf(path: string, stats: Stats | undefined): Item | undefined {
  return stats && { kind: stats.isDirectory() ? 'folder' : stats.isFile() ? 'file' : 'other', real: { path, stats } };
}

export class Sketch {
  private readonly roots: Map<string, Item | undefined>;

  /** Nothing outside `roots` is seen, and no link below them is followed. */
  constructor(roots: string[]) {
    this.roots = new Map(roots.map((root) => [root, itemOf(root, statSync(root, { throwIfNoEntry: false }))]));
  }

  isRoot(path: string): boolean {
    return this.roots.has(path);
  }

  at(path: string): Item | undefined {
    if (this.roots.has(path)) return this.roots.get(path);
    const parent = dirname(path);
    const folder = parent === path ? undefined : this.at(parent);
    if (folder?.kind !== 'folder') return undefined;
    const name = this.lookUp(folder, basename(path));
    return folder.inside?.get(name);
  }

  /** Its folder must be there. Without an item, what is at the path is taken away. */
  set(path: string, item: Item | undefined): void {
    const folder = this.at(dirname(path)) as Item;
    const name = this.lookUp(folder, basename(path));
    folder.inside?.set(name, item);
  }

  /** Gives the name that the entry is kept under. On a disk that ignores case, two spellings are one entry. */
  private lookUp(folder: Item, name: string): string {
    const inside = (folder.inside ??= new Map());
    if (inside.has(name) || !folder.real) return name;
    const path = folder.real.path.endsWith(sep) ? folder.real.path + name : folder.real.path + sep + name;
    const stats = entryAt(path);
    if (stats) {
      const known = (folder.spellings ??= new Map()).get(foldName(name));
      if (known?.ino === stats.ino && (stats.nlink === 1 || stats.isDirectory())) return known.name;
      folder.spellings.set(foldName(name), { name, ino: stats.ino });
    }
    inside.set(name, itemOf(path, stats));
    return name;
  }

  namesIn({ real, inside = new Map() }: Item): string[] {
    const onDisk = real ? readdirSync(real.path).filter((name) => !inside.has(name)) : [];
    return [...onDisk, ...[...inside].flatMap(([name, item]) => (item ? [name] : []))];
  }

  markOf(item: Item): Mark {
    const { real, written } = item;
    if (written) return markOfBytes(written.bytes, written.time);
    return real && !item.inside ? markOf(real.path, real.stats) : markOfFolder(this.namesIn(item), real?.stats);
  }

  /** Of a file. One that is larger than `maxBytes` is not read, and has no hash. */
  contentOf({ real, written }: Item, maxBytes: number): { bytes?: Buffer; hash: string } {
    const bytes = written?.bytes ?? (real && real.stats.size <= maxBytes ? readFileSync(real.path) : undefined);
    return { bytes, hash: bytes ? hashOf(bytes) : '' };
  }
}
