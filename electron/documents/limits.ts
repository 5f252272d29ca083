import { WrenchyError } from '../../src/shared/errors';
import { MAX_FILE_BYTES } from '../../src/shared/file-types';
import { formatBytes } from '../../src/shared/text';

/** The text inside a Word or Excel file, which is a ZIP archive. */
export const MAX_UNPACKED_BYTES = 200e6;
/** A CSV file that is queried, which is never in memory as a whole. */
export const MAX_STREAMED_BYTES = 500e6;
export const MAX_ATTACHMENT_CHARS = 2e6;
export const MAX_DOCUMENT_CHARS = 10e6;

/** A file can't be read, for a cause that lies in the file. `cause` completes a sentence that starts with its name. */
export class Unreadable extends WrenchyError {
  constructor(
    readonly file: string,
    override readonly cause: string,
    readonly advice: string,
  ) {
    super('bad-input', `${file} ${cause}. ${advice}`);
  }
}

/** The cause lies outside the file, and may pass while the file stays the same. */
export class Inaccessible extends Unreadable {}

export const SPLIT_IT = 'Split it, or save only the part that you need.';

export const refusal = (message: string): WrenchyError => new WrenchyError('bad-input', message);

export function damaged(name: string): Unreadable {
  return new Unreadable(name, 'is damaged', 'Open it in the program that made it and save it again.');
}

export async function orDamaged<T>(name: string, read: () => Promise<T>): Promise<T> {
  try {
    return await read();
  } catch (error) {
    throw error instanceof WrenchyError ? error : Object.assign(damaged(name), { stack: (error as Error).stack });
  }
}

export function locked(name: string): Unreadable {
  return new Unreadable(name, 'is locked with a password', 'Save a copy without the password.');
}

export function checkSize(name: string, bytes: number, limit = MAX_FILE_BYTES): void {
  if (bytes <= limit) return;
  const cause = `is too large (${formatBytes(bytes)}; the limit is ${formatBytes(limit)})`;
  throw new Unreadable(name, cause, SPLIT_IT);
}

export function checkLength(name: string, chars: number, maxChars: number): void {
  if (chars > maxChars)
    throw new Unreadable(name, `has too much text (the limit is ${maxChars / 1e6} million characters)`, SPLIT_IT);
}
