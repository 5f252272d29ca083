import { extensionOf } from '../../../../shared/file-types';
import { baseName, clip } from '../../../../shared/text';
import { textAt } from '../../../workspace/look';
import { isShort } from '../../../workspace/opening';
import { parentOf } from '../../../workspace/workspace';
import { listOf, objectOf, TEXT } from '../../structured';
import type { Example } from '../dialogue';
import { UNFILLED, type Action, type Scene } from './action';
import { asSpelt, destinationOf } from './paths';
import { mostPicked, selectionIn } from './selection';

const MAX_IS_CHARS = 70;
const START_CHARS = 160;
/** Up to this many files are decided one at a time. In a list, a small model treats each like the one before. */
const FEW = 8;
const LIKELY = 3;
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

type Move = [source: string, destination: string];

function moveOf({ turn, workspace }: Scene, path: string, to: string): Move[] {
  const spelt = baseName(to) === baseName(path) ? to : asSpelt(to, turn.current.question);
  const destination = to.trim() ? destinationOf(workspace, path, spelt) : path;
  return destination === path ? [] : [[path, destination]];
}

/** `rest` are the files beside those, which a plan has no room to name. Each kind is tried until one is not meant. */
async function oneByOne(scene: Scene, paths: string[], rest: string[] = []): Promise<Move[] | undefined> {
  const { turn, workspace, dialogue } = scene;
  if (dialogue.rehearse(EXAMPLES)) dialogue.tell("Now the user's own files.");
  const form = objectOf({ is: { type: 'string', maxLength: MAX_IS_CHARS }, meant: { type: 'boolean' }, to: TEXT });
  const moves: Move[] = [];
  const refused = new Set<string>();
  const kindOf = (path: string): string => `${parentOf(path)}/${extensionOf(path)}`;
  for (const path of [...paths, ...rest]) {
    if (rest.includes(path) && (moves.length < 2 || refused.has(kindOf(path)))) continue;
    const text = isShort(workspace.entry(path)) ? await textAt(turn, path) : undefined;
    const start = text ? `:\n${clip(text.trim(), START_CHARS)}` : '';
    const values = await dialogue.ask(`${path}${start}\n\n${dialogue.request}\n${EACH}`, form);
    if (!values) return undefined;
    if (values.meant) moves.push(...moveOf(scene, path, String(values.to)));
    else refused.add(kindOf(path));
  }
  return moves;
}

/** The files and patterns that the model picks, each with its target. A file's own entry overrides a pattern's. */
async function listed(scene: Scene): Promise<Map<string, string> | undefined> {
  const { schema: file, pathsOf } = selectionIn(scene);
  const values = await scene.dialogue.ask(
    `${scene.dialogue.request}\nGive the files that are to be moved or renamed, each with its new path or folder, as {"files": [{"file": "…", "to": "…"}]}. A pattern like Photos/*.jpg counts as a file.`,
    objectOf({ files: listOf(objectOf({ file, to: TEXT }), mostPicked(scene)) }),
  );
  const entries = (values?.files as { file: string; to: string }[] | undefined)
    ?.toReversed()
    .sort((a, b) => Number(b.file.includes('*')) - Number(a.file.includes('*')));
  return entries && new Map(entries.flatMap(({ file, to }) => pathsOf(file).map((path) => [path, to] as const)));
}

async function movesFor(scene: Scene): Promise<Move[] | undefined> {
  const { turn, workspace, files, planned } = scene;
  // Asked about other files, a small model answers for the one that the message spells out.
  const isSpelt = workspace.namedIn(turn.current.question).length > 0;
  const isFew = (paths: string[]): boolean => paths.length > 0 && paths.length <= FEW;
  const namesFiles = planned.length > 0 && planned.every((path) => workspace.entry(path)?.kind === 'file');
  const folders = new Set(planned.map(parentOf));
  const beside = workspace.files.map(({ path }) => path).filter((path) => folders.has(parentOf(path)));
  if (!isSpelt && namesFiles && isFew(files) && isFew(beside))
    return oneByOne(
      scene,
      files,
      beside.filter((path) => !files.includes(path)),
    );
  const targets = await listed(scene);
  if (!targets) return undefined;
  const paths = [...new Set([...targets.keys(), ...files.slice(0, LIKELY)])];
  const areFiles = paths.every((path) => workspace.entry(path)?.kind === 'file');
  if (!isSpelt && isFew(paths) && areFiles && targets.size > 1) return oneByOne(scene, paths);
  return [...targets].flatMap(([path, to]) => moveOf(scene, path, to));
}

export const move: Action = {
  name: 'move',
  about: 'move files into a folder, which is made if it is missing',
  changes: true,
  tool: (workspace) => workspace.tool('move'),
  async prepare(scene, tool) {
    const moves = await movesFor(scene);
    if (moves?.length === 0) return { problem: 'I found no file to move.' };
    if (!moves || new Set(moves.map(([, to]) => to)).size < moves.length) return UNFILLED;
    return moves.map(([source, destination]) => ({ tool, values: { source, destination } }));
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
