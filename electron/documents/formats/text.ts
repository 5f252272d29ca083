/** A text file in pieces, so that a large one is never in memory as a whole. */
import { closeSync, openSync, readSync } from 'node:fs';
import { encodingOf, type Encoding } from '../../system/files';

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

function encodingIn(path: string): Encoding {
  const first = encodingOf(startOf(path));
  if (first !== 'utf-8') return first;
  for (const piece of piecesOf(path)) if (encodingOf(piece) === 'windows-1252') return 'windows-1252';
  return first;
}

/** Gives a way to read the file from its start, in pieces of whole lines that each end in `\n`. */
export function linesOf(path: string): () => Generator<string> {
  const encoding = encodingIn(path);
  return function* () {
    const decoder = new TextDecoder(encoding);
    let text = '';
    for (const piece of piecesOf(path)) {
      // A `\r` at the very end may be half of a line end.
      const end = text.lastIndexOf('\n') + 1 || text.trimEnd().lastIndexOf('\r') + 1;
      if (end > 0) yield tidyText(text.slice(0, end));
      text = text.slice(end) + (encoding === 'utf-8' ? piece.toString() : decoder.decode(piece, { stream: true }));
    }
    yield tidyText(`${text}\n`);
  };
}
