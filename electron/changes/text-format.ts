/** Editing text so that all the rest of the file keeps its bytes. */
import { decodeText, encodingOf } from '../system/files';
import { Refusal } from './step';

const LINE_BREAK = /\r\n|\r|\n/g;
const MARKS = ['efbbbf', 'fffe', 'feff'].map((hex) => Buffer.from(hex, 'hex'));

export function isBinary(bytes: Buffer): boolean {
  // eslint-disable-next-line no-control-regex
  return /^%PDF-|[\x00-\x06\x10-\x19]/.test(decodeText(bytes.subarray(0, 8192)));
}

/** `text` with the line ending that `file` mostly has. */
export function withEndingsOf(file: string, text: string): string {
  const counts = new Map<string, number>();
  for (const [ending] of file.matchAll(LINE_BREAK)) counts.set(ending, (counts.get(ending) ?? 0) + 1);
  const [usual] = [...counts].sort((a, b) => b[1] - a[1])[0] ?? [];
  return usual ? text.replace(LINE_BREAK, usual) : text;
}

/** `text` in the encoding of `original`, with its byte order mark if it has one. */
export async function encodeLike(original: Buffer, text: string, name: string): Promise<Buffer> {
  const encoding = encodingOf(original);
  const mark = MARKS.find((bytes) => original.subarray(0, bytes.length).equals(bytes)) ?? Buffer.alloc(0);
  if (encoding === 'utf-8') return Buffer.concat([mark, Buffer.from(text)]);
  const { default: iconv } = await import('iconv-lite');
  const bytes = iconv.encode(text, encoding);
  const back = iconv.decode(bytes, encoding);
  if (back === text) return Buffer.concat([mark, bytes]);
  const lost = [...text].find((character) => !back.includes(character));
  throw new Refusal(`${name} is saved as ${encoding}, which has no "${lost}". Save it as UTF-8 first.`);
}

const indentOf = (line = ''): string => /^[ \t]*/.exec(line)?.[0] ?? '';

/** Where whole lines match but for the space around them, and how the file indents them. */
function findLoosely(text: string, passage: string): { start: number; end: number; indent: string } | undefined {
  const wanted = passage.split('\n').map((line) => line.trim());
  const lines = text.split('\n');
  const first = lines.findIndex((_, index) => wanted.every((line, offset) => lines[index + offset]?.trim() === line));
  if (first < 0) return undefined;
  const lengthOf = (count: number): number => lines.slice(0, count).reduce((sum, line) => sum + line.length + 1, 0);
  return { start: lengthOf(first), end: lengthOf(first + wanted.length) - 1, indent: indentOf(lines[first]) };
}

/** Replaces the first match, whatever line endings either side has. Undefined when there is none. */
export function replaceIn(file: string, oldText: string, newText: string): string | undefined {
  const [plain = '', passage = '', written = ''] = [file, oldText, newText].map((text) =>
    text.replace(LINE_BREAK, '\n'),
  );
  const exact = plain.indexOf(passage);
  const found =
    exact < 0 ? findLoosely(plain, passage) : { start: exact, end: exact + passage.length, indent: undefined };
  if (!found) return undefined;
  const { start, end, indent } = found;
  const own = indentOf(written);
  const reindent = (line: string): string => (line && line.startsWith(own) ? indent + line.slice(own.length) : line);
  const replacement = indent === undefined ? written : written.split('\n').map(reindent).join('\n');
  const inFile = (offset: number): number => {
    let index = 0;
    for (let seen = 0; seen < offset; seen++) index += file.startsWith('\r\n', index) ? 2 : 1;
    return index;
  };
  return file.slice(0, inFile(start)) + withEndingsOf(file, replacement) + file.slice(inFile(end));
}
