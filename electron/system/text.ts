/**
 * Turns the bytes of a file that somebody saved into text. It is jschardet, since `chardet` misread short UTF-8 texts
 * such as "£950".
 */
import { readFileSync } from 'node:fs';
import iconv from 'iconv-lite';
import { chardet } from 'jschardet';
import { badInput } from '../../src/shared/errors';
import { msg } from '../../src/shared/i18n';

/** With other one-byte encodings to choose from, short Western texts are taken for those. They have to be named. */
const DETECTED = ['utf-8', 'utf-8-sig', 'utf-16', 'utf-16-le', 'utf-16-be', 'cp1252', 'cp932', 'gb18030', 'cp949'];

/** As `iconv-lite` names it. */
export function encodingOf(bytes: Uint8Array): string {
  const { encoding } = chardet.detect(bytes, {
    includeEncodings: DETECTED,
    maxBytes: bytes.length || 1,
    noMatchEncoding: 'cp1252',
  });
  return (encoding ?? 'utf-8').toLowerCase().replace(/-sig$/, '');
}

export function checkEncoding(encoding: string | undefined): void {
  if (encoding && !iconv.encodingExists(encoding)) throw badInput(msg('app.notEncoding', { encoding }));
}

export function decodeText(bytes: Uint8Array, encoding = encodingOf(bytes)): string {
  return iconv.decode(bytes, encoding);
}

export function readText(path: string): string {
  return decodeText(readFileSync(path));
}
