/** The last step of a turn under constraint: a report of the changes, or the model's own words. */
import { WrenchyError } from '../../../shared/errors';
import type { Turn } from '../../turn';
import { streamReply, type Build } from '../request';
import { askStructured, objectOf, TEXT } from '../structured';
import type { Problem } from './actions/action';
import { calculate, mayBeTable } from './actions/explore';
import type { Dialogue } from './dialogue';
import { BRIEFLY, findEvidence, restsOnFiles } from './evidence';
import { ANSWER, ASK, READ, type Plan } from './plan';
import { reportOf } from './report';

const REPLY_TOKENS = 1000;
const NOT_THERE =
  "The files don't hold it. If it is general knowledge, answer from what you know. If not, say that you could not find it.";

function taskFor(turn: Turn, plan: Plan | undefined, found?: boolean): string {
  if (plan?.do.includes(ASK))
    return 'If it is clear by now, answer it. If not, ask the user what they mean, and name the choices.';
  if (found !== undefined) return found ? BRIEFLY : NOT_THERE;
  if (turn.calls.length === 0) return 'Answer it.';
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

/** Whether the answer has to be worked out, and is not just to be looked up. */
export const needsWorking = (plan?: Plan): boolean =>
  new Set(plan?.files).size > 1 || !!plan?.do.includes(calculate.name);

interface Ending {
  plan?: Plan;
  /** Why a job could not be carried out. */
  problem?: Problem;
  /** Shows the model more of the folder. False if there is no more. */
  lookFurther(): Promise<boolean>;
}

export async function answer(turn: Turn, dialogue: Dialogue, { plan, problem, lookFurther }: Ending): Promise<void> {
  const report = reportOf(turn, problem?.problem);
  const isQuestion = !!plan?.do.includes(ANSWER);
  const isAll = !isQuestion && turn.calls.every((call) => turn.workspace?.has(call));
  if (report && (problem || isAll)) return turn.report(report);
  let found: boolean | undefined;
  const hasFigures = turn.calls.some(
    (call) => turn.workspace?.roleOf(call) === 'query' && call.status.state === 'done',
  );
  if (restsOnFiles(turn) && !turn.meantToChange && !plan?.do.some((name) => name === ASK || name === READ)) {
    // A query has done the work, unless a figure from a file that is no table is needed too.
    const isDone = hasFigures && !plan?.files?.some((path) => !mayBeTable(path));
    found = isDone ? undefined : (await findEvidence(turn, dialogue, needsWorking(plan))) || hasFigures;
    if (found === false && plan?.files?.length && (await lookFurther()))
      found = await findEvidence(turn, dialogue, false);
  }
  const language = plan?.language.trim() || "the language of the user's message";
  dialogue.tell(`${dialogue.request}\n${taskFor(turn, plan, found)} Write plain text in ${language}, not JSON.`);
  await speak(turn, dialogue);
}
