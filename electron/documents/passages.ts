import { RECOGNISED } from '../../src/shared/reading-marks';
import type { Part, Place } from '../../src/shared/document-parts';

export interface Passage extends Place {
  text: string;
}

/** With the terms of its text and of its file's name, separated by spaces. */
export interface IndexedPassage extends Passage {
  terms: string;
  nameTerms: string;
}

const MAX_PASSAGE = 500;
const MIN_PASSAGE = 200;
const MAX_HEADER = 300;
/** Where to cut, best first: after a paragraph, a sentence that ends its line, a line, a sentence, a word. */
const CUTS = [/^[^]*\n\s*\n/, /^[^]*[.!?。！？]\n/, /^[^]*\n/, /^[^]*(?:[.!?]\s|[。！？])/, /^[^]*\s/];

/** How much of the text's start to take, so as to end at a natural break between `min` and `max` characters. */
export function cutAt(text: string, min: number, max: number): number {
  if (text.length <= max) return text.length;
  const window = text.slice(min, max);
  for (const cut of CUTS) {
    const found = cut.exec(window);
    if (found) return min + found[0].length;
  }
  return /[\uD800-\uDBFF]$/.test(window) ? max - 1 : max;
}

/** For a run of a table's rows, the line among `top` that names their columns. */
function headerFor(text: string, top: string[]): string | undefined {
  const rows = text.replace(/"[^"]*"/g, '').split('\n');
  if (rows.length < 2) return undefined;
  for (const separator of ['|', '\t', ';', ',']) {
    const width = rows[0]?.split(separator).length ?? 0;
    if (width < 2 || rows.some((row) => row.split(separator).length !== width)) continue;
    const header = top.find((line) => line.split(separator).length === width && line.split(separator)[1]?.trim());
    if (header && header.length <= MAX_HEADER && !/[.!?]$/.test(header) && !text.includes(header)) return header;
  }
  return undefined;
}

/** Pieces of a few hundred characters, in order, none across two parts. Rows of a table get its header. */
export function passagesOf(parts: Part[]): Passage[] {
  const passages: Passage[] = [];
  for (const { text: whole, ...place } of parts) {
    const byLine = place.page === undefined && place.sheet === undefined;
    const top =
      place.page === undefined
        ? whole.split('\n', 10)
        : whole
            .split('\n')
            .filter((line) => /^[^\d]+ \| [^\d]+$/.test(line))
            .slice(0, 10);
    // A passage is quoted alone, so it has to say for itself what its part says at the top.
    const mark = [RECOGNISED, '[hidden sheet]', '[hidden slide]'].find((one) => whole.startsWith(one));
    for (let start = 0, line = 1; start < whole.length;) {
      const ahead = whole.slice(start, start + MAX_PASSAGE + 1);
      const piece = ahead.slice(0, cutAt(ahead, MIN_PASSAGE, MAX_PASSAGE));
      const lines = piece.split('\n');
      const text = piece.trim();
      if (text) {
        const header = headerFor(text, top);
        passages.push({
          ...place,
          ...(byLine && { line: line + lines.findIndex((each) => each.trim()) }),
          text: [start > 0 && mark, header, text].filter(Boolean).join('\n'),
        });
      }
      start += piece.length;
      line += lines.length - 1;
    }
  }
  return passages;
}
