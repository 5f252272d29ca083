/** The last step of a turn under constraint: a report of the changes, or the model's own words. */
import { WrenchyError } from '../../../shared/errors';
import type { Turn } from '../../turn';
import { streamReply, type Build } from '../request';
import { askStructured, listOf, objectOf, TEXT } from '../structured';
import type { Problem } from './actions/action';
import type { Dialogue } from './dialogue';
import { ANSWER, ASK, type Plan } from './plan';
import { reportOf } from './report';

const REPLY_TOKENS = 1000;
const WORK_OUT = `Do not answer yet. Note each fact from above that is needed, then compare or calculate, as {"facts": ["…"], "working": "…"}.`;
const WORKING = objectOf({
  facts: listOf({ type: 'string', maxLength: 120 }, 5),
  working: { type: 'string', maxLength: 300 },
});

/** Asked in free words to think first, a small model just answers twice. */
async function workOut(turn: Turn, dialogue: Dialogue): Promise<void> {
  dialogue.tell(`${dialogue.request}\n${WORK_OUT}`);
  const values = await dialogue.fill(WORKING);
  if (values) turn.emit({ type: 'thinking', text: `${Object.values(values).flat().join('\n')}\n` });
}

function taskFor(turn: Turn, plan: Plan | undefined): string {
  if (plan?.do.includes(ASK))
    return 'If it is clear by now, answer it. If not, ask the user what they mean, and name the choices.';
  if (turn.calls.length === 0 && !turn.current.asides.some(({ sources, leads }) => sources && !leads))
    return 'Answer it.';
  return "Answer every part of it in a sentence or two, from the results above. If they don't hold the answer, say so.";
}

async function speak(turn: Turn, dialogue: Dialogue): Promise<void> {
  const maxTokens = Math.floor(turn.info.contextLength / 4);
  const build: Build = () => ({ ...dialogue.frame(), maxTokens, ...turn.sampling });
  const reply = await streamReply(turn, build, { withholdFrom: /\{\s*"(about|do)"/ });
  if (reply.cutOff) turn.warnings.push('The reply was cut off at the length limit.');
  if (reply.hasText) return;
  // It went on writing plans. Under a schema it has to use words.
  const { value } = await askStructured(turn, build, objectOf({ reply: TEXT }), REPLY_TOKENS);
  if (typeof value?.reply !== 'string' || !value.reply.trim())
    throw new WrenchyError('empty-reply', `${turn.input.model.name} gave no answer. Retry, or pick another model.`);
  turn.emit({ type: 'text', text: value.reply });
}

/** `problem`: why a job could not be carried out. */
export async function answer(turn: Turn, dialogue: Dialogue, plan: Plan | undefined, problem?: Problem): Promise<void> {
  const report = reportOf(turn, problem?.problem);
  const isQuestion = !!plan?.do.includes(ANSWER);
  const isAll = !isQuestion && turn.calls.every((call) => turn.workspace?.has(call));
  if (report && (problem || isAll)) return turn.report(report);
  const hasQueried = turn.calls.some((call) => turn.workspace?.roleOf(call) === 'query');
  const combinesFiles = new Set(plan?.files).size > 1 && !turn.meantToChange && !hasQueried;
  if (combinesFiles) await workOut(turn, dialogue);
  const language = plan?.language.trim() || "the language of the user's message";
  dialogue.tell(`${dialogue.request}\n${taskFor(turn, plan)} Write plain text in ${language}, not JSON.`);
  await speak(turn, dialogue);
}
