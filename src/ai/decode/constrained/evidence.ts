/** Before it answers from files, the model picks the lines that hold the answer. It can pick only lines that exist. */
import { clip, shortLines } from '../../../shared/text';
import type { Turn } from '../../turn';
import { listOf, objectOf } from '../structured';
import type { Dialogue, Example } from './dialogue';

const MAX_OFFERED = 400;
const MAX_PICKED = 6;
const LINE_CHARS = 240;
const MAX_WORKING_CHARS = 400;

const PICK = 'Copy the few lines above that come closest. Then say whether they really hold what is asked.';
const WORK_OUT = 'Copy the few lines above that are needed for it, or none if they are not there. Then work it out.';
export const BRIEFLY = 'Now answer the user, briefly, and only what was asked.';
const FILES = `[Read car.txt]\nTyres changed on 2 May\n\n[Read savings.txt]\nAccount 4471\nBalance: 5,200\n\n[Read House/roof.txt]\nOffer from Ott & Sons\nNew tiles: 6,000\nWork starts on 9 June`;

const LOOKING_UP: Example[] = [
  [
    `${FILES}\n\nThe user's message: when do the builders turn up, and whos doing it\n${PICK}`,
    { lines: ['Work starts on 9 June', 'Offer from Ott & Sons'], they_hold_it: true },
  ],
  [BRIEFLY, 'Ott & Sons are doing the roof, and they start on 9 June.'],
  [
    `The user's message: whats my cars number plate\n${PICK}`,
    { lines: ['Tyres changed on 2 May'], they_hold_it: false },
  ],
];
const WORKING_OUT: Example[] = [
  [
    `${FILES}\n\nThe user's message: can i afford the builders\n${WORK_OUT}`,
    { lines: ['Balance: 5,200', 'New tiles: 6,000'], working: '5,200 is less than 6,000. 6,000 - 5,200 = 800.' },
  ],
  [BRIEFLY, 'Not yet. The roof costs 6,000 and you have 5,200, so you are 800 short.'],
];

export const evidenceExamples = (combines: boolean): Example[] => (combines ? WORKING_OUT : LOOKING_UP);

/** Whether all that the turn has done is to read files, and perhaps to calculate with them. */
export function restsOnFiles({ calls, current, workspace }: Turn): boolean {
  const onlyReads = calls.every((call) => /^(read|read-text|search|query)$/.test(workspace?.roleOf(call) ?? ''));
  const hasPassages = current.asides.some(({ sources, leads }) => sources && !leads);
  return onlyReads && (calls.length > 0 || hasPassages) && current.attachments.length === 0;
}

function linesRead({ calls, current }: Turn): string[] {
  const texts = [
    ...calls.toReversed().map(({ status }) => (status.state === 'done' ? status.result : '')),
    ...current.asides.flatMap(({ sources = [] }) => sources.map(({ text = '' }) => text)),
  ];
  const lines = texts.flatMap(shortLines).filter((line) => /[\p{L}\p{N}]/u.test(line));
  return [...new Set(lines.map((line) => clip(line, LINE_CHARS)))].slice(0, MAX_OFFERED);
}

/** False when the model finds no such line. `combines`: the answer may need figures from several files. */
export async function findEvidence(turn: Turn, dialogue: Dialogue, combines: boolean): Promise<boolean> {
  const lines = linesRead(turn);
  if (lines.length === 0) return false;
  const form = combines ? '{"lines": ["…"], "working": "…"}' : '{"lines": ["…"], "they_hold_it": true or false}';
  const hint = dialogue.hasRehearsed(evidenceExamples(combines)) ? '' : ` Reply as ${form}.`;
  dialogue.tell(`${dialogue.request}\n${combines ? WORK_OUT : PICK}${hint}`);
  const values = await dialogue.fill(
    objectOf({
      lines: listOf({ enum: lines }, MAX_PICKED),
      ...(combines
        ? { working: { type: 'string', maxLength: MAX_WORKING_CHARS } }
        : { they_hold_it: { type: 'boolean' } }),
    }),
  );
  if (!values) return true;
  const picked = [...new Set(values.lines as string[])];
  if (picked.length === 0 || values.they_hold_it === false) return false;
  turn.emit({ type: 'thinking', text: `${[...picked, ...(combines ? [values.working] : [])].join('\n')}\n` });
  return (turn.isAboutFiles = true);
}
