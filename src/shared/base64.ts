/** Finds binary data that is written as text, which would fill a model's window and tell it nothing. */
import { formatBytes } from './text';

const SIGNATURES: Record<string, string> = {
  iVBORw0KGgo: 'image/png',
  '/9j/': 'image/jpeg',
  R0lGOD: 'image/gif',
  JVBERi0: 'application/pdf',
  UEsDB: 'application/zip',
};
/** Keys, tokens and hashes are shorter than this, and a model may need them. */
const LEAST_UNKNOWN_CHARS = 1000;

/** Base64 may be wrapped into lines, also inside a JSON string. A last, shorter line counts if it is padded. */
const BREAK = String.raw`(?:\r?\n|(?:\\r)?\\n)`;
const DIGIT = '[A-Za-z0-9+/_-]';
const REST = `${DIGIT}*(?:${BREAK}${DIGIT}{60}${DIGIT}*)*(?:(?:${BREAK}${DIGIT}{1,59})?={1,2})?`;
const DATA_URL = new RegExp(
  String.raw`\bdata:([\w.+/-]{0,100})(?:;[\w.=+-]{1,100}){0,4};base64,(${DIGIT}${REST})`,
  'gi',
);
const RUN = new RegExp(`${DIGIT}{60}${REST}`, 'g');

/** The type of a file, where its first bytes show it. */
export function mimeTypeOf(data: string): string | undefined {
  if (/^UklGR.{6}XRUJQ/.test(data)) return 'image/webp';
  return Object.entries(SIGNATURES).find(([start]) => data.startsWith(start))?.[1];
}

export function describeData(mimeType: string | undefined, data: string): string {
  return `${mimeType || 'binary data'}, ${formatBytes(Math.floor(data.replace(/==?$/, '').length * 0.75))}`;
}

/** The text with a note in place of each `data:` URL and each run of base64. */
export function withoutBase64(text: string): string {
  const note = (mimeType: string | undefined, data: string): string => `[${describeData(mimeType, data)}, left out]`;
  return text
    .replace(DATA_URL, (_, mimeType: string, data: string) => note(mimeType, data))
    .replace(RUN, (run) => {
      const mimeType = mimeTypeOf(run);
      // Hexadecimal, a gene and a ruled line are made of the same characters, but not of all three kinds.
      const isBinary = run.length >= LEAST_UNKNOWN_CHARS && [/[a-z]/, /[A-Z]/, /\d/].every((kind) => kind.test(run));
      return mimeType || isBinary ? note(mimeType, run) : run;
    });
}

/** A browser goes by an image's bytes, whatever type it is given as. */
export const imageUrl = (base64: string): string => `data:image/png;base64,${base64}`;
