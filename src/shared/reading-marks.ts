/** How a reader says, in a document's text, what it could not read and what it only recognised. */
import { en } from '../../resources/translations/en';
import { english, msg, type Code, type Msg } from './i18n';

export const RECOGNISED = '[scan, read by OCR]';

export const notRead = (what: Msg): string =>
  `[not read: ${english(what)
    .replace(/[[\]\s]+/g, ' ')
    .trim()}]`;

export const NOT_RECOGNISED_YET = notRead(msg('gaps.scanNotYet'));

/** What a text says was not read, each thing once. */
export function gapsIn(text: string): string[] {
  return [...new Set([...text.matchAll(/\[not read: ([^\]]+)\]/g)].map(([, what = '']) => what))];
}

/** A mark is part of the text that the model reads, so its code is found again by the English that wrote it. */
export function msgOfGap(gap: string): Msg {
  const values = { text: /"(.*)"$/.exec(gap)?.[1] };
  const known = Object.keys(en.gaps).map((key) => ({ code: `gaps.${key}` as Code, values }));
  return known.find((one) => english(one) === gap) ?? gap;
}

/** Only what the document itself says. */
export function withoutMarks(text: string): string {
  return text.replace(/\[not read: [^\]]+\]\n?/g, '').replaceAll(`${RECOGNISED}\n`, '');
}
