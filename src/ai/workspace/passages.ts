import { describeSource } from '../../shared/citations';
import { clip, stems } from '../../shared/text';
import type { Source } from '../../shared/tools';

/** The first passages that fit together. */
export function within(passages: Source[], chars: number): Source[] {
  let room = chars;
  return passages.filter(({ text = '' }, at) => (room -= text.length + 30) >= 0 || at === 0);
}

export function quoted(passages: Source[]): string {
  return passages.map((passage) => `[${describeSource(passage)}]\n${passage.text}`).join('\n\n');
}

const LINE_CHARS = 110;

/** For each file, its line that shares the most with the query. */
export function bestLines(passages: Source[], query: string): Source[] {
  const wanted = new Set(stems(query));
  const score = (line: string): number =>
    [...new Set(stems(line))].reduce((sum, stem) => sum + (wanted.has(stem) ? stem.length : 0), 0);
  return passages
    .filter(({ path }, at) => passages.findIndex((other) => other.path === path) === at)
    .map((passage) => {
      const lines = (passage.text ?? '').split('\n');
      const at = lines.reduce((best, line, index) => (score(line) > score(lines[best] ?? '') ? index : best), 0);
      return { ...passage, ...(passage.line && { line: passage.line + at }), text: clip(lines[at] ?? '', LINE_CHARS) };
    });
}
