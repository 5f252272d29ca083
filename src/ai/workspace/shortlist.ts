/** The few files that a move or a deletion may be about. With others in view, a small model goes on to them too. */
import { baseName, stems } from '../../shared/text';
import type { FolderEntry } from '../../shared/tools';
import { weigh } from '../requests/weigh';
import type { Turn } from '../turn';
import { PLANNED, type Wanted } from './candidates';
import { glimpsesOf, isClose, isNear, matchesIn } from './file-samples';
import { searchFor } from './passages';
import { parentOf, type Workspace } from './workspace';

const SEARCHED = 8;
/** All files of a folder up to this size are weighed, since their names may say nothing and a search misses some. */
const SMALL_FOLDER = 14;
const MAX_WEIGHED = 24;
export const MAX_SHORTLIST = 10;

export interface Listed {
  path: string;
  /** Its name, and its start or its best passage. */
  glimpse: string;
  /** As the model weighs it, whatever the plan says. */
  odds: number;
  weight: number;
}

/** The plan's files first, then the likeliest. Where the server gives no likelihoods, they are the first that were put forward. */
export async function shortlistFor(turn: Turn, workspace: Workspace, wanted: Wanted): Promise<Listed[]> {
  const { planned, about, gloss, part } = wanted;
  const { question } = turn.current;
  const matches = matchesIn(workspace, await searchFor(turn, part ?? `${about} ${question}`));
  const weighed = async (entries: FolderEntry[]): Promise<Listed[]> => {
    const some = [...new Set(entries)].slice(0, MAX_WEIGHED);
    const glimpses = await glimpsesOf(turn, some, matches);
    const weights = await weigh(turn, glimpses, { noun: 'file', gloss: part ? '' : gloss, part });
    return some
      .map((entry, at) => ({
        path: entry.path,
        glimpse: glimpses[at] ?? entry.path,
        odds: weights?.[at] ?? 0,
        weight: (weights?.[at] ?? 0) + (planned.includes(entry) ? PLANNED : 0),
      }))
      .sort((a, b) => b.weight - a.weight);
  };
  const filesIn = (folder: string): FolderEntry[] => {
    const files = workspace.files.filter(({ path }) => parentOf(path) === folder);
    return files.length <= SMALL_FOLDER ? files : [];
  };

  const spelt = workspace.namedIn(part ?? question);
  const first = [...spelt, ...planned, ...[...matches.keys()].slice(0, SEARCHED)];
  const folders = planned.map(({ path }) => parentOf(path));
  const [best] = await weighed(first);
  const told = stems(part ?? question);
  const mentioned = workspace.entries
    .filter(({ kind, path }) => kind === 'folder' && stems(baseName(path)).every((stem) => told.includes(stem)))
    .map(({ path }) => path);
  const all = await weighed([...first, ...[...folders, parentOf(best?.path ?? ''), ...mentioned].flatMap(filesIn)]);
  // The files that are where the others should go may weigh most.
  const bestPlanned = all.find(({ path }) => folders.includes(parentOf(path)));
  const most = all[0]?.weight ?? 0;
  const said = told.filter((stem) => /^.{4}/.test(stem));
  const wordsIn = (path = ''): string[] => stems(baseName(path)).filter((stem) => said.includes(stem));
  const marks = wordsIn(all[0]?.path);
  const isKept = ({ path, weight }: Listed): boolean => {
    if (spelt.some((entry) => entry.path === path)) return true;
    const isBeside = parentOf(path) === parentOf(all[0]?.path ?? '');
    // Its name has the same words of the message as the best one's, such as a year.
    const isNamedAlike = marks.length > 0 && marks.every((stem) => wordsIn(path).includes(stem));
    if (isNamedAlike && (isBeside || isNear(weight, most))) return true;
    if (folders.includes(parentOf(path))) return isNear(weight, bestPlanned?.weight ?? 0);
    // Files that are described together mostly lie together.
    return isBeside ? isNear(weight, most) : isClose(weight, most);
  };
  const isPlanned = ({ path }: Listed): number => Number(planned.some((entry) => entry.path === path));
  return all
    .filter(isKept)
    .slice(0, MAX_SHORTLIST)
    .sort((a, b) => isPlanned(b) - isPlanned(a));
}
