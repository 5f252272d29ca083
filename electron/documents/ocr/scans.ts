import { hash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { NOT_RECOGNISED_YET, RECOGNISED } from '../../../src/shared/reading-marks';
import { writeAtomically } from '../../system/files';
import type { Fragment } from '../layout/fragment';
import { PageLayout } from '../layout/page';
import type { Source } from '../source';
import { addedLanguages } from './languages';

/** Raise it when recognition changes, so that what was kept is not used. */
const VERSION = 1;
/** For one reading. The next goes on from there. */
const MAX_PAGES = 100;

/** Recognises the scanned pages of one file. Each is kept by the file's contents, so it is done once under any name. */
export class Scans {
  private readonly layout = new PageLayout();
  private key?: string;
  private done = 0;

  constructor(
    private readonly source: Source,
    private readonly pages: number,
  ) {}

  private fileFor(page: number): string | undefined {
    const { ocrFolder, bytes } = this.source;
    this.key ??= [hash('sha256', bytes).slice(0, 32), VERSION, ...addedLanguages(ocrFolder)].join('-');
    return ocrFolder && join(ocrFolder, 'recognised', `${this.key}-${page}.json`);
  }

  private async wordsOf(page: number, image: () => Uint8Array): Promise<Fragment[] | undefined> {
    const { recognise: wanted = 'all', ocrFolder, onProgress } = this.source;
    const file = this.fileFor(page);
    if (file && existsSync(file)) return JSON.parse(readFileSync(file, 'utf8')) as Fragment[];
    if ((wanted !== 'all' && wanted !== page) || this.done++ >= MAX_PAGES) return undefined;
    onProgress?.({ page, pages: this.pages });
    const words = await (await import('./tesseract')).recognise(image(), ocrFolder);
    try {
      if (file) writeAtomically(file, JSON.stringify(words));
    } catch {
      // On a full disk it is recognised again next time.
    }
    return words;
  }

  /** Nothing if the page holds no text. */
  async textOf(page: number, image: () => Uint8Array): Promise<string | undefined> {
    const words = await this.wordsOf(page, image);
    if (!words) return NOT_RECOGNISED_YET;
    return words.length > 0 ? `${RECOGNISED}\n${this.layout.textOf(words)}` : undefined;
  }
}
