/** Room to think, for a question that no single line answers. Code supplies the totals and checks the sums. */
import { sumsIn } from '../checks/sums';
import type { Turn } from '../turn';
import { tellComputed, tellDifferences } from './computed-facts';
import { Dialogue } from '../requests/dialogue';
import type { Plan } from './plan';

const MAX_TOKENS = 360;
const PROMPT = "Let's work it out step by step, briefly, in English.";

/** `files` are those that were read, the likeliest first. The answer goes on from the dialogue that this gives. */
export async function workOut(turn: Turn, plan: Plan, files: string[]): Promise<Dialogue> {
  const queried = turn.calls.flatMap((call) =>
    turn.workspace?.roleOf(call) === 'query' && call.status.state === 'done' ? call.arguments.paths : [],
  );
  // With the rows in view as well, a small model adds them up again, and wrongly.
  const dialogue = Dialogue.informed(
    turn,
    plan,
    [],
    (call) => turn.lacksQuery || !queried.includes(call.arguments.path),
  );
  await tellComputed(turn, dialogue, files);
  tellDifferences(turn, dialogue, files);
  const sums = sumsIn((await dialogue.write(`${dialogue.request}\n${PROMPT}`, MAX_TOKENS)).text);
  turn.working = sums.map(({ text }) => text).join('\n');
  const corrected = sums.flatMap(({ text, wasWrong }) => (wasWrong ? text : []));
  if (corrected.length > 0) {
    const text = `A calculator gives other results, which are the right ones:\n${corrected.join('\n')}`;
    turn.emit({ type: 'thinking', text: `${text}\n` });
    dialogue.tell(text);
  }
  return dialogue;
}
