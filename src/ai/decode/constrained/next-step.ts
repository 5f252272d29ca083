/** After another server's tool has run. Its result decides what comes next, so the steps are chosen one at a time. */
import { objectOf } from '../structured';
import type { Job } from './agenda';
import type { Dialogue } from './dialogue';
import { ANSWER } from './plan';

const MAX_THOUGHT_CHARS = 200;
const PROMPT = `Say in a short sentence what of it is still to do, given the last result. If that failed, another tool may find or prepare what it needs. Then name the one tool for the next step, or "${ANSWER}" if nothing is left. Reply as {"still_to_do": "…", "tool": "…"}.`;

/** Undefined when all is done. */
export async function nextStep(dialogue: Dialogue, menu: Map<string, Job['by']>): Promise<Job | undefined> {
  const values = await dialogue.ask(
    `${dialogue.request}\n${PROMPT}`,
    objectOf({
      still_to_do: { type: 'string', maxLength: MAX_THOUGHT_CHARS },
      tool: { enum: [ANSWER, ...menu.keys()] },
    }),
  );
  const by = menu.get(String(values?.tool));
  return by && { by, wishes: [String(values?.still_to_do)], steps: 1 };
}
