/** The last step of a turn under constraint: a report of the changes, or the model's own words. */
import { WrenchyError } from '../../../shared/errors';
import type { Turn } from '../../turn';
import { mayBeTable } from '../../workspace/tables';
import { streamReply, type Build } from '../request';
import { askStructured, objectOf, TEXT } from '../structured';
import type { Problem } from './actions/action';
import { calculate } from './actions/calculate';
import type { Dialogue } from './dialogue';
import { BRIEFLY, findEvidence, restsOnFiles } from './evidence';
import { ANSWER, ASK, READ, type Plan } from './plan';
import { reportOf } from './report';
import { workOut } from './working';

const REPLY_TOKENS = 1000;
const IF_THERE =
  'Answer it briefly if the files above hold it, or from what you know if it is general knowledge. If neither, say that you could not find it.';

function taskFor(turn: Turn, plan: Plan | undefined, found?: boolean): string {
  if (plan?.do.includes(ASK))
    return 'If it is clear by now, answer it. If not, ask the user what they mean, and name the choices.';
  if (turn.working !== undefined) return 'Now give only the answer to every part of it, in a sentence or two.';
  if (found !== undefined) return found ? BRIEFLY : IF_THERE;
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
export const needsWorking = ({ files: planned = [], do: steps }: Plan, [best = '']: string[]): boolean =>
  new Set(planned).size > 1 || steps.includes(calculate.name) || [...planned, best].some(mayBeTable);

interface Ending {
  plan?: Plan;
  /** Those that were read, the likeliest first. */
  files: string[];
  /** Why a job could not be carried out. */
  problem?: Problem;
  /** Shows the model more of the folder. False if there is no more. */
  lookFurther(): Promise<boolean>;
}

export async function answer(turn: Turn, dialogue: Dialogue, ending: Ending): Promise<void> {
  const { plan, files, problem, lookFurther } = ending;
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
    if (!plan || !needsWorking(plan, files))
      found = hasFigures || turn.hasRetried('second look') ? hasFigures : await findEvidence(turn, dialogue);
    else {
      if (!isDone) dialogue = await workOut(turn, plan, files);
      found = true;
    }
    if (found === false && plan?.files?.length) await lookFurther();
  }
  const language = plan?.language.trim() || "the language of the user's message";
  dialogue.tell(`${dialogue.request}\n${taskFor(turn, plan, found)} Write plain text in ${language}, not JSON.`);
  await speak(turn, dialogue);
}
