/** What was changed, in the app's words. A small model that retells a change gets it wrong. */
import { failureOf, type ToolPart } from '../../shared/chat';
import { msg, msgIn, translate, type Msg } from '../../shared/i18n';
import { clip, codeBlock } from '../../shared/text';
import { escapeLine } from '../../shared/markdown';
import { isJob } from '../jobs/run';
import type { Turn } from '../turn';

const MAX_SHOWN_CHARS = 1500;

const fenced = (text: string, language?: string): string => codeBlock(clip(text.trimEnd(), MAX_SHOWN_CHARS), language);

const say = (message: Msg): string => escapeLine(translate(message));
const didNotWork = (call: ToolPart): Msg => msg('labels.didNotWork', { label: msgIn(call, 'label')[0] });

/** The tool's own summary or, without one, the row's label. */
function summaryOf(call: ToolPart): string {
  const own = 'result' in call.status && msgIn(call.status, 'summary');
  return say(own || msg('labels.sentence', { label: msgIn(call, 'label')[1] }));
}

function paragraphsOf(turn: Turn, call: ToolPart): string[] {
  const { status } = call;
  const failure = failureOf(call);
  if (status.state === 'denied') return [say(msg('labels.deniedSoStopped', { label: msgIn(call, 'label')[0] }))];
  if (failure !== undefined) return [say(didNotWork(call)), say(translate(failure).split('\n')[0] ?? '')];
  if (status.state !== 'done') return [];
  const role = turn.workspace?.roleOf(call);
  if (role === 'write') return [summaryOf(call), fenced(String(call.arguments.content))];
  if (status.summary) {
    // A plan's result lists its files after its summary.
    const [, files] = status.result.split('\n\n');
    return [summaryOf(call), ...(files ? [fenced(files)] : [])];
  }
  if (role !== 'edit' && role !== 'edit-document') return [summaryOf(call)];
  const changed = status.result.replace(/^[^]*?^@@/m, '').match(/^[-+].*/gm) ?? [];
  return [summaryOf(call), fenced(changed.join('\n'), 'diff')];
}

/** What a job or a chart came to. A table or a chart is shown beside the reply, and a text is the reply. */
function productOf(turn: Turn, call: ToolPart): string[] {
  const { status, product } = call;
  if (status.state !== 'done') return paragraphsOf(turn, call);
  const notes = isJob(call) ? [] : (status.result.match(/(?<=^\().*(?=\)$)/gm) ?? []);
  return [...(product?.markdown ? [product.markdown] : []), [summaryOf(call), ...notes.map(say)].join(' ')];
}

export const madeIn = (turn: Turn): ToolPart | undefined =>
  turn.calls.findLast((call) => isJob(call) || turn.workspace?.roleOf(call) === 'chart');

/** Empty when the turn made nothing, and tried no change to the folders. A failure that was then put right is left out. */
export function reportOf(turn: Turn, problem?: Msg): string {
  const changes = turn.calls.filter((call) => call.changes && turn.workspace?.has(call));
  const standing = changes.filter(
    (call, at) => call.status.state === 'done' || !changes.slice(at + 1).some(({ name }) => name === call.name),
  );
  const made = madeIn(turn);
  return [
    ...(made ? productOf(turn, made) : []),
    ...standing.flatMap((call) => paragraphsOf(turn, call)),
    ...(problem ? [say(problem)] : []),
  ].join('\n\n');
}

/** A sentence for each of another server's tools that failed the last time that it ran, and for a query if none worked. */
export function undoneIn({ calls, workspace }: Turn): Msg[] {
  const isLast = (call: ToolPart): boolean =>
    call === calls.findLast(({ server, name }) => server === call.server && name === call.name);
  const queries = calls.filter((call) => workspace?.roleOf(call) === 'query');
  const vain = queries.some(({ status }) => status.state === 'done') ? [] : queries;
  return calls
    .filter((call) => (!workspace?.has(call) || vain.includes(call)) && isLast(call))
    .flatMap((call) => (call.status.state === 'failed' ? didNotWork(call) : []));
}
