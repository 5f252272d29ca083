/** Before it looks an answer up, the model quotes its place. Otherwise it takes any figure that is near. */
import { unsupportedFacts } from '../checks/facts';
import type { Turn } from '../turn';
import { objectOf } from '../requests/structured';
import type { Dialogue, Example } from '../requests/dialogue';

const MAX_QUOTE_CHARS = 300;
const PICK = 'Quote the words above that come closest. Then say whether they really hold what is asked.';
export const BRIEFLY = 'Now answer the user, briefly, and every part of what was asked.';
const FILES = `[Read car.txt]\nTyres changed on 2 May\n\n[Read savings.txt]\nAccount 4471\nBalance: 5,200\n\n[Read House/roof.txt]\nOffer from Ott & Sons\nNew tiles: 6,000\nWork starts on 9 June`;

export const LOOKING_UP: Example[] = [
  [
    `${FILES}\n\nThe user's message: whats my cars number plate\n${PICK}`,
    { quote: 'Tyres changed on 2 May', they_hold_it: false },
  ],
  [
    `The user's message: when do the builders turn up, and whos doing it\n${PICK}`,
    { quote: 'Offer from Ott & Sons … Work starts on 9 June', they_hold_it: true },
  ],
  [BRIEFLY, 'Ott & Sons are doing the roof, and they start on 9 June.'],
];

/** Whether all that the turn has done is to read files, and perhaps to calculate with them. */
export function restsOnFiles({ calls, current, workspace, fetcher }: Turn): boolean {
  const onlyReads = calls.every(
    (call) => call.server === fetcher?.server || /^(read|read-text|search|query)$/.test(workspace?.roleOf(call) ?? ''),
  );
  const hasPassages = current.asides.some(({ sources, leads }) => sources && !leads);
  return onlyReads && (calls.length > 0 || hasPassages) && current.attachments.length === 0;
}

function textRead({ calls, current }: Turn): string {
  return [
    ...calls.map(({ status }) => (status.state === 'done' ? status.result : '')),
    ...current.asides.flatMap(({ sources = [] }) => sources.map(({ text = '' }) => text)),
  ].join('\n');
}

/**
 * Undefined when the model finds no such place, or makes one up. The quote is free text: held to the lines that exist, a
 * model that starts one in its own words is led into another.
 */
export async function findEvidence(turn: Turn, dialogue: Dialogue): Promise<string | undefined> {
  const hint = dialogue.hasRehearsed(LOOKING_UP) ? '' : ' Reply as {"quote": "…", "they_hold_it": true or false}.';
  dialogue.tell(`${dialogue.request}\n${PICK}${hint}`);
  const values = await dialogue.fill(
    objectOf({ quote: { type: 'string', maxLength: MAX_QUOTE_CHARS }, they_hold_it: { type: 'boolean' } }),
  );
  if (!values) return '';
  const quote = String(values.quote);
  const isMadeUp = unsupportedFacts(quote, textRead(turn), turn.current.question).some((fact) => /\d/.test(fact));
  if (!values.they_hold_it || isMadeUp) return undefined;
  turn.emit({ type: 'thinking', text: `${quote}\n` });
  turn.isAboutFiles = true;
  return quote;
}
