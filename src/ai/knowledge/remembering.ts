/** Saving facts. Only what the user wrote is saved without asking. */
import { noticeOf } from '../../shared/chat';
import { msg } from '../../shared/i18n';
import { MAX_MEMORY_CHARS } from '../../shared/knowledge';
import { QUESTION_MARK, stems, words } from '../../shared/text';
import { Dialogue, type Example } from '../requests/dialogue';
import { listOf, objectOf } from '../requests/structured';
import type { Turn } from '../turn';
import { mayRemember } from '../tools/knowledge-tools';

/** A longer message is mostly text that was pasted. */
const MAX_MESSAGE_CHARS = 800;
const MAX_FACTS = 3;
/** The share of a fact's words that has to be in the message. */
const OWN_WORDS = 0.75;

const [KEEPING, NOTHING, WORK] = ['remembering', 'nothing', 'other work'] as const;
const TASK = `What does it ask for: ${KEEPING}, ${NOTHING}, or ${WORK}? Which lasting facts does it tell about the user's life? Copy them as whole sentences, in the message's language.`;
const EXAMPLES = (
  [
    ['no olvides que el fontanero se llama Ott', KEEPING, ['El fontanero se llama Ott.']],
    ['move the gas bills into Bills and call them after their month', WORK, []],
    ['btw we never order on fridays', NOTHING, ['We never order on fridays.']],
    ['thanks, that was quick. im knackered today', NOTHING, []],
    ['Ich bin Vegetarierin. Schreib mir einen Plan für morgen', WORK, ['Ich bin Vegetarierin.']],
    ['write to the landlord that the tap leaks, leak.txt', WORK, []],
    [
      'for future reference: my customer number with the roofer is 4471',
      KEEPING,
      ['My customer number with the roofer is 4471.'],
    ],
  ] as const
).map(([message, asks, facts], at): Example => [
  `The user's message: ${message}${at === 0 ? `\n${TASK}` : ''}`,
  { asks_for: asks, facts: [...facts] },
]);

export async function save(turn: Turn, text: string): Promise<void> {
  const memory = await turn.ports.knowledge!.remember({ text, projectId: turn.input.project?.id });
  turn.emit({ ...noticeOf(msg('common.remembered', { fact: memory.text })), memoryId: memory.id });
}

/** Whether a fact could have been put into the model's mouth by a file, a page, a server or a skill. */
export function mayBePlanted(turn: Turn, fact: string): boolean {
  const said = turn.exchanges.map(({ question }) => ` ${words(question).join(' ')} `);
  return !said.some((message) => message.includes(` ${words(fact).join(' ')} `));
}

/**
 * For a model that calls no tools of its own accord. It sees nothing but the message, so no other text can steer it.
 * Gives what the message asks for, if anything was saved.
 */
export async function noteFacts(turn: Turn): Promise<typeof KEEPING | typeof NOTHING | typeof WORK | undefined> {
  const { question } = turn.current;
  const isOneQuestion =
    QUESTION_MARK.test(question.trimEnd().slice(-1)) && !/[.!。\n]/.test(question.trimEnd().replace(/\.(?=\S)/g, ''));
  if (!mayRemember(turn) || isOneQuestion || question.length > MAX_MESSAGE_CHARS || !turn.mayRetry('note facts'))
    return undefined;
  const dialogue = Dialogue.blank(turn, EXAMPLES);
  const values = await dialogue.ask(
    `${dialogue.request}\n${TASK}`,
    objectOf({
      asks_for: { enum: [KEEPING, NOTHING, WORK] },
      facts: listOf({ type: 'string', maxLength: MAX_MEMORY_CHARS }, MAX_FACTS),
    }),
  );
  const said = new Set(stems(question));
  const facts = [...new Set((values?.facts ?? []) as string[])].filter((fact) => {
    const [all, foreign] = [stems(fact), stems(fact).filter((stem) => !said.has(stem))];
    return all.length > 2 && foreign.length <= all.length * (1 - OWN_WORDS) && !foreign.some((stem) => /\d/.test(stem));
  });
  for (const fact of facts) await save(turn, fact);
  return facts.length > 0 ? (values?.asks_for as typeof WORK) : undefined;
}

/** Whether nothing is left to do once the facts are saved. */
export async function wasOnlyTold(turn: Turn, plansChange: boolean): Promise<boolean> {
  const asked = await noteFacts(turn);
  return !QUESTION_MARK.test(turn.current.question) && (asked === KEEPING || (asked === NOTHING && !plansChange));
}
