import type { ToolPart } from '../../shared/chat';
import { canonical, type JsonObject } from '../../shared/json';
import type { Tool } from '../../shared/tools';
import type { CheckedCall } from '../calls/check';
import type { Turn } from '../turn';

/** Guided work, which yields each step's calls and goes on once they have run. */
export type Flow<Result = void> = AsyncGenerator<CheckedCall[], Result>;

export type Weights = Map<string, number>;

export function weightOf(weights: Weights, verbs: string[]): number {
  return verbs.reduce((sum, verb) => sum + (weights.get(verb) ?? 0), 0);
}

export function isQuestion(request: string): boolean {
  return /[?？؟](\s|$)|¿/.test(request.replace(/"[^"]*"|“[^”]*”/g, ''));
}

/** Whether a request asks for a change, given the weight of all changing actions. A question needs far more. */
export function asksForChange(request: string, changeWeight: number, otherWeight: number): boolean {
  const [least, lead] = isQuestion(request) ? [0.75, 4] : [0.45, 1.5];
  return changeWeight >= least && changeWeight > otherWeight * lead;
}

export function callOf(turn: Turn, tool: Tool, values: unknown, decision: JsonObject): CheckedCall {
  return { ...turn.check({ dialect: 'guided', call: { name: turn.names.of(tool), arguments: values } }), decision };
}

export function earlierRun(turn: Turn, call: CheckedCall): ToolPart | undefined {
  const same = (part: ToolPart): boolean =>
    part.server === call.tool?.server &&
    part.name === call.tool.name &&
    canonical(part.arguments) === canonical(call.arguments);
  return turn.calls.findLast(same);
}

/** Runs the calls as one step, and gives what came of each. */
export async function* run(turn: Turn, calls: CheckedCall[]): Flow<(ToolPart | undefined)[]> {
  if (calls.length > 0) yield calls;
  return calls.map((call) => earlierRun(turn, call));
}

/** Why a call did nothing, for the user. */
export function failureOf(part: ToolPart | undefined): string | undefined {
  if (!part) return 'The call did not run.';
  const { status, label } = part;
  if (status.state === 'done') return undefined;
  if (status.state === 'denied') return `${label[0]} was denied, so I stopped there.`;
  return `${label[0]} did not work. ${'result' in status ? status.result : 'fault' in status ? status.fault : ''}`;
}
