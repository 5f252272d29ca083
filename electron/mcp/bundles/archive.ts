/** A bundle's ZIP file. Every entry is checked before any is written, and a link becomes an ordinary file. */
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { unzipSync, type UnzipFileInfo } from 'fflate';
import { MAX_BUNDLE_BYTES, tooLarge } from '../../../src/shared/bundles';
import { badInput, WrenchyError } from '../../../src/shared/errors';
import { msg, type Msg } from '../../../src/shared/i18n';
import { clip } from '../../../src/shared/text';

const MAX_UNPACKED_BYTES = 1024 ** 3;
const MAX_FILES = 50_000;
/** So much is unpacked at a time, between which the app goes on. */
const BATCH_BYTES = 16 * 1024 * 1024;

/** Bundles that were packed on Windows may have backslashes. */
const pathIn = (name: string): string => name.replaceAll('\\', '/').replace(/^(\.\/)+/, '');

export const leadsOutside = (name: string): boolean => /^\/|:|\0|(^|\/)\.\.\s*(\/|$)/.test(pathIn(name));

export class Archive {
  private readonly files: UnzipFileInfo[] = [];

  constructor(
    readonly name: string,
    private readonly bytes: Uint8Array,
  ) {
    if (bytes.length > MAX_BUNDLE_BYTES) throw new WrenchyError('bad-input', tooLarge(name));
    this.unzip((file) => (this.files.length > MAX_FILES || /[\\/]$/.test(file.name) || this.files.push(file), false));
    const stray = this.files.find((file) => leadsOutside(file.name));
    if (stray) throw this.refusal(msg('bundles.pathLeadsOutside', { name: clip(stray.name, 100) }));
    const size = this.files.reduce((sum, file) => sum + Math.max(file.size, file.originalSize), 0);
    if (this.files.length > MAX_FILES || size > MAX_UNPACKED_BYTES)
      throw this.refusal(msg('bundles.wouldUnpackMoreThan'));
  }

  refusal(cause: Msg): WrenchyError {
    return badInput(msg('bundles.cannotBeInstalled', { name: this.name, cause }));
  }

  private unzip(filter: (file: UnzipFileInfo) => boolean): Record<string, Uint8Array> {
    try {
      return unzipSync(this.bytes, { filter });
    } catch {
      throw this.refusal(msg('bundles.notZipFileDamaged'));
    }
  }

  has(path: string): boolean {
    return this.files.some(({ name }) => pathIn(name) === pathIn(path));
  }

  read(path: string): Uint8Array | undefined {
    return Object.values(this.unzip(({ name }) => pathIn(name) === path))[0];
  }

  async unpack(folder: string): Promise<void> {
    for (let at = 0; at < this.files.length;) {
      const batch = new Set<string>();
      for (let size = 0; at < this.files.length && size < BATCH_BYTES; at++) {
        batch.add(this.files[at]!.name);
        size += this.files[at]!.originalSize;
      }
      for (const [name, content] of Object.entries(this.unzip((file) => batch.has(file.name)))) {
        const path = join(folder, pathIn(name));
        await mkdir(dirname(path), { recursive: true });
        // An archive from Windows doesn't say which files are programs.
        await writeFile(path, content, { mode: 0o700 });
      }
    }
  }
}
