/** What a change came to, as a tool's result. */
import { dirname } from 'node:path';
import { codeBlock, count } from '../../src/shared/text';
import type { ToolResult } from '../../src/shared/tools';
import type { Change } from './change';
import type { Made } from './make';
import { previewOf } from './preview';
import type { Step } from './step';

const MAX_LISTED = 100;

/** In the shape of the filesystem server's own results. */
export function textResult(text: string, isError = false): ToolResult {
  return { content: [{ type: 'text', text }], ...(!isError && { structuredContent: { content: text } }), isError };
}

export function diffText({ bounds }: Change, step: Step): string {
  const shown = previewOf(step, bounds);
  const diff = 'diff' in shown ? shown.diff.join('\n') : '';
  return `${codeBlock(`--- ${shown.path}\n+++ ${shown.path}\n${diff}`, 'diff')}\n`;
}

export function summaryOf({ bounds }: Change, steps: Step[]): string | undefined {
  const [first] = steps;
  if (first?.kind === 'write' && first.remark) return `Wrote ${bounds.short(first.path)}`;
  if (first?.kind !== 'move' && first?.kind !== 'delete') return undefined;
  const one = steps.length === 1;
  if (first.kind === 'delete') return `Deleted ${one ? bounds.short(first.path) : count(steps.length, 'file')}`;
  if (one) return `Moved ${bounds.short(first.path)} to ${bounds.short(first.to)}`;
  if (steps.every((step) => 'to' in step && dirname(step.to) === dirname(step.path)))
    return `Renamed ${count(steps.length, 'file')}`;
  const folders = new Set(steps.map((step) => dirname('to' in step ? step.to : '')));
  const into = folders.size === 1 ? bounds.short(dirname(first.to)) : count(folders.size, 'folder');
  return `Moved ${count(steps.length, 'file')} into ${into}`;
}

function listed(lines: string[]): string[] {
  return lines.length > MAX_LISTED ? [...lines.slice(0, MAX_LISTED), `and ${lines.length - MAX_LISTED} more`] : lines;
}

/** The first paragraph says it all, for the user. The second lists the files. */
export function resultOf(change: Change, { steps, failures }: Made): ToolResult {
  const { plan, bounds } = change;
  const [first] = steps;
  if (!first)
    return textResult(listed(failures.map(({ why }) => why)).join('\n') || 'The user left out every step.', true);
  if (first.kind === 'mkdir') return textResult(`Successfully created directory ${first.path}`);
  if (first.kind === 'write' && first.remark) return textResult(`${summaryOf(change, steps)}. ${first.remark}`);
  if (first.kind === 'write')
    return textResult(first.isEdit ? diffText(change, first) : `Successfully wrote to ${first.path}`);
  const unticked = plan.steps.length - steps.length - failures.length;
  const problems = [...failures, ...plan.skipped].map(({ why }) => why);
  const head = [
    `${summaryOf(change, steps)}.`,
    ...(unticked > 0 ? [`${count(unticked, 'file')} stayed, as chosen in the approval.`] : []),
    ...(problems.length > 0 ? [`${count(problems.length, 'file')} stayed: ${problems.slice(0, 5).join(' ')}`] : []),
  ];
  const lines = steps.map((step) => bounds.short(step.path) + ('to' in step ? ` → ${bounds.short(step.to)}` : ''));
  return textResult([head.join(' '), ...(steps.length > 1 ? [listed(lines).join('\n')] : [])].join('\n\n'));
}
