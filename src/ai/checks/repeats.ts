import { isToolPart, type ToolPart } from '../../shared/chat';
import { canonical, type JsonObject } from '../../shared/json';
import type { Tool } from '../../shared/tools';
import type { Turn } from '../turn';
import type { CheckedCall } from '../tools/check-call';

const MAX_SAME_RUNS = 3;

const identityOf = (call: Pick<ToolPart, 'server' | 'name' | 'arguments'>): string =>
  canonical([call.server, call.name, call.arguments]);

/** How many times in a row each call has given the same outcome. */
function sameRuns(turn: Turn): Map<string, number> {
  const last = new Map<string, string>();
  const runs = new Map<string, number>();
  for (const call of turn.reply.parts.filter(isToolPart)) {
    const identity = identityOf(call);
    const outcome = 'result' in call.status ? call.status.result : call.status.state;
    runs.set(identity, last.get(identity) === outcome ? (runs.get(identity) ?? 0) + 1 : 1);
    last.set(identity, outcome);
  }
  return runs;
}

/** A model that is stuck may write one call dozens of times in one reply. */
export function withoutExcessRepeats(turn: Turn, calls: CheckedCall[]): CheckedCall[] {
  const runs = sameRuns(turn);
  return calls.filter((call) => {
    const identity = identityOf({
      server: call.tool?.server ?? '',
      name: call.fault === undefined ? call.tool.name : call.name,
      arguments: call.arguments,
    });
    runs.set(identity, (runs.get(identity) ?? 0) + 1);
    return (runs.get(identity) ?? 0) <= MAX_SAME_RUNS;
  });
}

export function isRepeating(turn: Turn): boolean {
  return [...sameRuns(turn).values()].some((runs) => runs >= MAX_SAME_RUNS);
}

/** How often this call has worked in the turn. A reading counts only since the last change, which may have outdated it. */
export function timesDone({ calls }: Turn, { server, name, effect }: Tool, values: JsonObject): number {
  const wanted = identityOf({ server, name, arguments: values });
  const since = effect === 'reads' ? calls.findLastIndex(({ changes }) => changes) + 1 : 0;
  return calls.slice(since).filter((call) => call.status.state === 'done' && identityOf(call) === wanted).length;
}

/** Whether this call failed, and nothing has worked since that may have removed the cause. */
export function hasJustFailed({ calls }: Turn, { server, name }: Tool, values: JsonObject): boolean {
  const wanted = identityOf({ server, name, arguments: values });
  const since = calls.findLastIndex(({ status }) => status.state === 'done') + 1;
  return calls.slice(since).some((call) => call.status.state === 'failed' && identityOf(call) === wanted);
}
