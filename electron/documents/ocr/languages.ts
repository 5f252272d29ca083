/** The languages that scans are read in: English, and each `CODE.traineddata` in the OCR folder. */
import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { CodedError, msgOf, WrenchyError } from '../../../src/shared/errors';
import { msg } from '../../../src/shared/i18n';
import { isFolder, writeAtomically } from '../../system/files';

const SOURCE = 'https://raw.githubusercontent.com/tesseract-ocr/tessdata_fast/4.1.0';
const DOWNLOAD_MS = 300_000;
const FILE = /^(\w+)\.traineddata$/;

export const ocrFolderOf = (home: string): string => join(home, 'ocr');
export const languageFile = (folder: string, code: string): string => join(folder, `${code}.traineddata`);

export function addedLanguages(folder: string | undefined): string[] {
  return folder && isFolder(folder)
    ? readdirSync(folder)
        .flatMap((name) => FILE.exec(name)?.[1] ?? [])
        .sort()
    : [];
}

export async function addLanguage(folder: string, code: string, signal: AbortSignal): Promise<void> {
  const url = `${process.env.WRENCHY_OCR_SOURCE || SOURCE}/${code}.traineddata`;
  try {
    const response = await fetch(url, { signal: AbortSignal.any([signal, AbortSignal.timeout(DOWNLOAD_MS)]) });
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    const bytes = Buffer.from(await response.arrayBuffer());
    // The file starts with the number of its parts. A hotel's sign-in page does not.
    if (bytes.length < 100 || bytes.readUInt32LE(0) > 100) throw new CodedError(msg('documents.notLanguageFile'));
    writeAtomically(languageFile(folder, code), bytes);
  } catch (error) {
    throw new WrenchyError(
      'library-unreachable',
      msg('documents.couldNotDownloaded', { url, cause: msgOf(error), folder }),
    );
  }
}

export function removeLanguage(folder: string, code: string): void {
  rmSync(languageFile(folder, code), { force: true });
}
