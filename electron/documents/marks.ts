/** How the look of a text is put into the text itself, where leaving it out would change what it says. */
import { msg } from '../../src/shared/i18n';
import { notRead } from '../../src/shared/reading-marks';
import { clip, oneLine } from '../../src/shared/text';

/** Code points that Unicode sets aside for a program's own use. They carry a look through a library that drops it. */
export const MARK = {
  raised: '\uFDD0',
  lowered: '\uFDD1',
  struck: '\uFDD2',
  hidden: '\uFDD3',
  end: '\uFDD4',
  page: '\uFDD5',
};
export type Look = 'raised' | 'lowered' | 'struck' | 'hidden';

const PLAIN = '0123456789+-−=()';
const SHIFTED = { raised: '⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾', lowered: '₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎' };
const INNERMOST = /([\uFDD0-\uFDD3])([^\uFDD0-\uFDD4]*)\uFDD4/g;

export const marked = (look: Look, text: string): string => MARK[look] + text + MARK.end;

/** Only a digit can be mistaken for part of a number, so "4th" and "®" stay as they are. */
function shifted(look: 'raised' | 'lowered', text: string, before: string): string {
  if ([...text].every((character) => PLAIN.includes(character)))
    return [...text].map((character) => SHIFTED[look][PLAIN.indexOf(character)]).join('');
  const isEnding = /\d$/.test(before) && /^(st|nd|rd|th|e|er|re|ère|ème|o|a|de|ste)$/.test(text);
  return isEnding || !/[\p{L}\p{N}]/u.test(text) ? text : `${look === 'raised' ? '^' : '_'}(${text})`;
}

function spelt(look: Look, whole: string, before: string): string {
  const [, lead = '', text = '', trail = ''] = /^(\s*)([^]*?)(\s*)$/.exec(whole) ?? [];
  if (!text) return look === 'hidden' ? '' : whole;
  const pages = text.replace(/[^\uFDD5]/g, '');
  if (look === 'hidden') return `${lead}[hidden text left out]${pages}${trail}`;
  if (look === 'struck') return `${lead || (/\S$/.test(before) ? ' ' : '')}[struck out: ${text}]${trail || '\uFDD6'}`;
  return lead + shifted(look, text, lead || before) + trail;
}

/** Turns the marks of looks into words and characters. The marks of pages stay. */
export function spellOut(text: string): string {
  if (!/[\uFDD0-\uFDD4]/.test(text)) return text;
  const looks = Object.keys(MARK) as Look[];
  let now = text;
  for (const mark of Object.values(MARK).slice(0, 4))
    now = now.replace(
      new RegExp(`${mark}(?:[^\uFDD0-\uFDD4]*\uFDD4 ?${mark})+`, 'g'),
      (run) => mark + run.replace(/[\uFDD0-\uFDD4]/g, ''),
    );
  for (let last = ''; last !== now;) {
    last = now;
    now = now.replace(INNERMOST, (_, mark: string, inner: string, at: number) =>
      spelt(looks[mark.charCodeAt(0) - 0xfdd0]!, inner, last[at - 1] ?? ''),
    );
  }
  return now.replace(/\uFDD6(?=[\p{L}\p{N}\p{Sc}])/gu, ' ').replace(/[\uFDD0-\uFDD4\uFDD6]/g, '');
}

export const tick = (isTicked: boolean): string => (isTicked ? '☒' : '☐');

export function comment(text: string, author = ''): string {
  return oneLine(text) ? ` [comment${author.trim() ? ` by ${oneLine(author)}` : ''}: ${oneLine(text)}]` : '';
}

export function picture(description = ''): string {
  return notRead(
    oneLine(description) ? msg('gaps.pictureOf', { text: clip(oneLine(description), 200) }) : msg('gaps.picture'),
  );
}

export function margins(kind: 'header' | 'footer', texts: string[]): string[] {
  return [...new Set(texts.map(oneLine))]
    .filter((text) => /\p{L}|\d{4}/u.test(text))
    .map((text) => `[${kind}: ${text}]`);
}

const MAX_CHANGES = 100;

/** The text itself reads as if they were accepted, so that an old figure never stands beside the new one. */
export function trackedChanges(changes: { kind: 'deleted' | 'inserted'; text: string }[]): string[] {
  const told = changes
    .filter(({ text }) => oneLine(text))
    .map(({ kind, text }) => `${kind} "${clip(oneLine(text), 300)}"`);
  const rest = told.length > MAX_CHANGES ? [`and ${told.length - MAX_CHANGES} more`] : [];
  return told.length > 0
    ? [`[tracked changes, shown above as accepted: ${[...told.slice(0, MAX_CHANGES), ...rest].join('; ')}]`]
    : [];
}
