import { msg } from '../../../shared/i18n';
import { baseName } from '../../../shared/text';
import { MAX_SHORTLIST } from '../../workspace/shortlist';
import { listOf, objectOf, TEXT } from '../../requests/structured';
import { severalFit, UNFILLED, type Action, type Problem, type Scene } from './action';
import { mayBeMore, pickFiles } from './few-files';
import { targetsAmong } from './move-few';
import { asSpelt, destinationOf } from './paths';
import { mostPicked, selectionIn, warnOfMore } from './selection';

type Move = [source: string, destination: string];

export const NOTHING_TO_MOVE: Problem = { problem: msg('engine.nothingToMove') };

function moveOf({ turn, workspace }: Scene, path: string, to: string): Move[] {
  const spelt = baseName(to) === baseName(path) ? to : asSpelt(to, turn.current.question);
  const destination = to.trim() ? destinationOf(workspace, path, spelt) : path;
  return destination === path ? [] : [[path, destination]];
}

/** The files and patterns that the model picks, each with its target. A file's own entry overrides a pattern's. */
async function listed(scene: Scene, objection = ''): Promise<Map<string, string> | undefined> {
  const { schema: file, pathsOf } = selectionIn(scene);
  const values = await scene.dialogue.ask(
    `${objection}${scene.dialogue.request}\nGive the files that are to be moved or renamed, each with its new path or folder, as {"files": [{"file": "…", "to": "…"}]}. A pattern like Photos/*.jpg counts as a file.`,
    objectOf({ files: listOf(objectOf({ file, to: TEXT }), mostPicked(scene)) }),
  );
  const entries = (values?.files as { file: string; to: string }[] | undefined)
    ?.toReversed()
    .sort((a, b) => Number(b.file.includes('*')) - Number(a.file.includes('*')));
  if (entries?.length === mostPicked(scene)) warnOfMore(scene);
  return entries && new Map(entries.flatMap(({ file, to }) => pathsOf(file).map((path) => [path, to] as const)));
}

/** A list that moves nothing goes back once. A model that starts on a file's new path is led into another file's. */
async function listedToMove(scene: Scene): Promise<Map<string, string> | undefined> {
  const targets = await listed(scene);
  const isIdle = !!targets?.size && [...targets].every(([path, to]) => moveOf(scene, path, to).length === 0);
  if (!isIdle || !scene.turn.mayRetry('idle move')) return targets;
  return listed(scene, `That moves nothing. "file" is where a file is now, and "to" is where it goes.\n\n`);
}

/** Two files that get one new name are two guesses at one file, wherever they lie. */
function clash(one: Move, other: Move): boolean {
  const renames = ([path, to]: Move): boolean => baseName(to) !== baseName(path);
  return one[1] === other[1] || (renames(one) && renames(other) && baseName(one[1]) === baseName(other[1]));
}

function clashingIn(moves: Move[]): string[] {
  return moves.filter((one) => moves.some((other) => other !== one && clash(one, other))).map(([path]) => path);
}

async function movesFor(scene: Scene): Promise<Move[] | undefined> {
  const movesOf = (targets: Map<string, string>): Move[] =>
    [...targets].reverse().flatMap(([path, to]) => moveOf(scene, path, to));
  const targets = await pickFiles(scene, {
    byName: () => listedToMove(scene),
    async byContent(few, isSingle) {
      const found = await targetsAmong(scene, few, isSingle);
      if (mayBeMore([...(found ?? [])])) warnOfMore(scene);
      return found;
    },
    pathsOf: (found) => [...found.keys()],
    isFaulty: (found) => found.size <= MAX_SHORTLIST && clashingIn(movesOf(found)).length > 0,
  });
  return targets && movesOf(targets);
}

export const move: Action = {
  name: 'move',
  about: 'move files into a folder, which is made if it is missing',
  changes: true,
  tool: (workspace) => workspace.tool('move'),
  async prepare(scene, tool) {
    const moves = await movesFor(scene);
    if (moves?.length === 0) return NOTHING_TO_MOVE;
    if (!moves) return UNFILLED;
    const rivals = clashingIn(moves);
    if (rivals.length > 0) return severalFit('files', rivals);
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
