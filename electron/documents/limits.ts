import { WrenchyError } from '../../src/shared/errors';
import { MAX_FILE_BYTES } from '../../src/shared/file-types';
import { msg, type Msg } from '../../src/shared/i18n';
import { formatBytes } from '../../src/shared/text';

/** The text inside a Word or Excel file, which is a ZIP archive. */
export const MAX_UNPACKED_BYTES = 200e6;
/** A CSV file that is queried, which is never in memory as a whole. */
export const MAX_STREAMED_BYTES = 500e6;
export const MAX_ATTACHMENT_CHARS = 2e6;
export const MAX_DOCUMENT_CHARS = 10e6;

/** A file can't be read, for a cause that lies in the file. `fault` completes a sentence that starts with its name. */
export class Unreadable extends WrenchyError {
  constructor(
    readonly file: string,
    readonly fault: Msg,
    readonly advice: Msg,
  ) {
    super('bad-input', msg('documents.unreadable', { file, fault, advice }));
  }
}

/** The cause lies outside the file, and may pass while the file stays the same. */
export class Inaccessible extends Unreadable {}

export const SPLIT_IT = msg('documents.splitSaveOnlyPart');

export function damaged(name: string): Unreadable {
  return new Unreadable(name, msg('documents.isDamaged'), msg('documents.openProgramMadeSave'));
}

export async function orDamaged<T>(name: string, read: () => Promise<T>): Promise<T> {
  try {
    return await read();
  } catch (error) {
    throw error instanceof WrenchyError ? error : Object.assign(damaged(name), { stack: (error as Error).stack });
  }
}

export function locked(name: string): Unreadable {
  return new Unreadable(name, msg('documents.lockedPassword'), msg('documents.saveCopyWithoutPassword'));
}

export function checkSize(name: string, bytes: number, limit = MAX_FILE_BYTES): void {
  if (bytes <= limit) return;
  const cause = msg('documents.tooLargeLimit', { size: formatBytes(bytes), limit: formatBytes(limit) });
  throw new Unreadable(name, cause, SPLIT_IT);
}

export function checkLength(name: string, chars: number, maxChars: number): void {
  if (chars > maxChars)
    throw new Unreadable(name, msg('documents.tooMuchText', { maxChars: maxChars / 1e6 }), SPLIT_IT);
}
