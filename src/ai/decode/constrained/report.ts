/** What was changed, in the app's words. A small model that retells a change gets it wrong. */
import type { ToolPart } from '../../../shared/chat';
import { clip, codeBlock } from '../../../shared/text';
import { escapeLine } from '../../../shared/markdown';
import { isJob } from '../../jobs/run';
import type { Turn } from '../../turn';

const MAX_SHOWN_CHARS = 1500;

const fenced = (text: string, language?: string): string => codeBlock(clip(text.trimEnd(), MAX_SHOWN_CHARS), language);

const said = (turn: Turn, sentence: string): string => escapeLine(turn.ports.translate?.(sentence) ?? sentence);

function paragraphsOf(turn: Turn, call: ToolPart): string[] {
  const say = (sentence: string): string => said(turn, sentence);
  const { status, label } = call;
  if (status.state === 'denied') return [say(`${label[0]} was denied, so I stopped there.`)];
  if (status.state === 'failed' || status.state === 'invalid')
    return [
      say(`${label[0]} did not work.`),
      say(('result' in status ? status.result : status.fault).split('\n')[0] ?? ''),
    ];
  if (status.state !== 'done') return [];
  const role = turn.workspace?.roleOf(call);
  if (role === 'write') return [say(`${label[1]}.`), fenced(String(call.arguments.content))];
  if (role === 'write-document') return [say(status.result.startsWith(label[1]) ? status.result : `${label[1]}.`)];
  if (role === 'edit-document' && status.result.startsWith(label[1])) return [say(status.result)];
  if (role === 'edit' || role === 'edit-document') {
    const changed = status.result.replace(/^[^]*?^@@/m, '').match(/^[-+].*/gm) ?? [];
    return [say(`${label[1]}.`), fenced(changed.join('\n'), 'diff')];
  }
  // A plan's result starts with its summary, and then lists its files.
  const [summary = '', files] = status.result.split('\n\n');
  return summary.startsWith(label[1]) ? [say(summary), ...(files ? [fenced(files)] : [])] : [say(`${label[1]}.`)];
}

/** What a job or a chart came to. A table or a chart is shown beside the reply, and a text is the reply. */
function productOf(turn: Turn, call: ToolPart): string[] {
  const { status, product, label } = call;
  if (status.state !== 'done') return paragraphsOf(turn, call);
  const remarks = isJob(call)
    ? (status.result.split('\n\n')[0] ?? '').split('\n')
    : [`${label[1]}.`, ...(status.result.match(/(?<=^\().*(?=\)$)/gm) ?? [])];
  return [...(product?.markdown ? [product.markdown] : []), remarks.map((remark) => said(turn, remark)).join(' ')];
}

export const madeIn = (turn: Turn): ToolPart | undefined =>
  turn.calls.findLast((call) => isJob(call) || turn.workspace?.roleOf(call) === 'chart');

/** Empty when the turn made nothing, and tried no change to the folders. A failure that was then put right is left out. */
export function reportOf(turn: Turn, problem?: string): string {
  const changes = turn.calls.filter((call) => call.changes && turn.workspace?.has(call));
  const standing = changes.filter(
    (call, at) => call.status.state === 'done' || !changes.slice(at + 1).some(({ name }) => name === call.name),
  );
  const made = madeIn(turn);
  return [
    ...(made ? productOf(turn, made) : []),
    ...standing.flatMap((call) => paragraphsOf(turn, call)),
    ...(problem ? [said(turn, problem)] : []),
  ].join('\n\n');
}

/** A sentence for each of another server's tools that failed the last time that it ran, and for a query if none worked. */
export function undoneIn({ calls, workspace }: Turn): string[] {
  const isLast = (call: ToolPart): boolean =>
    call === calls.findLast(({ server, name }) => server === call.server && name === call.name);
  const queries = calls.filter((call) => workspace?.roleOf(call) === 'query');
  const vain = queries.some(({ status }) => status.state === 'done') ? [] : queries;
  return calls
    .filter((call) => (!workspace?.has(call) || vain.includes(call)) && isLast(call))
    .flatMap(({ status, label }) => (status.state === 'failed' ? `${label[0]} did not work.` : []));
}
