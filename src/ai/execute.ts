/** Runs one step's calls, and keeps each one's row up to date. */
import { abortable } from '../shared/async';
import type { ToolPart, ToolStatus } from '../shared/chat';
import { messageOf } from '../shared/errors';
import { excerpt } from '../shared/excerpt';
import type { CallOutcome, CallRequest, Tool } from '../shared/tools';
import type { CheckedCall } from './calls/check';
import { READ_MORE, runBuiltIn, SEARCH_TOOLS } from './tools/built-in';
import { changesAnything, labelOf, shortenPaths } from './tools/label';
import type { Turn } from './turn';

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
    label: labelOf(name, call.arguments, server),
    ...(call.decision && { decision: call.decision }),
    status: call.fault === undefined ? { state: 'running' } : { state: 'invalid', fault: call.fault },
  };
}

async function run(turn: Turn, part: ToolPart, tool: Tool, maxChars: number): Promise<ToolStatus> {
  const { signal, chatId } = turn.input;
  const { tools, approve } = turn.ports;
  const show = (status: ToolStatus): void => void (signal.aborted || turn.emit({ ...part, status }));
  const submit = (approval?: CallRequest['approval']): Promise<CallOutcome> => {
    signal.throwIfAborted();
    const request = { server: tool.server, tool: tool.name, arguments: part.arguments, chatId, approval };
    return tools.call(request, { signal, onProgress: (progress) => show({ state: 'running', progress }) });
  };
  if (tool.policy === 'allow') show({ state: 'running' });
  if (tool === SEARCH_TOOLS || tool === READ_MORE) {
    return {
      state: 'done',
      result: excerpt(await runBuiltIn(turn, tool, part.arguments), maxChars),
      whole: true,
      durationMs: 0,
    };
  }
  let outcome = await submit();
  if (outcome.status !== 'needs-approval' && tool.policy !== 'allow') show({ state: 'running' });
  while (outcome.status === 'needs-approval') {
    show({ state: 'awaiting-approval' });
    const answer = await abortable(approve({ ...part, status: { state: 'awaiting-approval' } }), signal);
    if (answer.choice === 'deny') return { state: 'denied', reason: answer.reason };
    show({ state: 'running' });
    outcome = await submit({ token: outcome.token, always: answer.choice === 'always' });
  }
  if (outcome.status === 'refused') return { state: 'invalid', fault: outcome.message };
  const { callId, isError, durationMs, reused } = outcome;
  const { text, whole, images } = await tools.excerpt({ callId, maxChars, query: turn.current.question });
  turn.images.set(part.id, images);
  const result = shortenPaths(text, tool, isError, turn.serverOf(tool));
  return { state: isError ? 'failed' : 'done', result, whole, callId, durationMs, ...(reused && { reused }) };
}

/** Neighbouring read-only calls run side by side. Any other call waits for those before it. */
export async function execute(turn: Turn, calls: CheckedCall[], step: number, resultChars = Infinity): Promise<void> {
  const maxChars = Math.min(resultChars, turn.resultChars(calls.length));
  const runOne = async (call: CheckedCall): Promise<void> => {
    const part = partOf(turn, call, step);
    if (call.fault !== undefined) return turn.emit(part);
    const status = await run(turn, part, call.tool, maxChars).catch((error: unknown): ToolStatus => ({
      state: 'failed',
      result: messageOf(error),
      whole: true,
      durationMs: 0,
    }));
    // A call that finished as the user pressed Stop did take effect, and is recorded so.
    turn.emit({
      ...part,
      status: turn.input.signal.aborted && status.state === 'failed' ? { state: 'stopped' } : status,
    });
  };
  let running: Promise<void>[] = [];
  for (const call of calls) {
    const sideBySide = call.fault !== undefined || (call.tool.effect === 'reads' && call.tool.policy === 'allow');
    if (!sideBySide) await Promise.all(running);
    turn.input.signal.throwIfAborted();
    running.push(runOne(call));
    if (sideBySide) continue;
    await Promise.all(running);
    running = [];
  }
  await Promise.all(running);
  turn.input.signal.throwIfAborted();
}
