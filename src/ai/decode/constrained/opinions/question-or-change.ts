/** Whether a message wants to know something, or to have something changed. */
import type { Turn } from '../../../turn';
import { objectOf } from '../../structured';
import { create } from '../actions/create';
import { edit } from '../actions/edit';
import { sort } from '../actions/move';
import { newNamesIn } from '../actions/new-names';
import { has, sentencesOf, surelyChanges, type Job } from '../agenda';
import { classify, type Question } from '../classify';
import { Dialogue, type Example } from '../dialogue';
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

const [QUESTION, REQUEST] = ['question', 'request'];
const kindOf = (text: string): string =>
  `"${text}"\nIs that a question about facts, or a polite request to do something?`;
const ASKING = Object.entries({
  'Can you take Lena off the guest list?': REQUEST,
  'Who has not sent me their reply? What are their addresses?': QUESTION,
  'Could you tidy the dates in the lease summary?': REQUEST,
  'Can you tell me when the rent is due?': QUESTION,
  'Which bills do I still need to file?': QUESTION,
  'Would you mind moving the gas bills to House?': REQUEST,
}).map(([text, kind]): Example => [kindOf(text), { is_a: kind }]);

/** Where a plan puts the whole message as questions, it takes two opinions to make that a change. */
export async function wantsChange(turn: Turn, plan: Plan): Promise<boolean> {
  if ((await classify(turn, plan, WANTS)) !== CHANGE) return false;
  if (!sentencesOf(plan).every((sentence) => sentence.endsWith('?'))) return true;
  const schema = objectOf({ is_a: { enum: [QUESTION, REQUEST] } });
  return (await Dialogue.apart(turn, plan, ASKING).ask(kindOf(plan.about), schema))?.is_a === REQUEST;
}

export const hasQuestionMark = ({ current }: Turn, { about }: Plan): boolean => /[?？؟]/.test(about + current.question);

/** News, such as who has paid, is planned as something to answer. The reply then repeats it, as if it had been noted. */
export async function withNewsNoted(turn: Turn, plan: Plan): Promise<Plan> {
  const mayBeNews = plan.do.every((name) => name === ANSWER) && !!plan.files?.length && !hasQuestionMark(turn, plan);
  if (!mayBeNews || !(await wantsChange(turn, plan))) return plan;
  return { ...plan, changes_something: true, do: [edit.name] };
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
