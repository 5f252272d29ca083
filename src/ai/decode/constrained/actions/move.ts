import { baseName, fold } from '../../../../shared/text';
import { likeliestOf } from '../../../workspace/candidates';
import { parentOf } from '../../../workspace/workspace';
import { listOf, objectOf, TEXT } from '../../structured';
import { glossOf } from '../dialogue';
import { UNFILLED, type Action, type Scene } from './action';
import { oneByOne } from './move-each';
import { asSpelt, destinationOf } from './paths';
import { mostPicked, selectionIn, warnIfFull } from './selection';

/** Up to this many files are decided one at a time. */
const FEW = 8;

type Move = [source: string, destination: string];

function moveOf({ turn, workspace }: Scene, path: string, to: string): Move[] {
  const spelt = baseName(to) === baseName(path) ? to : asSpelt(to, turn.current.question);
  const destination = to.trim() ? destinationOf(workspace, path, spelt) : path;
  return destination === path ? [] : [[path, destination]];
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
  warnIfFull(scene, entries ?? []);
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
  if (!isSpelt && namesFiles && isFew(files) && isFew(beside)) {
    // A file from elsewhere that is only of the same kind would be moved too.
    const meant = await oneByOne(
      scene,
      files.filter((path, at) => at === 0 || beside.includes(path)),
    );
    if (!meant) return undefined;
    // A plan has no room to name all the files of a kind.
    const rest = meant.length < 2 ? [] : beside.filter((path) => !files.includes(path));
    const gloss = glossOf(turn, scene.plan);
    const likely = rest.length > 0 ? await likeliestOf(turn, [...meant.map(([path]) => path), ...rest], { gloss }) : [];
    const more = await oneByOne(
      scene,
      rest.filter((path) => likely.includes(path)),
    );
    return more && [...meant, ...more].flatMap(([path, to]) => moveOf(scene, path, to));
  }
  const targets = await listed(scene);
  if (!targets) return undefined;
  // The list copies the plan, also where a file of the plan has since weighed too little to be opened.
  const isStray = (path: string): boolean => planned.includes(path) && !files.includes(path);
  const paths = [...new Set([...targets.keys(), ...files.slice(0, 1)])].filter((path) => !isStray(path));
  const areFiles = paths.every((path) => workspace.entry(path)?.kind === 'file');
  if (isSpelt || !isFew(paths) || !areFiles || targets.size < 2)
    return [...targets].flatMap(([path, to]) => moveOf(scene, path, to));
  // The list was written with all the folders in view. Where it only moves a file, that stands.
  const targetOf = (path: string, to: string): string =>
    fold(baseName(targets.get(path) ?? '')) === fold(baseName(path)) ? targets.get(path)! : to;
  return (await oneByOne(scene, paths))?.flatMap(([path, to]) => moveOf(scene, path, targetOf(path, to)));
}

export const move: Action = {
  name: 'move',
  about: 'move files into a folder, which is made if it is missing',
  changes: true,
  tool: (workspace) => workspace.tool('move'),
  async prepare(scene, tool) {
    const moves = await movesFor(scene);
    if (moves?.length === 0) return { problem: 'I found no file to move.' };
    if (!moves) return UNFILLED;
    const clash = moves.find(([, to], at) => moves.findIndex(([, other]) => other === to) < at)?.[1];
    const rivals = moves.flatMap(([path, to]) => (to === clash ? path : []));
    if (clash) return { problem: `Several files fit: ${rivals.join(', ')}. Which do you mean?` };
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
