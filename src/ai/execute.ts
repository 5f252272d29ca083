/** Runs one step's calls, and keeps each one's row up to date. */
import { abortable } from '../shared/async';
import type { Preview } from '../shared/changes';
import type { Approval, ToolPart, ToolStatus } from '../shared/chat';
import { messageOf } from '../shared/errors';
import { excerpt } from '../shared/excerpt';
import { isObject, parseJson } from '../shared/json';
import type { Chart } from '../shared/products';
import type { CallOutcome, CallRequest, Excerpt, Source, Tool } from '../shared/tools';
import { isMadeUp } from './checks/addresses';
import type { CheckedCall } from './checks/call';
import { nearestPaths } from './checks/paths';
import { isJob, jobLabel, runJob } from './jobs/run';
import { knowledgeLabel, runKnowledge } from './knowledge/run';
import { KNOWLEDGE_TOOLS } from './knowledge/tools';
import { READ_MORE, runBuiltIn, SEARCH_TOOLS } from './tools/built-in';
import { changesAnything, labelOf, relativeTo, shortenPaths } from './tools/label';
import { withResults } from './tools/references';
import type { Turn } from './turn';

function ownLabel(tool: Tool, values: ToolPart['arguments']): ToolPart['label'] | undefined {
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
    label: (call.tool && ownLabel(call.tool, call.arguments)) ?? labelOf(name, call.arguments, server),
    ...(call.tool?.app && { app: call.tool.app }),
    ...(call.decision && { decision: call.decision }),
    status: call.fault === undefined ? { state: 'running' } : { state: 'invalid', fault: call.fault },
  };
}

const MAX_SOURCES = 40;
const SOURCE_PIECE = /[^]{1,4000}$|[^]{1,3999}\n|[^]{1,4000}/gu;

function sourcesOf(turn: Turn, part: ToolPart, { sources, text, whole }: Excerpt): Source[] | undefined {
  const { path, tail } = part.arguments;
  const isFile = turn.profileOf(part)?.readsText && typeof path === 'string';
  const found = isFile
    ? [{ path, file: relativeTo(turn.serverOf(part), path), text, implied: true, ...(whole && !tail && { line: 1 }) }]
    : sources;
  return found?.flatMap(inPieces).slice(0, MAX_SOURCES);
}

/** A long source becomes several, so that a fact near its end can be cited too. */
function inPieces({ text = '', line, ...place }: Source): Source[] {
  const pieces = text.match(SOURCE_PIECE) ?? [];
  const linesBefore = (at: number): number => pieces.slice(0, at).join('').split('\n').length - 1;
  return pieces.map((piece, at) => ({ ...place, ...(line && { line: line + linesBefore(at) }), text: piece }));
}

/** Many servers give a failure as an ordinary result, with only an error in it. */
export function holdsOnlyError(text: string): boolean {
  const value = parseJson(text);
  return isObject(value) && Object.keys(value).join() === 'error' && !!value.error;
}

const cautionOf = (caution: Preview['caution']): Preview => ({ steps: [], skipped: [], undoable: true, caution });

type Ran = Pick<ToolPart, 'status'> & Partial<Pick<ToolPart, 'label' | 'product'>>;

async function run(turn: Turn, part: ToolPart, tool: Tool, maxChars: number): Promise<Ran> {
  const { signal, chatId, turnId } = turn.input;
  const { tools, approve } = turn.ports;
  const show = (status: ToolStatus): void => void (signal.aborted || turn.emit({ ...part, status }));
  const role = turn.workspace?.roleOf(tool);
  const values =
    role === 'write-document'
      ? withResults(turn, part.arguments)
      : ((await turn.workspace?.located(tool, part.arguments)) ?? part.arguments);
  const isUnknown = !!turn.profileOf(tool)?.fetches && isMadeUp(turn, String(values.url));
  const mustAsk = isUnknown || (turn.input.isRoutine && part.changes);
  const ask = async (preview?: Preview): Promise<Approval> => {
    const status: ToolStatus = { state: 'awaiting-approval', ...(preview && { preview }) };
    show(status);
    return abortable(approve({ ...part, status }), signal);
  };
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
    return tools.call(request, { signal, onProgress: (progress) => show({ state: 'running', progress }) });
  };
  if (tool.policy === 'allow') show({ state: 'running' });
  if (KNOWLEDGE_TOOLS.includes(tool)) {
    const status = await runKnowledge(turn, tool, values, maxChars, async () => {
      const answer = await ask(cautionOf('memory'));
      return answer.choice === 'deny' ? { state: 'denied', reason: answer.reason } : undefined;
    });
    return { status };
  }
  const attached = role?.startsWith('read') ? turn.workspace?.attached.get(String(part.arguments.path)) : undefined;
  if (attached || tool === SEARCH_TOOLS || tool === READ_MORE) {
    const query = attached && String(part.arguments.query ?? turn.current.question);
    const result = excerpt(attached?.text ?? (await runBuiltIn(turn, tool, part.arguments)), maxChars, { query });
    return { status: { state: 'done', result, whole: true, durationMs: 0 } };
  }
  let outcome = await submit();
  if (outcome.status !== 'needs-approval' && tool.policy !== 'allow') show({ state: 'running' });
  while (outcome.status === 'needs-approval') {
    const answer = await ask(isUnknown ? cautionOf('address') : outcome.preview);
    if (answer.choice === 'deny') return { status: { state: 'denied', reason: answer.reason } };
    show({ state: 'running' });
    outcome = await submit({ token: outcome.token, always: answer.choice === 'always', skip: answer.skip });
  }
  if (outcome.status === 'refused') return { status: { state: 'invalid', fault: outcome.message } };

  const { callId, durationMs, reused, summary } = outcome;
  const isForeign = !turn.serverOf(tool)?.profile;
  const shown = await tools.excerpt({
    callId,
    maxChars,
    query: turn.current.question,
    cited: turn.profileOf(tool)?.cites,
    structured: isForeign,
  });
  const isError = outcome.isError || (isForeign && holdsOnlyError(shown.text));
  turn.images.set(part.id, shown.images);
  const result =
    shortenPaths(shown.text, tool, isError, turn.serverOf(tool)) +
    (isError ? nearestPaths(turn, tool, part.arguments) : '');
  const sources = isError ? undefined : sourcesOf(turn, part, shown);
  const chart = role === 'chart' && !isError && ((await tools.result(callId)).structuredContent?.chart as Chart);
  return {
    ...(chart && { product: { chart } }),
    ...(summary && { label: [part.label[0], summary] }),
    status: {
      state: isError ? 'failed' : 'done',
      result,
      whole: shown.whole,
      callId,
      durationMs,
      ...(reused && { reused }),
      ...(sources && { sources }),
    },
  };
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
        status: { state: 'failed', result: messageOf(error), whole: true, durationMs: 0 },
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
