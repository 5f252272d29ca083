/** Changes to whole lines, which a small model gets right where it garbles a rewrite. */
import { isTable } from '../../../../shared/file-types';
import { filledLines } from '../../../../shared/text';

export type LineChange =
  | { kind: 'change'; line: number; text: string }
  | { kind: 'delete'; line: number }
  /** `below` is -1 for the top. */
  | { kind: 'add'; below: number; text: string }
  | { kind: 'move'; line: number; above: number };

const indentOf = (line = ''): string => /^[ \t]*/.exec(line)?.[0] ?? '';
const indented = (text: string, like: string | undefined): string[] =>
  text.split('\n').map((line, at) => (at === 0 || indentOf(line) === '' ? indentOf(like) + line.trimStart() : line));

/** Line numbers are those of the text as it was, whatever the order of the changes. */
export function applyChanges(text: string, changes: LineChange[]): string {
  const lines = text.split('\n');
  const slots = lines.map((line) => ({ above: [] as string[], own: [line], below: [] as string[] }));
  for (const change of changes) {
    if (change.kind === 'change') slots[change.line]!.own = indented(change.text, lines[change.line]);
    if (change.kind === 'delete') slots[change.line]!.own = [];
    if (change.kind !== 'add') continue;
    const into = change.below < 0 ? slots[0]!.above : slots[change.below]!.below;
    const added = indented(change.text, lines[change.below]);
    if (!into.join('\n').endsWith(added.join('\n')) || into.length === 0) into.push(...added);
  }
  for (const change of changes)
    if (change.kind === 'move' && change.line !== change.above)
      slots[change.above]!.above.push(...slots[change.line]!.own.splice(0));
  return slots.flatMap(({ above, own, below }) => [...above, ...own, ...below]).join('\n');
}

const cellsOf = (line: string, mark: string): number => line.replace(/"[^"]*"/g, '').split(mark).length;

/** What is wrong with an edit whatever was asked, in words for the model. */
export function faultIn(path: string, before: string, after: string, changes: LineChange[]): string | undefined {
  if (after === before) return `That leaves ${path} as it is.`;
  const [old, now] = [filledLines(before), filledLines(after)];
  const written = changes.flatMap((change) => ('text' in change ? filledLines(change.text) : []));
  const isRepeated = (line: string): boolean => now.indexOf(line) < now.lastIndexOf(line);
  const twice = new Set(old).size === old.length && written.find((line) => old.includes(line) && isRepeated(line));
  if (twice) return `That would give ${path} the line "${twice}" twice. To reorder, use "move" on the line that moves.`;
  const mark = isTable(path) && [',', ';', '\t'].find((one) => old[0]?.includes(one));
  const widths = new Set(mark ? old.map((line) => cellsOf(line, mark)) : []);
  const uneven = mark && written.find((line) => !widths.has(cellsOf(line, mark)));
  return uneven ? `The row "${uneven}" does not have a value for each of the columns ${old[0]}.` : undefined;
}

/** The smallest run of whole lines that occurs only once and holds every difference, and what it becomes. */
export function editBetween(before: string, after: string): { oldText: string; newText: string } {
  const [old, now] = [before.split(/(?<=\n)/), after.split(/(?<=\n)/)];
  const shorter = Math.min(old.length, now.length);
  let [head, tail] = [0, 0];
  while (head < shorter && old[head] === now[head]) head++;
  while (head + tail < shorter && old.at(-1 - tail) === now.at(-1 - tail)) tail++;
  const run = (lines: string[]): string => lines.slice(head, lines.length - tail).join('');
  while (
    (head > 0 || tail > 0) &&
    (run(old).trim() === '' || before.indexOf(run(old)) !== before.lastIndexOf(run(old)))
  )
    [head, tail] = [Math.max(0, head - 1), Math.max(0, tail - 1)];
  return { oldText: run(old), newText: run(now) };
}
