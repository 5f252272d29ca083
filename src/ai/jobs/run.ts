/** Runs a job as a call, and keeps its row up to date. */
import { afterLastCall, textIn, type Label, type ToolPart } from '../../shared/chat';
import { badInput } from '../../shared/errors';
import { excerpt } from '../../shared/excerpt';
import { english, joinMsgs, msg, withCodes } from '../../shared/i18n';
import { plainProduct } from '../../shared/products';
import type { Tool } from '../../shared/tools';
import type { Ran } from '../call-result';
import type { CheckedCall } from '../tools/check-call';
import { onlyPassagesOf } from '../context/attachments';
import { relabelled } from '../tools/label';
import type { Turn } from '../turn';
import { forEachFile, type EachFile } from './each-file';
import { Job } from './job';
import { FOR_EACH_FILE, JOB_TOOLS } from '../tools/job-tools';
import { readWhole, type WholeDocument } from './whole-document';

export const isJob = ({ server, name }: Pick<Tool, 'server' | 'name'>): boolean =>
  JOB_TOOLS.some((tool) => tool.server === server && tool.name === name);

export function jobLabel({ name }: Tool, { path }: ToolPart['arguments']): Label {
  return name === FOR_EACH_FILE.name
    ? [msg('labels.goingThroughFiles'), msg('labels.wentThroughFiles')]
    : [msg('labels.readingAllOf', { path: String(path) }), msg('labels.readAllOf', { path: String(path) })];
}

/** The first paragraph of the result is what it covered, a remark on each line. */
export async function runJob(turn: Turn, part: ToolPart, maxChars: number): Promise<{ ran: Ran; next: CheckedCall[] }> {
  const { workspace } = turn;
  if (!workspace && part.name === FOR_EACH_FILE.name) throw badInput(msg('jobs.noFiles'));
  const started = performance.now();
  const job = new Job(turn, ({ progress, ...state }) => {
    // The part is shared with whoever ends the row, so that what was done outlasts a failure.
    Object.assign(part, state);
    if (!turn.input.signal.aborted) turn.emit({ ...part, status: { state: 'running', progress } });
  });
  const {
    label,
    remarks,
    product,
    sources,
    next = [],
  } = await (workspace && part.name === FOR_EACH_FILE.name
    ? forEachFile(job, workspace, part.arguments as unknown as EachFile)
    : readWhole(job, part.arguments as unknown as WholeDocument));
  const outdated = turn.warnings.map(english).indexOf(english(onlyPassagesOf(String(part.arguments.path))));
  if (outdated >= 0) turn.warnings.splice(outdated, 1);
  const calls = next.flatMap(({ role, values }): CheckedCall[] => {
    const tool = workspace?.tool(role);
    if (!tool) remarks.push(msg('jobs.nothingCanSaved'));
    return tool ? [{ tool, arguments: values, decision: part.decision }] : [];
  });
  const head = [
    ...remarks,
    ...(product.table?.totals ?? []).flatMap((total, at) =>
      at > 0 && total ? msg('jobs.sumOf', { column: product.table?.columns[at], total }) : [],
    ),
  ];
  const result = `${head.map(english).join('\n')}\n\n${excerpt(plainProduct(product), maxChars, { query: turn.current.question })}`;
  const status = {
    state: 'done',
    result,
    ...withCodes({ summary: joinMsgs(head) }),
    whole: true,
    durationMs: Math.round(performance.now() - started),
    ...(sources && { sources }),
  } as const;
  return { ran: { status, ...relabelled(part, label), product, work: undefined }, next: calls };
}

/** The job in which a turn that is now taken up again had ended. It goes on as it was asked for, with no new plan. */
export function unfinishedJob({ calls, current }: Turn): CheckedCall | undefined {
  const last = calls.at(-1);
  const tool = JOB_TOOLS.find(({ server, name }) => server === last?.server && name === last.name);
  const isOpen = last?.work && last.status.state !== 'done' && !textIn(afterLastCall(current.parts));
  return tool && isOpen ? { tool, arguments: last.arguments, decision: last.decision } : undefined;
}
