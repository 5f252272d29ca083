/** Cuts growing Markdown into pieces, so that drawing more of it costs the same however long it is. */
import { Lexer, type Token, type Tokens } from 'marked';

export interface Blocks {
  /** Blocks that more text can no longer change. */
  settled: string[];
  /** The length of those. */
  length: number;
  open: string[];
  /** What is open can't be parsed, and is shown as it is. */
  unparsed?: boolean;
}

const LIST_PIECE_CHARS = 1500;
const TABLE_PIECE_ROWS = 25;
const MAX_FENCE_MARKS = 100;
const CODE_PIECE_CHARS = { least: 1200, most: 4000 };
/** A formula that is still open after this much was never one. */
const MAX_FORMULA_CHARS = 2000;

/** Nesting and runs of marks that nobody writes would overflow the parsers' stacks, or keep them busy for minutes. */
const HOSTILE = /^(?:[ \t]{0,8}(?:>|[-*+][ \t]|\d{1,9}[.)][ \t])){40}|[`~*_[\]<>()$\\!]{500}/m;

/** A long list is cut before an item, except one numbered 1, which would start the count again. */
function piecesOf(token: Token): string[] {
  if (token.type !== 'list' || token.raw.length < LIST_PIECE_CHARS) return [token.raw];
  const cuts = [0];
  let at = 0;
  for (const { raw } of (token as Tokens.List).items.slice(0, -1)) {
    if (!token.raw.startsWith(raw, at)) break;
    if (at - (cuts.at(-1) ?? 0) > LIST_PIECE_CHARS && /^([-*+]|(?!1\D)\d)/.test(raw)) cuts.push(at);
    at += raw.length;
  }
  return cuts.map((start, index) => token.raw.slice(start, cuts[index + 1]));
}

function hasOpenFormula(block: string): boolean {
  if (block.length > MAX_FORMULA_CHARS || fenceOf(block)) return false;
  return block.split('$$').length % 2 === 0 || block.lastIndexOf('\\[') > block.lastIndexOf('\\]');
}

/** Reads only what came after the blocks that had settled in an earlier state of the same text. */
export function splitBlocks(text: string, earlier?: Blocks): Blocks {
  const { settled = [], length = 0 } = earlier ?? {};
  const rest = text.slice(length);
  if (HOSTILE.test(rest)) return { settled, length, open: [rest], unparsed: true };
  const blocks: string[] = [];
  let read = 0;
  // The lexer knows only line feeds. A space in place of each carriage return keeps every offset.
  const plain = rest.replaceAll('\r', ' ');
  for (const raw of new Lexer().blockTokens(plain).flatMap(piecesOf)) {
    if (!plain.startsWith(raw, read)) break;
    const piece = rest.slice(read, (read += raw.length));
    const last = blocks.at(-1);
    if (last !== undefined && (piece.trim() === '' || hasOpenFormula(last))) blocks[blocks.length - 1] += piece;
    else blocks.push(piece);
  }
  if (read < rest.length) blocks.push((blocks.pop() ?? '') + rest.slice(read));
  // A list or a table can still take in the block that seems to follow it.
  const done = blocks.slice(0, -2);
  return {
    settled: done.length > 0 ? [...settled, ...done] : settled,
    length: length + done.join('').length,
    open: blocks.slice(done.length),
  };
}

/** The code of a block that is one fence, closed or not. */
export function fenceOf(block: string): { language?: string; code: string } | undefined {
  const head = block.slice(0, block.indexOf('\n') + 1);
  const [marks = ''] = /^(?:`{3,}|~{3,})/.exec(head) ?? [];
  const [language] = head.slice(marks.length).trim().split(/\s/);
  if (!marks || marks.length > MAX_FENCE_MARKS || head.includes('`', marks.length)) return undefined;
  const body = block.slice(head.length);
  const end = new RegExp(`^ {0,3}${marks}${marks[0]}*[ \\t]*$`, 'm').exec(body);
  if (end && body.slice(end.index + end[0].length).trim() !== '') return undefined;
  return { language: language || undefined, code: body.slice(0, end?.index).replace(/\n$/, '') };
}

/** Long code is highlighted in pieces. They end where a new statement starts at the margin, if there is such a place. */
export function splitCode(code: string): string[] {
  const pieces: string[] = [];
  let start = 0;
  while (code.length - start > CODE_PIECE_CHARS.most) {
    const from = start + CODE_PIECE_CHARS.least;
    const span = code.slice(from, start + CODE_PIECE_CHARS.most);
    const blank = span.search(/\n\n\S/);
    const end = blank >= 0 ? from + blank + 2 : code.indexOf('\n', from) + 1;
    if (end === 0 || end === code.length) break;
    pieces.push(code.slice(start, end));
    start = end;
  }
  return [...pieces, code.slice(start)];
}

/** A long table as its two lines of head, and its rows a few at a time. */
export function tableOf(block: string): { head: string; pieces: string[] } | undefined {
  const [first = '', rule = '', ...rows] = block.trimEnd().split('\n');
  if (
    rows.length <= TABLE_PIECE_ROWS ||
    !first.startsWith('|') ||
    !/^\|[-:| \r]+$/.test(rule) ||
    !rows.every((row) => row.startsWith('|'))
  )
    return undefined;
  const pieces = Array.from({ length: Math.ceil(rows.length / TABLE_PIECE_ROWS) }, (_, index) =>
    rows.slice(index * TABLE_PIECE_ROWS, (index + 1) * TABLE_PIECE_ROWS).join('\n'),
  );
  return { head: `${first}\n${rule}\n`, pieces };
}

/** Definitions reach across blocks. Those of links are given to each block that may use them; footnotes need the whole. */
export function withDefinitions(blocks: string[]): string[] {
  const definitions = blocks.flatMap((block) =>
    fenceOf(block) ? [] : (block.match(/^ {0,3}\[[^\]\n]{1,200}\]: .+/gm) ?? []),
  );
  if (definitions.length === 0) return blocks;
  if (definitions.some((line) => line.trimStart().startsWith('[^'))) return [blocks.join('')];
  const links = definitions.join('\n');
  return blocks.map((block) => (block.includes(']') && !fenceOf(block) ? `${block}\n\n${links}` : block));
}
