/** The few files that a move or a deletion may be about. With others in view, a small model goes on to them too. */
import type { FolderEntry } from '../../shared/tools';
import { weigh } from '../decode/weigh';
import type { Turn } from '../turn';
import type { Wanted } from './candidates';
import { glimpsesOf, isNear, matchesIn } from './glimpses';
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
  weight: number;
}

/** In the folder's order. Where the server gives no likelihoods, they are the first that were put forward. */
export async function shortlistFor(turn: Turn, workspace: Workspace, wanted: Wanted): Promise<Listed[]> {
  const { planned, about, gloss } = wanted;
  const { question } = turn.current;
  const matches = matchesIn(workspace, await searchFor(turn, `${about} ${question}`));
  const weighed = async (entries: FolderEntry[]): Promise<Listed[]> => {
    const some = [...new Set(entries)].slice(0, MAX_WEIGHED);
    const glimpses = await glimpsesOf(turn, some, matches);
    const weights = await weigh(turn, glimpses, { noun: 'file', gloss });
    return some
      .map(({ path }, at) => ({ path, glimpse: glimpses[at] ?? path, weight: weights?.[at] ?? 0 }))
      .sort((a, b) => b.weight - a.weight);
  };
  const filesIn = (folder: string): FolderEntry[] => {
    const files = workspace.files.filter(({ path }) => parentOf(path) === folder);
    return files.length <= SMALL_FOLDER ? files : [];
  };

  const spelt = workspace.namedIn(question);
  const first = [...spelt, ...planned, ...[...matches.keys()].slice(0, SEARCHED)];
  const folders = planned.map(({ path }) => parentOf(path));
  const [best] = await weighed(first);
  const all = await weighed([...first, ...[...folders, parentOf(best?.path ?? '')].flatMap(filesIn)]);
  // The files that are where the others should go may weigh most.
  const bestPlanned = all.find(({ path }) => folders.includes(parentOf(path)));
  const isKept = ({ path, weight }: Listed): boolean =>
    spelt.some((entry) => entry.path === path) ||
    isNear(weight, (folders.includes(parentOf(path)) ? bestPlanned : all[0])?.weight ?? 0);
  return all
    .filter(isKept)
    .slice(0, MAX_SHORTLIST)
    .sort((a, b) => (a.path < b.path ? -1 : 1));
}
