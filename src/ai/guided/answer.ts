/** The last step of a turn under constraint: a report of the changes, or the model's own words. */
import type { ToolPart } from '../../shared/chat';
import { WrenchyError } from '../../shared/errors';
import { english, joinMsgs, msg } from '../../shared/i18n';
import { words } from '../../shared/text';
import { QUOTED_MESSAGE_CHARS, type Turn } from '../turn';
import { mayBeTable } from '../workspace/tables';
import { streamReply, type Build } from '../requests/send';
import { askStructured, objectOf, TEXT } from '../requests/structured';
import type { Problem } from './actions/action';
import { calculate } from './actions/calculate';
import { tellComputed } from './computed-facts';
import { Dialogue, type Example } from '../requests/dialogue';
import { BRIEFLY, findEvidence, LOOKING_UP, restsOnFiles } from './evidence';
import { ANSWER, ASK, READ, type Plan } from './plan';
import { madeIn, reportOf, undoneIn } from './report';
import { workOut } from './reasoning';

const REPLY_TOKENS = 1000;
const IF_THERE =
  'Answer it briefly if the files above hold it, or from what you know if it is general knowledge. If neither, say that you could not find it.';
const TELL =
  'Now reply to the user in a sentence or two, with what the results above show or what you did. If something failed, say so.';

function taskFor(turn: Turn, plan: Plan | undefined, found?: boolean): string {
  if (plan?.do.includes(ASK))
    return 'If it is clear by now, answer it. If not, ask the user what they mean, and name the choices.';
  if (turn.working !== undefined) return 'Now give only the answer to every part of it, in a sentence or two.';
  if (found !== undefined) return found ? BRIEFLY : IF_THERE;
  if (turn.calls.length === 0) return 'Answer it.';
  if (turn.calls.some((call) => call.changes && !turn.workspace?.has(call))) return TELL;
  return "Answer every part of it in a sentence or two, from the results above. If they don't hold the answer, say so.";
}

/** By the time that it answers, a small model has forgotten the top of its prompt. */
function reminderOf({ input }: Turn): string {
  const instructions = input.project?.instructions.trim() ?? '';
  return instructions && instructions.length <= QUOTED_MESSAGE_CHARS
    ? `\nFollow the user's standing instructions: ${instructions}`
    : '';
}

/** Whether the answer has the message in it, and no word besides. Its last word may have been cut off. */
function isEcho({ answer, current }: Turn): boolean {
  const [given, asked] = [words(answer), words(current.question)];
  const isCopied = (word: string): boolean => asked.some((one) => one.startsWith(word));
  return asked.length > 0 && asked.every((word) => given.includes(word)) && given.every(isCopied);
}

/** Stands in for a draft that was withdrawn. */
export const LOOKING_FURTHER = 'I have to look further.';

/** True if the reply was cut off. */
async function speak(turn: Turn, dialogue: Dialogue): Promise<boolean> {
  const maxTokens = Math.floor(turn.info.contextLength / 4);
  const build: Build = () => ({ ...dialogue.frame(), maxTokens, ...turn.sampling });
  const reply = await streamReply(turn, build, { withholdFrom: /\{\s*"(about|do)"/ });
  if (reply.hasText) return reply.cutOff;
  // It went on writing plans. Under a schema it has to use words.
  const { value } = await askStructured(turn, build, objectOf({ reply: TEXT }), REPLY_TOKENS);
  if (typeof value?.reply !== 'string' || !value.reply.trim())
    throw new WrenchyError('empty-reply', msg('engine.gaveNoAnswer', { name: turn.input.model.name }));
  turn.emit({ type: 'text', text: value.reply });
  return false;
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

/**
 * Where an answer from the files is given, and whether they hold it. While the conversation is in the cache, it goes on
 * there. After that, a clean page is both shorter and better.
 */
async function groundwork(
  turn: Turn,
  conversation: Dialogue,
  plan: Plan,
  ending: Ending,
): Promise<[page: Dialogue, found: boolean, quote?: string]> {
  const { files, lookFurther } = ending;
  const page = (examples?: Example[], only?: (call: ToolPart) => boolean): Dialogue =>
    turn.wentApart ? Dialogue.informed(turn, plan, examples, only) : conversation;
  const isQuery = (call: ToolPart): boolean => turn.workspace?.roleOf(call) === 'query';
  const hasFigures = turn.calls.some((call) => isQuery(call) && call.status.state === 'done');
  // A query has done the work, unless a figure from a file that is no table is needed too.
  const needed = files.filter((path, at) => at === 0 || plan.files?.includes(path));
  if (hasFigures && !turn.lacksQuery && (turn.isTooWeak || needed.every(mayBeTable))) return [page([], isQuery), true];
  // Such a model is led astray by its own working and quotes, and gives up whenever it is told that it may.
  if (turn.isTooWeak && !plan.do.includes(calculate.name)) {
    const direct = page();
    await tellComputed(turn, direct, files.slice(0, 1));
    return [direct, !turn.hasRetried('second look')];
  }
  if (needsWorking(plan, files)) return [await workOut(turn, plan, files), true];
  if (turn.hasRetried('second look')) return [page(), false];
  const quoting = page(LOOKING_UP);
  const quote = await findEvidence(turn, quoting);
  if (quote !== undefined) return [quoting, true, quote];
  return [plan.files?.length && (await lookFurther()) ? page() : quoting, false];
}

/** A plan that reads or answers, and whose one change came to nothing, may have been for a question all along. */
function isOnlyAsked({ calls }: Turn, { plan, problem }: Ending): boolean {
  const tells = !!plan?.do.some((step) => step === READ || step === ANSWER);
  return tells && !!problem?.isIdle && !calls.some(({ changes }) => changes);
}

export async function answer(turn: Turn, conversation: Dialogue, ending: Ending): Promise<void> {
  const { plan } = ending;
  const problem = isOnlyAsked(turn, ending) ? undefined : ending.problem;
  if (ending.problem && !problem) {
    turn.warnings.push(ending.problem.problem);
    turn.meantToChange = false;
    turn.spendRetry('changed');
  }
  const report = reportOf(turn, problem?.problem);
  const isQuestion = !!plan?.do.includes(ANSWER);
  const isAll = !isQuestion && turn.calls.every((call) => turn.workspace?.has(call));
  if (report && (problem || isAll || madeIn(turn))) return turn.report(report);
  // Some models plan to read for any question. Only a file that needed no weighing may be wanted for its own sake.
  const isOpenEnded = plan?.do.includes(ASK) || (plan?.do.includes(READ) && !turn.wentApart);
  const isFromFiles = plan && restsOnFiles(turn) && !turn.meantToChange && !isOpenEnded;
  const [dialogue, found, quote] = isFromFiles ? await groundwork(turn, conversation, plan, ending) : [conversation];
  const undone = undoneIn(turn);
  // It promises to try again, or reports success.
  if (undone.length > 0) dialogue.tell(`${english(joinMsgs(undone))} Nothing more will be tried.`);
  turn.warnings.push(...undone);
  // After the files, it would answer from them alone.
  const facts = turn.current.asides.flatMap(({ recalled, sources = [] }) =>
    recalled ? sources.map(({ text }) => text) : [],
  );
  if (facts.length > 0 && turn.calls.length > 0)
    dialogue.tell(`You also know this from the user:\n${facts.join('\n')}`);
  const language = plan?.language.trim() || "the language of the user's message";
  // Writing in one language from files in another, a small model loses its place.
  const place = quote && language !== 'English' ? `The files say: ${quote}\n` : '';
  dialogue.tell(
    `${dialogue.request}\n${place}${taskFor(turn, plan, found)} Write plain text in ${language}, not JSON.${reminderOf(turn)}`,
  );
  let cutOff = await speak(turn, dialogue);
  if (isFromFiles && isEcho(turn)) {
    // Told to write in a language that it hardly knows, it copies the last text that it saw in that one.
    turn.emit({ type: 'rethink' });
    dialogue.tell(`Do not repeat the message. Give the answer in one sentence, in ${language}.`);
    cutOff = await speak(turn, dialogue);
  }
  if (turn.answer.trim() === LOOKING_FURTHER) {
    // The smallest models copy what seems to be their own last reply.
    turn.emit({ type: 'rethink' });
    turn.report(reportOf(turn, msg('engine.notInFiles')));
  }
  if (cutOff) turn.warnings.push(msg('engine.replyCutOff'));
}
