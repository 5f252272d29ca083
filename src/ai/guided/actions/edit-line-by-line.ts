/** Shown a whole file, a small model overlooks the slips that it sees in a line by itself. */
import { diffChars } from 'diff';
import { Dialogue } from '../../requests/dialogue';
import type { Scene } from './action';
import type { Editable } from './edit-form';
import { applyChanges, type LineChange } from './edit-lines';
import { wordingOf } from './namesakes';

/** Each costs a request. */
const MAX_LINES = 30;
const SPARE_TOKENS = 20;
/** With less of a line kept than this, the model has written something of its own. */
const MIN_KEPT = 0.8;

const promptFor = (message: string, line: string): string =>
  `The user's message: ${message}\nOne line of the file: ${line}\nWrite the line as it should be. If it needs no change, repeat it.`;
const GRAMMAR = 'my cv has a few slips in the grammar, put them right';
const EXAMPLES: [prompt: string, reply: string][] = [
  [promptFor(GRAMMAR, 'I has worked there since 2019.'), 'I have worked there since 2019.'],
  [promptFor(GRAMMAR, 'Languages: English, German'), 'Languages: English, German'],
  [promptFor('double every amount', '- 200 g flour'), '- 400 g flour'],
  [
    promptFor('bitte ohne Tippfehler', '2. Paint the fense and collect the parsel'),
    '2. Paint the fence and collect the parcel',
  ],
];

/** It gives a title capitals that nobody asked for, so those alone are no correction. */
function isCorrection(line: string, written: string): boolean {
  const kept = diffChars(line, written).reduce((sum, part) => sum + (part.added || part.removed ? 0 : part.count), 0);
  return written.toLowerCase() !== line.toLowerCase() && kept >= MIN_KEPT * Math.max(line.length, written.length);
}

/** Whether changes do nothing, or only give a title its capitals. */
export function onlyRecases(text: string, changes: LineChange[]): boolean {
  const after = applyChanges(text, changes);
  const lines = text.split('\n');
  const changed = after.split('\n').filter((line, at) => line !== lines[at]);
  return after.toLowerCase() === text.toLowerCase() && changed.length <= 1;
}

export async function correctionsIn(scene: Scene, { text, lines }: Editable): Promise<LineChange[]> {
  const all = text.split('\n');
  const changes: LineChange[] = [];
  for (const at of lines.size <= MAX_LINES ? lines.values() : []) {
    const line = all[at]?.trim() ?? '';
    const dialogue = Dialogue.apart(scene.turn, scene.plan, EXAMPLES);
    const written = (await dialogue.write(promptFor(wordingOf(scene), line), line.length + SPARE_TOKENS)).text.trim();
    if (isCorrection(line, written)) changes.push({ kind: 'change', line: at, text: written });
  }
  return changes;
}
