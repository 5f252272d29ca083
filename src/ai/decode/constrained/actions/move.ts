import { extensionOf } from '../../../../shared/file-types';
import { baseName } from '../../../../shared/text';
import { parentOf, type Workspace } from '../../../workspace/workspace';
import { listOf, objectOf, TEXT } from '../../structured';
import type { Example } from '../dialogue';
import { joinPath, UNFILLED, type Action, type Scene } from './action';
import { asSpelt, folderAt } from './paths';
import { MAX_PICKED, selectionIn } from './selection';

const STAY = '(stay)';
const MAX_IS_CHARS = 70;
const SPARE = 3;
const PROMPT = `For each file, say what it is, and give its new path, or "${STAY}" if the message does not mean it.`;
const EXAMPLE: Example = [
  `[House/img3.txt]\nGas bill, April\n[House/doc.txt]\nPiano lessons\n[House/x1.txt]\nGas bill, May\n\nThe user's message: name the gas ones after their month, like gas june.txt. and all my snaps go in an Old folder under Photos\n${PROMPT}`,
  {
    files: [
      { file: 'House/img3.txt', is: 'gas bill for April', to: 'House/gas april.txt' },
      { file: 'House/doc.txt', is: 'piano lessons, not a gas bill', to: STAY },
      { file: 'House/x1.txt', is: 'gas bill for May', to: 'House/gas may.txt' },
      { file: 'Photos/*.jpg', is: 'all the photos', to: 'Photos/Old/' },
    ],
  },
];

/** Where a file goes, as `mv` would take it, except that a new name alone stays in its folder and keeps its kind. */
export function destinationOf(workspace: Workspace, path: string, written: string): string {
  const to = workspace.relative(written.trim());
  const isFolder =
    /(^\.?|\/)$/.test(written.trim()) ||
    workspace.resolve(to)?.kind === 'folder' ||
    (!extensionOf(to) && !!extensionOf(path)) ||
    to.includes('*');
  if (isFolder) return joinPath(folderAt(workspace, to.includes('*') ? parentOf(to) : to), baseName(path));
  const isNameAlone = !/[\\/]/.test(written) && to !== baseName(path);
  return joinPath(isNameAlone ? parentOf(path) : folderAt(workspace, parentOf(to)), baseName(to));
}

async function movesFor(scene: Scene, prompt: string): Promise<[string, string][] | undefined> {
  const { schema: file, pathsOf } = selectionIn(scene);
  const item = objectOf({ file, is: { type: 'string', maxLength: MAX_IS_CHARS }, to: TEXT });
  // With room for them all, a model may go through every file that it knows of.
  const { turn, workspace, files } = scene;
  const hasListed = turn.calls.some((call) => workspace.roleOf(call) === 'list');
  const inSight = Math.max(files.length, workspace.namedIn(turn.current.question).length);
  const most = hasListed || inSight === 0 ? MAX_PICKED : Math.min(MAX_PICKED, inSight + SPARE);
  const values = await scene.dialogue.ask(prompt, objectOf({ files: listOf(item, most) }));
  if (!values) return undefined;
  const spelt = (path: string, to: string): string =>
    baseName(to) === baseName(path) ? to : asSpelt(to, scene.turn.current.question);
  const targets = new Map<string, string>();
  for (const { file: picked, to } of values.files as { file: string; to: string }[])
    for (const path of pathsOf(picked))
      targets.set(
        path,
        /^\(.*\)$|^stay$/.test(to.trim()) ? path : destinationOf(scene.workspace, path, spelt(path, to)),
      );
  return [...targets].filter(([source, destination]) => source !== destination);
}

function faultIn(moves: [string, string][]): string | undefined {
  if (moves.length === 0) return 'That leaves every file where it is.';
  const [, shared] = moves.find(([, to], at) => moves.findIndex(([, other]) => other === to) < at) ?? [];
  return shared && `That gives several files the one path ${shared}.`;
}

export const move: Action = {
  name: 'move',
  about: 'move files into a folder, which is made if it is missing',
  changes: true,
  tool: (workspace) => workspace.tool('move'),
  async prepare(scene, tool) {
    const { turn, dialogue } = scene;
    dialogue.rehearse([EXAMPLE]);
    for (let prompt = `Now the user's own files. ${dialogue.request}\n${PROMPT}`; ;) {
      const moves = await movesFor(scene, prompt);
      if (!moves) return UNFILLED;
      const fault = faultIn(moves);
      if (!fault) return moves.map(([source, destination]) => ({ tool, values: { source, destination } }));
      if (!turn.mayRetry('move')) return moves.length === 0 ? { problem: 'I found no file to move.' } : UNFILLED;
      prompt = `${fault} Correct it.\n\n${dialogue.request}`;
    }
  },
};

/** A model that looks for this word and can't find it edits the file. */
export const rename: Action = { ...move, name: 'rename', about: 'give files new names' };

export const sort: Action = {
  name: 'group files',
  about: "put all of a folder's files into subfolders by type or date",
  changes: true,
  tool: (workspace) => workspace.tool('move-many'),
  async prepare({ workspace, dialogue, choices }, tool) {
    const values = await dialogue.ask(
      `${dialogue.request}\nGive the folder ("." is the top one) and what to sort by (type, extension, year or month) as {"folder": "…", "group_by": "…"}.`,
      objectOf({
        folder: { enum: ['.', ...choices.filter((path) => workspace.entry(path)?.kind === 'folder')] },
        group_by: { enum: ['type', 'extension', 'year', 'month'] },
      }),
    );
    return values ? [{ tool, values }] : UNFILLED;
  },
};
