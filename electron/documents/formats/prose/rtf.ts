/** Writes into an RTF file's text what anydoc leaves out, and then has it converted. */
import type { Part } from '../../../../src/shared/document-parts';
import { MARK, tick, type Look } from '../../marks';
import type { Source } from '../../source';
import { convert } from './convert';

/** A brace, a run of text with its escaped characters, or a control word. */
const TOKEN = /[{}]|((?:[^\\{}]+|\\'[\da-f]{2}|\\u-?\d+ ?|\\[\\{}~_-])+)|(?:\\\*\s*)?\\([a-z]+)(-?\d+)? ?|\\[^]/gi;
const LOOKS: Record<string, Look> = {
  super: 'raised',
  up: 'raised',
  sub: 'lowered',
  dn: 'lowered',
  v: 'hidden',
  deleted: 'struck',
};
const NO_TEXT = /^(pict|objdata|fonttbl|stylesheet|fldinst|listtable|footnote)$/;

const written = (text: string): string =>
  `{\\uc0${[...text].map((one) => `\\u${(one.charCodeAt(0) << 16) >> 16} `).join('')}}`;

/** The state of the classic form field that starts `rest`. */
function fieldOf(rest: string): string {
  const [own = ''] = rest.split('\\fldrslt', 1);
  const number = (word: string): number => Number(new RegExp(`\\\\${word}(\\d+)`).exec(own)?.[1] ?? 0);
  const result = number('ffres') === 25 ? number('ffdefres') : number('ffres');
  if (number('fftype') === 1) return written(tick(result === 1));
  return number('fftype') === 2 ? `{${[...own.matchAll(/\\ffl ([^}]*)/g)][result]?.[1] ?? ''}}` : '';
}

export function readRtf({ name, bytes }: Source): Part[] {
  const source = bytes.toString('latin1');
  const groups: { look?: Look; isData?: boolean; end?: string }[] = [{}];
  const marked = source.replace(TOKEN, (token, text?: string, word = '', value?: string, at = 0) => {
    const group = groups.at(-1) ?? {};
    if (token === '{') return (groups.push({ look: group.look, isData: group.isData }), token);
    if (token === '}') return (groups.pop()?.end ?? '') + token;
    if (text)
      return group.look && !group.isData && text.trim() ? written(MARK[group.look]) + text + written(MARK.end) : token;
    // anydoc would skip the rest of the group, which only has a style.
    if (word === 'cs' && !group.isData) return token.replace('\\*', '');
    if (word === 'footnote') group.look = undefined;
    else if (NO_TEXT.test(word)) group.isData = true;
    const look = Object.hasOwn(LOOKS, word) ? LOOKS[word] : undefined;
    if (look && value !== '0') group.look = look;
    else if (
      word === 'plain' ||
      (look && look === group.look) ||
      (word === 'nosupersub' && /ed$/.test(group.look ?? ''))
    )
      group.look = undefined;
    if (word === 'field') return `${fieldOf(source.slice(at, at + 20_000))}}{${token}`;
    const kind = word === 'annotation' ? 'comment' : /^(header|footer)[lrf]?$/.exec(word)?.[1];
    if (!kind) return word === 'deleted' ? '' : token;
    Object.assign(group, { look: undefined, end: kind === 'comment' ? ']' : ']\\par' });
    return ` [${kind}: `;
  });
  const parts = convert(name, Buffer.from(marked, 'latin1'), 'rtf');
  return parts.map(({ text }) => ({
    text: text.replace(/\s*\n\]/g, ']').replace(/^\[(header|footer):[\s\d]*\]\n?/gm, ''),
  }));
}
