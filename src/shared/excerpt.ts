import { count, stems } from './text';

/** Longer lines are treated as several, so that minified text can be excerpted and paged too. */
const MAX_LINE = 400;
const NOTE_CHARS = 80;

function splitLines(text: string): string[] {
  return text.split('\n').flatMap((line) => {
    if (line.length <= MAX_LINE) return line;
    return line.match(new RegExp(`[^]{1,${MAX_LINE}}(?:\\s|$)|[^]{1,${MAX_LINE}}`, 'gu')) ?? [];
  });
}

/** Line numbers, best match first. A word counts for more the fewer lines have it. */
function rankLines(lines: string[], query: string): number[] {
  const scores = new Map<number, number>();
  const folded = lines.map((line) => (/^[ -~\t\r]*$/.test(line) ? line.toLowerCase() : stems(line).join(' ')));
  for (const stem of [...new Set(stems(query))].slice(0, 32)) {
    const pattern = new RegExp(`(?<![a-z0-9])${stem}${/\d/.test(stem) || stem.length < 3 ? '(?![a-z0-9])' : ''}`);
    const hits: number[] = [];
    folded.forEach((line, index) => line.includes(stem) && pattern.test(line) && hits.push(index));
    const weight = Math.log(lines.length / Math.max(1, hits.length));
    if (weight > 0.5) for (const index of hits) scores.set(index, (scores.get(index) ?? 0) + weight);
  }
  return [...scores].sort((a, b) => b[1] - a[1] || a[0] - b[0]).map(([index]) => index);
}

/** The part of a text that fits: the lines that match the query with their neighbours, then its start. Gaps are marked. */
export function excerpt(text: string, maxChars: number, options: { query?: string; fromLine?: number } = {}): string {
  const { query = '', fromLine = 1 } = options;
  if (text.length <= maxChars && fromLine <= 1) return text;
  const lines = splitLines(text);
  const chosen = new Set<number>();
  let room = maxChars - NOTE_CHARS;
  const take = (index: number, gapChars: number): boolean => {
    const line = lines[index];
    if (line === undefined || chosen.has(index)) return true;
    if (line.length + 1 + gapChars > room) return false;
    room -= line.length + 1 + gapChars;
    chosen.add(index);
    return true;
  };
  if (fromLine <= 1) take(0, 0);
  for (const index of fromLine <= 1 ? rankLines(lines, query) : []) {
    if (!take(index, 36)) break;
    take(index - 1, 0);
    take(index + 1, 0);
  }
  for (let index = Math.max(0, fromLine - 1); index < lines.length && take(index, 0);) index++;
  if (chosen.size === 0)
    return `${(lines[fromLine - 1] ?? '').slice(0, Math.max(0, room))}\n[${count(lines.length, 'line')} in all]`;

  const shown: string[] = [];
  let next = 0;
  for (const index of [...[...chosen].sort((a, b) => a - b), lines.length]) {
    if (index > next) shown.push(`[lines ${next + 1}-${index} left out]`);
    if (index < lines.length) shown.push(lines[index] ?? '');
    next = index + 1;
  }
  return shown.join('\n');
}
