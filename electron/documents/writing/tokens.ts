/** The parts of a Markdown text, as the writers need them. */
import { decodeHTML } from 'entities';
import { Lexer, type MarkedToken, type Token, type Tokens } from 'marked';
import { badInput } from '../../../src/shared/errors';
import { msg } from '../../../src/shared/i18n';
import { parseJson } from '../../../src/shared/json';
import { CHART_BLOCK, type Chart } from '../../../src/shared/products';
import { valuesAmong } from '../../../src/shared/values/value';
import { chartSchema } from '../../../src/shared/chart-schema';
import { withoutControls } from '../formats/xml';

/** The lines of an address stay lines. */
export const MARKDOWN = { gfm: true, breaks: true };

export const lex = (markdown: string): MarkedToken[] =>
  new Lexer({ ...MARKDOWN }).lex(withoutControls(markdown)) as MarkedToken[];

export const isLineBreak = ({ type, raw }: Token): boolean =>
  type === 'br' || (type === 'html' && /^<br *\/?>$/i.test(raw));
export const isWebAddress = (address: string): boolean => /^(https?:\/\/|mailto:)/i.test(address);

/** Without its looks. HTML stays text. */
export function plainText(token: Token | { tokens: Token[] }): string {
  if ('items' in token) return (token.items as Token[]).map(plainText).join('\n');
  if ('tokens' in token && token.tokens) return token.tokens.map(plainText).join('');
  const { type, text = '' } = token as Tokens.Generic;
  return isLineBreak(token as Token) ? '\n' : type === 'text' ? decodeHTML(text as string) : (text as string);
}

export function chartIn(token: Token): Chart | undefined {
  if (token.type !== 'code' || token.lang !== CHART_BLOCK) return undefined;
  const { data } = chartSchema.safeParse(parseJson(token.text as string));
  if (data) return data;
  throw badInput(msg('writing.chartBlockJson'));
}

export const chartsIn = (tokens: Token[]): Chart[] => tokens.flatMap((token) => chartIn(token) ?? []);

export function titleOf(name: string, tokens: MarkedToken[]): string {
  const heading = tokens.find(({ type }) => type === 'heading');
  return heading ? plainText(heading) : name.replace(/^.*[\\/]|\.\w+$/g, '');
}

/** Numbers stand to the right, unless the table says otherwise. */
export function alignmentsOf({ align, rows }: Tokens.Table): ('left' | 'center' | 'right')[] {
  return align.map((own, column) => {
    const texts = rows.map((cells) => plainText(cells[column]!)).filter(Boolean);
    const numbers = texts.map(valuesAmong(texts)).filter((value) => value && 'number' in value);
    return own ?? (numbers.length * 2 > texts.length ? 'right' : 'left');
  });
}

export const startsRightToLeft = (text: string): boolean => /^\P{L}*[\p{sc=Hebrew}\p{sc=Arabic}]/u.test(text);
