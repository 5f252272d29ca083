import { structuredPatch } from 'diff';
import type { PreviewStep } from '../../src/shared/changes';
import { clip } from '../../src/shared/text';
import { decodeText } from '../system/text';
import type { Bounds } from '../folders/bounds';
import type { Step } from './step';

const MAX_LINES = 2000;
const MAX_LINE_CHARS = 5000;
const DIFF_MS = 300;
const MOST = 0.5;

const textOf = (bytes: Buffer | undefined): string => (bytes ? decodeText(bytes).replace(/\r\n?/g, '\n') : '');
const linesOf = (text: string): string[] => (text === '' ? [] : text.replace(/\n$/, '').split('\n'));

function diffOf(before: string, after: string): string[] {
  const patch = structuredPatch('', '', before, after, '', '', { context: 3, timeout: DIFF_MS });
  // Texts that take this long to compare have little in common.
  if (!patch) return [...linesOf(before).map((line) => `-${line}`), ...linesOf(after).map((line) => `+${line}`)];
  return patch.hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
    `@@ -${oldStart},${oldLines} +${newStart},${newLines} @@`,
    ...lines.filter((line) => !line.startsWith('\\')),
  ]);
}

/** The share of a text's words that another no longer has. */
function lostShare(before: string, after: string): number {
  const kept = new Map<string, number>();
  for (const word of after.match(/\S+/g) ?? []) kept.set(word, (kept.get(word) ?? 0) + 1);
  const all = before.match(/\S+/g) ?? [];
  const lost = all.filter((word) => (kept.set(word, (kept.get(word) ?? 0) - 1).get(word) ?? 0) < 0);
  return lost.length / Math.max(1, all.length);
}

export function previewOf(step: Step, bounds: Bounds): PreviewStep {
  const path = bounds.short(step.path);
  if (step.kind === 'move') return { kind: 'move', path, to: bounds.short(step.to) };
  if (step.kind !== 'write') return { ...step, path };
  const [before, after] = step.texts ?? [textOf(step.before), textOf(step.after)];
  const diff = diffOf(before, after);
  const lost = step.tooLarge ? 1 : step.isEdit ? 1 - after.length / (before.length || 1) : lostShare(before, after);
  return {
    kind: step.isEdit ? 'edit' : step.before ? 'overwrite' : 'create',
    path,
    diff: diff.slice(0, MAX_LINES).map((line) => clip(line, MAX_LINE_CHARS)),
    hiddenLines: Math.max(0, diff.length - MAX_LINES),
    ...((before !== '' || step.tooLarge) && lost > MOST && { drops: Math.round(lost * 100) }),
  };
}
