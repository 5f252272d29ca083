/** Which places an answer came from. They are found in the tools' results, so a model can't make one up. */
import { afterLastCall, isToolPart, textIn, type Part } from './chat';
import { baseName, stems } from './text';
import type { Source } from './tools';

const MAX_CITED = 3;

export function placeOf({ page, sheet, line }: Source): string {
  return page ? `page ${page}` : sheet ? `sheet ${sheet}` : line ? `line ${line}` : '';
}

export function describeSource(source: Source): string {
  return [source.file, placeOf(source)].filter(Boolean).join(', ');
}

/** The sources that hold the answer's words, each adding some that the ones before it lack. */
export function citationsOf(parts: Part[]): Source[] {
  const open = new Set(stems(textIn(afterLastCall(parts))).filter((stem) => stem.length > 3 || /\d/.test(stem)));
  const calls = parts.filter(isToolPart);
  if (calls.some(({ changes }) => changes)) return [];
  const sources = calls.flatMap(({ status }) => (status.state === 'done' ? (status.sources ?? []) : []));
  // A figure says more about where an answer came from than a word does.
  const score = (text = ''): number =>
    [...new Set(stems(text))].reduce((sum, stem) => sum + (open.has(stem) ? (/\d/.test(stem) ? 3 : 1) : 0), 0);
  const bestOf = <T>(items: T[], textOf: (item: T) => string | undefined): T | undefined =>
    items.map((item) => ({ item, score: score(textOf(item)) })).sort((a, b) => b.score - a.score)[0]?.item;
  // One shared word is chance, unless the answer has hardly any others.
  const least = Math.max(1, Math.min(3, open.size / 2));
  const cited: Source[] = [];
  while (cited.length < MAX_CITED) {
    const best = bestOf(sources, ({ text }) => text);
    if (!best || score(best.text) < (cited.length === 0 ? least : 4)) break;
    const lines = best.page || best.sheet ? [] : (best.text ?? '').split('\n');
    const offset = lines.indexOf(bestOf(lines, (line) => line) ?? '');
    cited.push(best.line && offset > 0 ? { ...best, line: best.line + offset } : best);
    for (const stem of stems(best.text ?? '')) open.delete(stem);
  }
  return cited;
}

/** An answer for a reader without the window's links: the documents that it doesn't cite itself are named after it. */
export function withSources(answer: string, parts: Part[]): string {
  const missing = citationsOf(parts).filter(
    (source) =>
      !source.implied &&
      !(answer.includes(baseName(source.file)) && answer.toLowerCase().includes(placeOf(source).toLowerCase())),
  );
  return missing.length > 0 ? `${answer}\n\nSource: ${missing.map(describeSource).join('; ')}` : answer;
}
