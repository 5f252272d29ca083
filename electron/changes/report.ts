/** What a change came to, as a tool's result. */
import { dirname } from 'node:path';
import type { Skipped } from '../../src/shared/changes';
import { english, joinMsgs, msg, msgIn, type Msg } from '../../src/shared/i18n';
import { errorResult, ownResult, textResult } from '../../src/shared/own-results';
import { codeBlock } from '../../src/shared/text';
import type { ToolResult } from '../../src/shared/tools';
import type { Change } from './change';
import type { Made } from './make';
import { previewOf } from './preview';
import type { Step } from './step';

const MAX_LISTED = 100;

/** In the shape of the filesystem server's own results. */

export function diffText({ bounds }: Change, step: Step): string {
  const shown = previewOf(step, bounds);
  const diff = 'diff' in shown ? shown.diff.join('\n') : '';
  return `${codeBlock(`--- ${shown.path}\n+++ ${shown.path}\n${diff}`, 'diff')}\n`;
}

export function summaryOf({ bounds }: Change, steps: Step[]): Msg | undefined {
  const [first] = steps;
  if (first?.kind === 'write' && first.remark) return msg('labels.wrote', { path: bounds.short(first.path) });
  if (first?.kind !== 'move' && first?.kind !== 'delete') return undefined;
  const one = steps.length === 1;
  if (first.kind === 'delete')
    return one
      ? msg('labels.deleted', { name: bounds.short(first.path) })
      : msg('labels.deletedFilesCount', { count: steps.length });
  if (one) return msg('labels.movedTo', { source: bounds.short(first.path), destination: bounds.short(first.to) });
  if (steps.every((step) => 'to' in step && dirname(step.to) === dirname(step.path)))
    return msg('labels.renamedFiles', { count: steps.length });
  const folders = new Set(steps.map((step) => dirname('to' in step ? step.to : '')));
  return folders.size === 1
    ? msg('labels.movedFilesInto', { count: steps.length, folder: bounds.short(dirname(first.to)) })
    : msg('labels.movedIntoFolders', { count: steps.length, folders: folders.size });
}

function listed(lines: Msg[]): Msg[] {
  return lines.length > MAX_LISTED
    ? [...lines.slice(0, MAX_LISTED), msg('changes.andMore', { more: lines.length - MAX_LISTED })]
    : lines;
}

/** The first paragraph says it all, for the user. The second lists the files. */
export function resultOf(change: Change, { steps, failures }: Made): ToolResult {
  const { plan, bounds } = change;
  const [first] = steps;
  const whyOf = (skipped: Skipped): Msg => msgIn(skipped, 'why');
  const summary = msg('labels.sentence', { label: summaryOf(change, steps) });
  if (!first) return errorResult(joinMsgs(listed(failures.map(whyOf)), '\n') || msg('changes.userLeftOutEvery'));
  if (first.kind === 'mkdir') return textResult(`Successfully created directory ${first.path}`);
  if (first.kind === 'write' && first.remark) return ownResult(joinMsgs([summary, first.remark]));
  if (first.kind === 'write')
    return textResult(first.isEdit ? diffText(change, first) : `Successfully wrote to ${first.path}`);
  const unticked = plan.steps.length - steps.length - failures.length;
  const problems = [...failures, ...plan.skipped].map(whyOf);
  const head = [
    summary,
    ...(unticked > 0 ? [msg('changes.filesStayedChosenApproval', { count: unticked })] : []),
    ...(problems.length > 0
      ? [msg('changes.filesStayed', { count: problems.length, causes: joinMsgs(problems.slice(0, 5)) })]
      : []),
  ];
  const lines = steps.map((step) => bounds.short(step.path) + ('to' in step ? ` → ${bounds.short(step.to)}` : ''));
  return ownResult(joinMsgs(head), steps.length > 1 ? `\n\n${listed(lines).map(english).join('\n')}` : '');
}
