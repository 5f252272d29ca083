/** A text file in pieces, so that a large one is never in memory as a whole. */
import { isAscii } from 'node:buffer';
import { closeSync, openSync, readSync } from 'node:fs';
import iconv from 'iconv-lite';
import { encodingOf } from '../../system/text';

const PIECE_BYTES = 65_536;

/** With `\n` for line ends. */
export function tidyText(text: string): string {
  const lines = text
    .replace(/(?<!\r)\r\n/g, '\n')
    .replace(/\r+\n?/g, (ends) => (ends.endsWith('\n') ? '\n' : '\n'.repeat(ends.length)));
  // Files that were joined keep their byte order marks, and DOS programs end a file with Ctrl-Z.
  // eslint-disable-next-line no-control-regex
  return lines.replace(/[\0\x1A\uFEFF]/g, '');
}

/** No piece ends inside a UTF-8 character. */
function* piecesOf(path: string): Generator<Buffer> {
  const file = openSync(path, 'r');
  try {
    for (let position = 0; ;) {
      const buffer = Buffer.allocUnsafe(PIECE_BYTES + 1);
      const read = readSync(file, buffer, 0, buffer.length, position);
      if (read === 0) return;
      let end = Math.min(read, PIECE_BYTES);
      while (end < read && end > PIECE_BYTES - 3 && buffer[end]! >> 6 === 2) end--;
      position += end;
      yield buffer.subarray(0, end);
    }
  } finally {
    closeSync(file);
  }
}

export function startOf(path: string): Buffer {
  const [first = Buffer.alloc(0)] = piecesOf(path);
  return first;
}

/** Plain ASCII reads the same in most encodings, so the first piece that has anything else tells the most. */
function sampleOf(path: string): Buffer {
  for (const piece of piecesOf(path)) if (!isAscii(piece)) return piece;
  return startOf(path);
}

/** Gives a way to read the file from its start, in pieces of whole lines that each end in `\n`. */
export function linesOf(path: string, encoding = encodingOf(sampleOf(path))): () => Generator<string> {
  return function* () {
    const decoder = iconv.getDecoder(encoding as Parameters<typeof iconv.getDecoder>[0]);
    let text = '';
    for (const piece of piecesOf(path)) {
      // A `\r` at the very end may be half of a line end.
      const end = text.lastIndexOf('\n') + 1 || text.trimEnd().lastIndexOf('\r') + 1;
      if (end > 0) yield tidyText(text.slice(0, end));
      text = text.slice(end) + decoder.write(piece);
    }
    yield tidyText(`${text}${decoder.end() ?? ''}\n`);
  };
}
