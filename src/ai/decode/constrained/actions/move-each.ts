/** Moves that are decided file by file, each on a clean page. In a list, a small model treats each like the one before. */
import { clip } from '../../../../shared/text';
import { textAt } from '../../../workspace/look';
import { isShort } from '../../../workspace/neighbours';
import { objectOf, TEXT } from '../../structured';
import { Dialogue, type Example } from '../dialogue';
import type { Scene } from './action';
import { foldersIn } from './paths';

const MAX_IS_CHARS = 70;
const START_CHARS = 160;
const EACH =
  'What is this file, with its date or number, and is it one of those that the message means? If so, give its new path.';
const ASKED = "The user's message: name the gas ones after their month, like june gas.txt. and stick my cv in Jobs";
const EXAMPLES: Example[] = [
  [
    `House/img3.txt:\nGas bill, April\n\n${ASKED}\n${EACH}`,
    { is: 'a gas bill for April', meant: true, to: 'House/april gas.txt' },
  ],
  [
    `House/doc.txt:\nPiano lessons in May\n\n${ASKED}\n${EACH}`,
    { is: 'a note on lessons, no gas bill and no CV', meant: false, to: '' },
  ],
  [`me 2.txt:\nCurriculum vitae\n\n${ASKED}\n${EACH}`, { is: 'the CV', meant: true, to: 'Jobs/me 2.txt' }],
];

/** Each file that is meant, with its target. */
export async function oneByOne(scene: Scene, paths: string[]): Promise<[string, string][] | undefined> {
  const { turn, workspace, plan } = scene;
  const form = objectOf({ is: { type: 'string', maxLength: MAX_IS_CHARS }, meant: { type: 'boolean' }, to: TEXT });
  const meant: [string, string][] = [];
  for (const path of paths) {
    const text = isShort(workspace.entry(path)) ? await textAt(turn, path) : undefined;
    const start = text ? `:\n${clip(text.trim(), START_CHARS)}` : '';
    const dialogue = Dialogue.apart(turn, plan, EXAMPLES);
    dialogue.tell(
      `Now the user's own files. The user's folders: ${foldersIn(scene).join(', ') || '(only the top one)'}`,
    );
    const values = await dialogue.ask(`${path}${start}\n\n${dialogue.request}\n${EACH}`, form);
    if (!values) return undefined;
    if (values.meant) meant.push([path, String(values.to)]);
  }
  return meant;
}
