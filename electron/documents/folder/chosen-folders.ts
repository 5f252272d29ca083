import type { Stats } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { isAbsolute, join, relative, resolve, sep } from 'node:path';
import { badInput } from '../../../src/shared/errors';
import { msg } from '../../../src/shared/i18n';
import { baseName } from '../../../src/shared/text';
import type { Source } from '../../../src/shared/tools';
import { Bounds, contains } from '../../folders/bounds';
import { fullPath, prefixOf } from '../../folders/paths';
import { checkSize, Inaccessible } from '../limits';

/** A tool's answer, with the places that it came from. */
export interface Cited {
  text: string;
  sources: Source[];
}

export interface Entry {
  /** Without links. */
  real: string;
  stats: Stats;
  source: Source;
}

/** What an extraction is cached by. */
export const stampOf = ({ size, mtimeMs }: Stats): string => `${size} ${mtimeMs}`;

export function inaccessible(file: string, { code }: NodeJS.ErrnoException): Inaccessible {
  if (code === 'ENOENT' || code === 'ENOTDIR')
    return new Inaccessible(file, msg('documents.doesNotExist'), msg('documents.checkItsName'));
  if (code === 'EBUSY')
    return new Inaccessible(file, msg('documents.lockedAnotherProgram'), msg('documents.closeItThere'));
  if (code === 'EACCES' || code === 'EPERM')
    return new Inaccessible(file, msg('documents.mayNotReadUser'), msg('documents.checkItsPermissions'));
  return new Inaccessible(file, msg('documents.couldNotOpened', { code }), msg('documents.tryAgain'));
}

export function checkIsFile({ stats, source: { file } }: Entry): void {
  if (stats.isDirectory()) throw badInput(msg('documents.isFolder', { file }));
  if (!stats.isFile()) throw badInput(msg('documents.notOrdinaryFile', { file }));
}

/** The chosen folders. Every path goes through here, and none leaves them. */
export class Folders {
  private readonly chosen: string[];
  private readonly bounds: Bounds;

  /** `attached` holds copies of attached tables, which can be read but are not searched. */
  constructor(
    chosen: string[],
    private readonly attached?: string,
  ) {
    this.chosen = chosen.map((folder) => resolve(folder));
    this.bounds = Bounds.of(this.chosen);
  }

  /** Without links, and without the folders that lie in another. */
  roots(): string[] {
    const all = [...new Set(this.bounds.folders)];
    return all.filter((folder) => !all.some((other) => other !== folder && contains(other, folder)));
  }

  async entry(written: string): Promise<Entry> {
    const isAttached = !!this.attached && isAbsolute(written) && contains(this.attached, resolve(written));
    const real = isAttached
      ? Bounds.of([this.attached!]).target(written)
      : this.bounds.target(fullPath(written, this.chosen));
    const source = isAttached ? { path: baseName(real), file: baseName(real) } : this.sourceOf(real);
    const stats = await stat(real).catch((error: Error) => Promise.reject(inaccessible(source.file, error)));
    return { real, stats, source };
  }

  async bytesOf(entry: Entry): Promise<Uint8Array> {
    const { real, stats, source } = entry;
    checkIsFile(entry);
    checkSize(source.file, stats.size);
    return readFile(real).catch((error: Error) => Promise.reject(inaccessible(source.file, error)));
  }

  /** A real path that came from `roots` or `entry`, spelled with the folder as it was chosen. */
  sourceOf(real: string): Source {
    const reals = this.bounds.folders;
    const at = reals.findIndex((folder) => contains(folder, real));
    const [folder, rest] = [this.chosen[at]!, relative(reals[at]!, real)];
    const file = rest ? prefixOf(folder, this.chosen) + rest.replaceAll(sep, '/') : baseName(folder);
    return { path: join(folder, rest), file };
  }
}
