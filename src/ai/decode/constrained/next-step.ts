/** After another server's tool has run. Its result decides what comes next, so the steps are chosen one at a time. */
import { objectOf } from '../structured';
import type { Job } from './agenda';
import type { Dialogue } from './dialogue';
import { ANSWER } from './plan';

const MAX_THOUGHT_CHARS = 200;
const PROMPT = `Does anything that it asks for still have to be done? Say so in a short sentence, then name the one tool for the next step, or "${ANSWER}" if all is done. Reply as {"now": "…", "tool": "…"}.`;

/** Undefined when all is done. */
export async function nextStep(dialogue: Dialogue, menu: Map<string, Job['by']>): Promise<Job | undefined> {
  const values = await dialogue.ask(
    `${dialogue.request}\n${PROMPT}`,
    objectOf({ now: { type: 'string', maxLength: MAX_THOUGHT_CHARS }, tool: { enum: [ANSWER, ...menu.keys()] } }),
  );
  const by = menu.get(String(values?.tool));
  return by && { by, wishes: [String(values?.now)], steps: 1 };
}
