/** How a turn with other servers' tools goes, shown with made-up ones. Without it, a small model's plan repeats the message and one tool. */
import type { JsonObject } from '../../../shared/json';
import { ANSWER, type Plan } from '../plan';

export const NOTHING = 'nothing';
export const WHAT_NEXT = `What of it has no tool done yet, or "${NOTHING}"? Which tool comes next, or "${ANSWER}"?`;
export const WHY_NOT = `What is the cause, and what is still to do? Name the tool that finds or prepares what is missing, the same tool to correct its arguments, or "${ANSWER}" if only the user can help.`;
export const aboutPart = (part: string): string => `Now only this part: ${part}\n${WHAT_NEXT}`;

type Exchanges = [prompt: string, reply: JsonObject][];

export function toolExamples(hasFiles: boolean): Exchanges {
  const plan = (about: string, changes: boolean, steps: string[]): Plan => ({
    about,
    changes_something: changes,
    do: steps,
    ...(hasFiles && { files: [] }),
    language: 'English',
  });
  const after = (result: string, message: string, question = WHAT_NEXT): string =>
    `${result}\n\nThe user's message: ${message}\n${question}`;
  const rain = 'is it going to rain on friday? got to think about what to wear';
  const book = 'renew my atlas and switch the hall lamp off';
  const [renew, lamp] = ['Renew my loan of the atlas.', 'Switch off the hall lamp.'];
  const done = { still_to_do: NOTHING, tool: ANSWER };
  const chat: Exchanges = [['thanks! who wrote emma btw', plan('Who wrote Emma?', false, [ANSWER])]];
  return [
    [rain, plan('Will it rain on Friday?', false, ['get_forecast'])],
    [after('[Ran get_forecast]\nShowers', rain), done],
    [book, plan(`${renew} ${lamp}`, true, ['renew_loan', 'set_lamp'])],
    [
      after('[Running renew_loan]\nError: no loan "atlas"', book, WHY_NOT),
      { cause: 'It needs the number of the loan, not a title.', still_to_do: 'Find the number.', tool: 'list_loans' },
    ],
    [after('[Ran list_loans]\n771: Atlas', book, aboutPart(renew)), { still_to_do: 'Renew 771.', tool: 'renew_loan' }],
    [after('[Ran renew_loan]\nRenewed', book, aboutPart(lamp)), { still_to_do: lamp, tool: 'set_lamp' }],
    [after('[Ran set_lamp]\nOff', book), done],
    ...(hasFiles ? [] : chat),
  ];
}
