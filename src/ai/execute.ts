/** Runs one step's calls, and keeps each one's row up to date. */
import { abortable } from '../shared/async';
import type { Preview } from '../shared/changes';
import type { Approval, Label, ToolPart, ToolStatus } from '../shared/chat';
import { msgOf } from '../shared/errors';
import { excerpt } from '../shared/excerpt';
import { msgIn, withCodes } from '../shared/i18n';
import type { CallOutcome, CallRequest, Tool } from '../shared/tools';
import { resultOf, type Ran } from './call-result';
import { isMadeUp } from './checks/addresses';
import type { CheckedCall } from './tools/check-call';
import { isJob, jobLabel, runJob } from './jobs/run';
import { knowledgeLabel, runKnowledge } from './knowledge/run';
import { KNOWLEDGE_TOOLS } from './tools/knowledge-tools';
import { READ_MORE, runBuiltIn, SEARCH_TOOLS } from './tools/built-in';
import { changesAnything, labelOf } from './tools/label';
import { withResults } from './tools/references';
import type { Turn } from './turn';

function ownLabel(tool: Tool, values: ToolPart['arguments']): Label | undefined {
  if (isJob(tool)) return jobLabel(tool, values);
  return KNOWLEDGE_TOOLS.includes(tool) ? knowledgeLabel(tool, values) : undefined;
}

function partOf(turn: Turn, call: CheckedCall, step: number): ToolPart {
  const name = call.fault === undefined ? call.tool.name : call.name;
  const server = call.tool && turn.serverOf(call.tool);
  return {
    type: 'tool',
    id: `call_${crypto.randomUUID().slice(0, 8)}`,
    step,
    server: call.tool?.server ?? '',
    name,
    arguments: call.arguments,
    changes: call.tool !== undefined && changesAnything(call.tool, call.arguments, server),
    ...withCodes({
      label: (call.tool && ownLabel(call.tool, call.arguments)) ?? labelOf(name, call.arguments, server),
    }),
    ...(call.tool?.app && { app: call.tool.app }),
    ...(call.decision && { decision: call.decision }),
    status: call.fault === undefined ? { state: 'running' } : { state: 'invalid', ...withCodes({ fault: call.fault }) },
  };
}

const cautionOf = (caution: Preview['caution']): Preview => ({ steps: [], skipped: [], undoable: true, caution });

interface Row {
  show(status: ToolStatus): void;
  ask(preview?: Preview): Promise<Approval>;
}

/** Shows the call's state in its row, and puts it to the user. */
function rowOf(turn: Turn, part: ToolPart): Row {
  const { signal } = turn.input;
  const show = (status: ToolStatus): void => void (signal.aborted || turn.emit({ ...part, status }));
  return {
    show,
    ask(preview) {
      const status: ToolStatus = { state: 'awaiting-approval', ...(preview && { preview }) };
      show(status);
      return abortable(turn.ports.approve({ ...part, status }), signal);
    },
  };
}

/** Undefined for a call that needs a server. */
async function runInEngine(turn: Turn, part: ToolPart, tool: Tool, maxChars: number): Promise<ToolStatus | undefined> {
  const values = part.arguments;
  if (KNOWLEDGE_TOOLS.includes(tool))
    return runKnowledge(turn, tool, values, maxChars, async () => {
      const answer = await rowOf(turn, part).ask(cautionOf('memory'));
      return answer.choice === 'deny' ? { state: 'denied', reason: answer.reason } : undefined;
    });
  const { workspace } = turn;
  const attached = workspace?.roleOf(tool)?.startsWith('read')
    ? workspace.attached.get(String(values.path))
    : undefined;
  if (!attached && tool !== SEARCH_TOOLS && tool !== READ_MORE) return undefined;
  const query = attached && String(values.query ?? turn.current.question);
  const result = excerpt(attached?.text ?? (await runBuiltIn(turn, tool, values)), maxChars, { query });
  return { state: 'done', result, whole: true, durationMs: 0 };
}

/** Sends the call, and again with each approval that it needs. */
async function runOnServer(turn: Turn, part: ToolPart, tool: Tool, maxChars: number): Promise<Ran> {
  const { signal, chatId, turnId, isRoutine } = turn.input;
  const { show, ask } = rowOf(turn, part);
  const values =
    turn.workspace?.roleOf(tool) === 'write-document'
      ? withResults(turn, part.arguments)
      : ((await turn.workspace?.located(tool, part.arguments)) ?? part.arguments);
  const isUnknown = !!turn.profileOf(tool)?.fetches && isMadeUp(turn, String(values.url));
  const mustAsk = isUnknown || (isRoutine && part.changes);
  const submit = (approval?: CallRequest['approval']): Promise<CallOutcome> => {
    signal.throwIfAborted();
    const request = {
      server: tool.server,
      tool: tool.name,
      arguments: values,
      chatId,
      turnId,
      approval,
      ...(mustAsk && { mustAsk }),
    };
    return turn.ports.tools.call(request, { signal, onProgress: (progress) => show({ state: 'running', progress }) });
  };

  let outcome = await submit();
  if (outcome.status !== 'needs-approval' && tool.policy !== 'allow') show({ state: 'running' });
  while (outcome.status === 'needs-approval') {
    const answer = await ask(isUnknown ? cautionOf('address') : outcome.preview);
    if (answer.choice === 'deny') return { status: { state: 'denied', reason: answer.reason } };
    show({ state: 'running' });
    outcome = await submit({ token: outcome.token, always: answer.choice === 'always', skip: answer.skip });
  }
  if (outcome.status === 'finished') return resultOf(turn, part, tool, outcome, maxChars);
  return { status: { state: 'invalid', ...withCodes({ fault: msgIn(outcome, 'message') }) } };
}

async function run(turn: Turn, part: ToolPart, tool: Tool, maxChars: number): Promise<Ran> {
  if (tool.policy === 'allow') rowOf(turn, part).show({ state: 'running' });
  const status = await runInEngine(turn, part, tool, maxChars);
  return status ? { status } : runOnServer(turn, part, tool, maxChars);
}

/** Neighbouring read-only calls run side by side. Any other call waits for those before it. */
export async function execute(turn: Turn, calls: CheckedCall[], step: number, resultChars = Infinity): Promise<void> {
  const maxChars = Math.min(resultChars, turn.resultChars(calls.length));
  const runOne = async (call: CheckedCall): Promise<void> => {
    const part = partOf(turn, call, step);
    if (call.fault !== undefined) return turn.emit(part);
    let next: CheckedCall[] = [];
    const asJob = async (): Promise<Ran> => {
      const job = await runJob(turn, part, maxChars);
      next = job.next;
      return job.ran;
    };
    const ran = await (isJob(call.tool) ? asJob() : run(turn, part, call.tool, maxChars)).catch(
      (error: unknown): Ran => ({
        status: { state: 'failed', ...withCodes({ result: msgOf(error) }), whole: true, durationMs: 0 },
      }),
    );
    // A call that finished as the user pressed Stop did take effect, and is recorded so.
    turn.emit({
      ...part,
      ...ran,
      ...(turn.input.signal.aborted && ran.status.state === 'failed' && { status: { state: 'stopped' } }),
    });
    for (const change of next) await runOne(change);
  };
  let running: Promise<void>[] = [];
  for (const call of calls) {
    const sideBySide =
      call.fault !== undefined || (call.tool.effect === 'reads' && call.tool.policy === 'allow' && !isJob(call.tool));
    if (!sideBySide) await Promise.all(running);
    turn.input.signal.throwIfAborted();
    running.push(runOne(call));
    if (sideBySide) continue;
    await Promise.all(running);
    running = [];
  }
  await Promise.all(running);
  turn.input.signal.throwIfAborted();
  if (turn.calls.some((call) => call.step === step && call.changes)) await turn.workspace?.refresh();
}
