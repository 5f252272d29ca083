/** Room to think, for a question that no single line answers. Code supplies the totals and checks the sums. */
import { sumsIn } from '../../checks/sums';
import type { Turn } from '../../turn';
import { rollCall } from '../../workspace/roll-call';
import { tablesAmong } from '../../workspace/tables';
import { Dialogue } from './dialogue';
import type { Plan } from './plan';

const MAX_TABLES = 2;
const MAX_TOKENS = 360;
const PROMPT = "Let's work it out step by step, briefly, in English.";

/** `files` are those that were read, the likeliest first. The answer goes on from the dialogue that this gives. */
export async function workOut(turn: Turn, plan: Plan, files: string[]): Promise<Dialogue> {
  const queried = turn.calls.flatMap((call) =>
    turn.workspace?.roleOf(call) === 'query' && call.status.state === 'done' ? call.arguments.paths : [],
  );
  // With the rows in view as well, a small model adds them up again, and wrongly.
  const dialogue = Dialogue.informed(turn, plan, [], (call) => !queried.includes(call.arguments.path));
  const texts = new Map(
    turn.calls.flatMap((call) =>
      turn.workspace?.roleOf(call) === 'read-text' && call.status.state === 'done'
        ? [[String(call.arguments.path), call.status.result] as const]
        : [],
    ),
  );
  const tables = (await tablesAmong(turn, files)).slice(0, MAX_TABLES);
  for (const { path, rows, totals } of tables.toReversed()) {
    const lines = [...totals, ...rollCall(path, texts)];
    const text = `Computed from all ${rows} rows of ${path}:\n${lines.join('\n')}`;
    if (lines.length === 0) continue;
    dialogue.tell(text);
    // It is stored with the turn as well, since the answer's figures are held against what was given.
    turn.aside({ role: 'user', text, guided: true, sources: [] });
  }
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
