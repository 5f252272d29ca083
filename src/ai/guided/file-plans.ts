import type { FileWork } from './file-work';
import { callOf, failureOf, run, type Flow } from './flow';
import { planRequestOf } from './plan-request';

/** Makes one plan of a plain order to move, sort or delete files. Resolves with nothing for any other request. */
export async function* runPlan({ turn, view, loader }: FileWork): Flow<string | undefined> {
  const plan = planRequestOf(turn.current.question, view, turn.exchanges.length > 1);
  const tool =
    plan &&
    turn.toolbox.tools.find(
      (other) => other.server === loader.tool?.server && turn.profileOf(other)?.change === plan.change,
    );
  if (!plan || !tool) return undefined;
  const [part] = yield* run(turn, [
    callOf(turn, tool, plan.values, { do: plan.change === 'delete' ? 'delete' : 'move' }),
  ]);
  return part?.status.state === 'done' ? part.status.result.split('\n')[0] : failureOf(part);
}
