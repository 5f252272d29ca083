/**
 * A chat's first title. No model is asked, since another request would evict the chat's prompt from its cache. A title
 * is the start of the first message. Asking the model for one would push the chat's prompt out of its cache.
 */
import { Lexer, type Token } from 'marked';
import { textIn, type Part } from '../../src/shared/chat';
import { clip } from '../../src/shared/text';

const MAX_CHARS = 60;
/** A greeting, or the "Dr." that only looks like a sentence, says too little. */
const MIN_CHARS = 20;
const READ_CHARS = 1000;

/** A line for each block. Code blocks and tables are left out. */
function proseOf(token: Token): string {
  if (['code', 'table', 'hr', 'def', 'checkbox'].includes(token.type)) return '';
  if (token.type === 'br' || token.type === 'space') return '\n';
  // Python's __init__ is more likely than bold text written that way.
  if (token.type === 'strong' && /^__\w+__$/.test(token.raw)) return token.raw;
  const inner = token.type === 'list' ? (token.items as Token[]) : 'tokens' in token ? token.tokens : undefined;
  const text = inner?.map(proseOf).join('') ?? ('text' in token ? String(token.text) : '');
  return ['heading', 'paragraph', 'list_item'].includes(token.type) ? `\n${text}\n` : text;
}

const segments = (text: string, granularity: 'sentence' | 'word'): Intl.Segments =>
  new Intl.Segmenter(undefined, { granularity }).segment(text);

function opening(text: string): string {
  let start = '';
  for (const { segment } of segments(text, 'sentence')) {
    start = (start + segment).replace(/\s+/g, ' ').trimStart();
    if (start.length >= MIN_CHARS) break;
  }
  return start.replace(/[\s:,：，]+$/, '');
}

function cutAtWord(text: string): string {
  if (text.length <= MAX_CHARS) return text;
  const end = segments(text, 'word').containing(MAX_CHARS - 1)?.index ?? 0;
  return end < MIN_CHARS ? clip(text, MAX_CHARS) : `${text.slice(0, end).replace(/[\s,;:.(，、]+$/, '')}…`;
}

export function titleOf(parts: Part[]): string {
  const text = textIn(parts).trim().slice(0, READ_CHARS);
  const names = parts.flatMap((part) => (part.type === 'attachment' ? part.name : [])).join(', ');
  const title =
    opening(Lexer.lex(text).map(proseOf).join('')) ||
    opening(text.replace(/^ *(```|~~~).*/gm, '')) ||
    names.replace(/\s+/g, ' ').trim();
  return cutAtWord(title) || 'Untitled';
}
