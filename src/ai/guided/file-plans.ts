import { isToolPart } from '../../shared/chat';
import type { FileWork } from './file-work';
import { callOf, failureOf, run, type Flow } from './flow';
import { needsPlan, planRequestOf } from './plan-request';

export const NO_PLAN =
  'No file was changed. For many files, say for example "Move all PDFs into Invoices" or "Sort my files by type".';

/** Whether the last exchange may have picked out some files. An answer from one document or from another server didn't. */
function mayPointBack({ turn, loader, recent }: FileWork): boolean {
  const calls = turn.exchanges.at(-2)?.parts.filter(isToolPart);
  if (!calls) return false;
  return (
    calls.length === 0 ||
    recent.length > 1 ||
    calls.some(({ server, decision }) => server === loader.tool?.server && !decision?.loaded)
  );
}

/** Makes one plan of a plain order to move, sort or delete files. Resolves with nothing for any other request. */
export async function* runPlan(work: FileWork): Flow<string | undefined> {
  const { turn, view, loader } = work;
  const plan = planRequestOf(turn.current.question, view, mayPointBack(work));
  if (!plan && needsPlan(turn.current.question, view)) return NO_PLAN;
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
