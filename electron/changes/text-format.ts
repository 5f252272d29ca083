/** Editing text so that all the rest of the file keeps its bytes. */
import iconv from 'iconv-lite';
import { msg } from '../../src/shared/i18n';
import { clip } from '../../src/shared/text';
import { Refusal } from '../folders/refusal';
import { decodeText, encodingOf } from '../system/text';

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
export function encodeLike(original: Buffer, text: string, name: string): Buffer {
  const mark = MARKS.find((bytes) => original.subarray(0, bytes.length).equals(bytes)) ?? Buffer.alloc(0);
  const encoding = mark.length === 2 ? (mark[0] === 0xff ? 'utf-16le' : 'utf-16be') : encodingOf(original);
  if (encoding === 'utf-8') return Buffer.concat([mark, Buffer.from(text)]);
  const bytes = iconv.encode(text, encoding);
  const back = iconv.decode(bytes, encoding);
  if (back === text) return Buffer.concat([mark, bytes]);
  const lost = [...text].find((character) => !back.includes(character));
  throw new Refusal(msg('changes.encodingLacksCharacter', { name, encoding, character: lost }));
}

const indentOf = (line = ''): string => /^[ \t]*/.exec(line)?.[0] ?? '';

interface Place {
  start: number;
  end: number;
  /** How the file indents a passage that was found only loosely. */
  indent?: string;
}

/** The search ends here, since a refusal names only so many. */
const MAX_PLACES = 5;

function findExactly(text: string, passage: string): Place[] {
  if (passage === '') return [{ start: 0, end: 0 }];
  const places: Place[] = [];
  for (let start = -1; places.length < MAX_PLACES && (start = text.indexOf(passage, start + 1)) >= 0;)
    places.push({ start, end: start + passage.length });
  return places;
}

/** Where whole lines match but for the space around them. */
function findLoosely(text: string, passage: string): Place[] {
  const wanted = passage.split('\n').map((line) => line.trim());
  const lines = text.split('\n');
  const lengthOf = (count: number): number => lines.slice(0, count).reduce((sum, line) => sum + line.length + 1, 0);
  return [...lines.keys()]
    .filter((index) => wanted.every((line, offset) => lines[index + offset]?.trim() === line))
    .slice(0, MAX_PLACES)
    .map((first) => ({
      start: lengthOf(first),
      end: lengthOf(first + wanted.length) - 1,
      indent: indentOf(lines[first]),
    }));
}

function describe(text: string, { start }: Place): string {
  const before = text.slice(0, start).split('\n');
  const line = (before.at(-1) ?? '').slice(-60) + text.slice(start, start + 200).split('\n', 1)[0];
  return `line ${before.length}: ${clip(line.trim(), 160)}`;
}

/** `edited` with a final line break if `original` has one, and otherwise without, unless that was the whole edit. */
export function endingLike(original: string, edited: string): string {
  const FINAL = /(\r\n|\r|\n)$/;
  const [ending] = FINAL.exec(original) ?? [];
  if (original === '' || edited === '' || FINAL.test(edited) === (ending !== undefined)) return edited;
  const kept = ending ? edited + ending : edited.replace(FINAL, '');
  return kept === original ? edited : kept;
}

/** Replaces the one match, whatever line endings either side has. */
export function replaceIn(file: string, oldText: string, newText: string, name: string): string {
  const [plain = '', passage = '', written = ''] = [file, oldText, newText].map((text) =>
    text.replace(LINE_BREAK, '\n'),
  );
  const exact = findExactly(plain, passage);
  const places = exact.length > 0 ? exact : findLoosely(plain, passage);
  const [found] = places;
  if (!found) throw new Refusal(msg('changes.doesNotContainText', { name, oldText: clip(oldText, 500) }));
  if (places.length > 1)
    throw new Refusal(
      msg('changes.textAmbiguous', { name, places: places.map((place) => describe(plain, place)).join('\n') }),
    );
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
