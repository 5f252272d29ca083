/** How a reader says, in a document's text, what it could not read and what it only recognised. */

export const RECOGNISED = '[scan, read by OCR]';

export const notRead = (what: string): string => `[not read: ${what.replace(/[[\]\s]+/g, ' ').trim()}]`;

export const NOT_RECOGNISED_YET = notRead('a scan that has not been recognised yet');

/** What a text says was not read, each thing once. */
export function gapsIn(text: string): string[] {
  return [...new Set([...text.matchAll(/\[not read: ([^\]]+)\]/g)].map(([, what = '']) => what))];
}

/** Only what the document itself says. */
export function withoutMarks(text: string): string {
  return text.replace(/\[not read: [^\]]+\]\n?/g, '').replaceAll(`${RECOGNISED}\n`, '');
}
