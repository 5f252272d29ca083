import { isToolPart, type DoneReason, type ToolPart } from '../shared/chat';
import { hasCode } from '../shared/errors';
import { canonical } from '../shared/json';
import type { ToolMode } from '../shared/models';
import type { CheckedCall } from './calls/check';
import { DirectPlanner } from './direct/planner';
import { execute } from './execute';
import { GuidedPlanner } from './guided/planner';
import { modeFor } from './mode';
import type { Planner } from './planner';
import { batched } from './tools/batch';
import type { Turn } from './turn';

const MAX_SAME_RUNS = 3;

export function modeOf(turn: Turn): ToolMode | 'none' {
  return turn.toolbox.tools.length === 0 ? 'none' : modeFor(turn.input.model, turn.info, turn.input.settings);
}

export function plannerFor(turn: Turn, mode: ToolMode | 'none'): Planner {
  return mode === 'guided' ? new GuidedPlanner(turn) : new DirectPlanner(turn, mode);
}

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
function withoutExcessRepeats(turn: Turn, calls: CheckedCall[]): CheckedCall[] {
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

/** Asks the model, runs its calls and feeds the results back, until it answers or has to. */
export async function runLoop(turn: Turn): Promise<DoneReason> {
  const { maxSteps, toolMode } = turn.input.settings;
  // Steps are numbered on from a turn that is being continued.
  const earlierSteps = turn.calls.at(-1)?.step ?? 0;
  let mode = modeOf(turn);
  let planner = plannerFor(turn, mode);
  let mayRescue = toolMode === 'auto' && (mode === 'native' || mode === 'prompt');

  const next = async (last: boolean): Promise<CheckedCall[]> => {
    try {
      return await planner.step(last);
    } catch (error) {
      if (hasCode(error, 'tools-unsupported') && mode === 'native') {
        turn.trace({ kind: 'note', text: 'The endpoint refused native tools for this model. Using prompt mode.' });
        planner = plannerFor(turn, (mode = 'prompt'));
        return next(last);
      }
      if (!mayRescue || !hasCode(error, 'empty-reply', 'call-unparsed')) throw error;
      mayRescue = false;
      turn.trace({ kind: 'note', text: `${error.message} Trying this step once in guided mode.` });
      return plannerFor(turn, 'guided').step(last);
    }
  };

  for (let step = 1; step <= maxSteps; step++) {
    turn.emit({ type: 'step', step, maxSteps, mode });
    const calls = await next(false);
    if (calls.length === 0) return 'answered';
    await execute(turn, batched(turn, withoutExcessRepeats(turn, calls)), earlierSteps + step, planner.resultChars);
    if ([...sameRuns(turn).values()].some((runs) => runs >= MAX_SAME_RUNS)) {
      await next(true);
      return 'repeating';
    }
  }
  await next(true);
  return 'step-limit';
}
