/** Whether a message wants to know something, or to have something changed. */
import { clip, QUESTION_MARK } from '../../../shared/text';
import { QUOTED_MESSAGE_CHARS, type Turn } from '../../turn';
import { create } from '../actions/create';
import { edit } from '../actions/edit';
import { sort } from '../actions/move';
import { newNamesIn } from '../actions/create-names';
import { has, surelyChanges, type Job } from '../agenda';
import { classify, isCalled, type Question, type WordQuestion } from '../classify';
import { ANSWER, READ, type Plan } from '../plan';

const [TOLD, CHANGE] = ['information', 'change'];
const WANTS: Question<string> = {
  key: 'which_is',
  text: 'What does the user want? Is that only information, or a change to their files now?',
  examples: {
    'the dates in the lease summary are a mess, could you tidy them?': ['the dates tidied', CHANGE],
    'should i add pia to the party or is she on there': ['to know if pia is on the list', TOLD],
    'puedes quitar a Lena de la lista?': ['Lena taken off the list', CHANGE],
    'got to write to the roofer, his address pls': ["to know the roofer's address", TOLD],
    'do the landlord a note about the leak': ['a note written', CHANGE],
    'tot up what i paid for tyres': ['to know the total for tyres', TOLD],
    'pia said yes to the party last night': ['pia marked as coming', CHANGE],
    'might chuck the old cv at some point. whats in it': ['to know what the old cv says', TOLD],
    'move the gas bills to House and tell me how many there were': ['the gas bills moved', CHANGE],
    'if the rent went up by 50, what would the year cost': ['to know what the year would cost', TOLD],
  },
};

const [QUESTION, INSTRUCTION] = ['Question', 'Instruction'];
const ASKING: WordQuestion = {
  promptFor: (message) => `Message: ${message}\nIs this a question or an instruction?`,
  examples: {
    'the dates in the lease summary are a mess, could you tidy them?': INSTRUCTION,
    'should i add pia to the party or is she on there': QUESTION,
    'puedes quitar a Lena de la lista?': INSTRUCTION,
    'got to write to the roofer, his address pls': QUESTION,
    'do the landlord a note about the leak': INSTRUCTION,
    'tot up what i paid for tyres': QUESTION,
    'pia said yes to the party last night': INSTRUCTION,
    'my sister is staying over on friday. which key does she need, and where do i keep it': QUESTION,
    'move the gas bills to House and tell me how many there were': INSTRUCTION,
    'who has let me down for the party? give me their addresses': QUESTION,
    'der Wecker klingelt ab jetzt um halb 8': INSTRUCTION,
    'if the rent went up by 50, what would the year cost': QUESTION,
  },
};

/** It takes two opinions. The first tells a real question from a polite request, and the second "tell me" from "add". */
export async function wantsChange(turn: Turn, plan: Plan): Promise<boolean> {
  // A follow-up says little by itself.
  const message = turn.exchanges.length > 1 ? plan.about : clip(turn.current.question, QUOTED_MESSAGE_CHARS);
  if (await isCalled(turn, message, ASKING, QUESTION)) return false;
  return (await classify(turn, plan, WANTS)) === CHANGE;
}

export const hasQuestionMark = ({ current }: Turn, { about }: Plan): boolean =>
  QUESTION_MARK.test(about + current.question);

/**
 * News, such as who has paid, is planned as something to answer. The reply then repeats it, as if it had been noted. So
 * is an answer to a letter, although the message names the file for it.
 */
export async function withNewsNoted(turn: Turn, plan: Plan): Promise<Plan> {
  const namesNew = !!turn.workspace && newNamesIn(turn.workspace, turn.current.question).length > 0;
  const isAboutFiles = namesNew || !!plan.files?.length;
  const mayBeNews = plan.do.every((name) => name === ANSWER) && isAboutFiles && !hasQuestionMark(turn, plan);
  if (!mayBeNews || !(await wantsChange(turn, plan))) return plan;
  return { ...plan, changes_something: true, do: [namesNew ? create.name : edit.name] };
}

/** Most harm comes from taking a question for a change. So where a plan may be either, the model thinks again. */
export async function onlyAsks(turn: Turn, plan: Plan, agenda: Job[]): Promise<boolean> {
  const { workspace, current } = turn;
  const alsoTells = plan.do.includes(ANSWER) || (plan.do.includes(READ) && has(agenda, edit));
  const isUnnamed = has(agenda, create) && !!workspace && newNamesIn(workspace, current.question).length === 0;
  const isDoubtful =
    !plan.changes_something ||
    alsoTells ||
    isUnnamed ||
    // Grouping moves a whole folder, and its form has no way to decline.
    has(agenda, sort) ||
    hasQuestionMark(turn, plan);
  return isDoubtful && agenda.some(({ by }) => surelyChanges(by)) && !(await wantsChange(turn, plan));
}
