/** The files that a message may be about. A search and the plan put them forward, and the model weighs each. */
import { isBinaryName } from '../../shared/changes';
import type { FolderEntry, Source } from '../../shared/tools';
import { weigh } from '../decode/weigh';
import type { Turn } from '../turn';
import { glimpsesOf, isClose, isNear, matchesIn } from './glimpses';
import { convincing, searchFor } from './passages';
import type { Workspace } from './workspace';

const SEARCHED = 8;
const BEST_MATCHES = 4;
const PER_FACT = 4;
/** What the plan's naming a file adds to its weight. The best match of the search gets 1. */
export const PLANNED = 0.7;

export interface Candidate {
  entry: FolderEntry;
  /** Its matches, best first. */
  passages: Source[];
  /** The plan names it, or its match is convincing. */
  isExpected: boolean;
  weight: number;
}

export interface Wanted {
  planned: FolderEntry[];
  about: string;
  gloss: string;
  /** The best matches stay whatever they weigh, since an answer may need a file that the message doesn't speak of. */
  isWide?: boolean;
}

/** The likeliest first. */
export async function candidatesFor(turn: Turn, workspace: Workspace, wanted: Wanted): Promise<Candidate[]> {
  const { planned, about, gloss, isWide } = wanted;
  const { question } = turn.current;
  const query = `${about} ${question}`;
  const found = await searchFor(turn, query);
  const sure = convincing(found, query);
  const matches = matchesIn(workspace, found);
  const ranked = [...matches.keys()].slice(0, SEARCHED);
  const entries = [...new Set([...ranked, ...planned])];
  const candidates = entries.map((entry): Candidate => {
    const passages = matches.get(entry) ?? [];
    const byRank = ranked.includes(entry) ? 1 / (1 + ranked.indexOf(entry)) : 0;
    return {
      entry,
      passages,
      isExpected: planned.includes(entry) || passages.some((one) => sure.includes(one)),
      weight: byRank + (planned.includes(entry) ? PLANNED : 0),
    };
  });
  const byWeight = (some: Candidate[]): Candidate[] => some.toSorted((a, b) => b.weight - a.weight);
  const expected = byWeight(candidates.filter(({ isExpected }) => isExpected));
  // Weights only compare, so they find a best file for small talk too.
  const isOpen = candidates.length > 1 && workspace.namedIn(question).length === 0;
  if (!isOpen || (expected.length === 0 && !turn.isAboutFiles)) return expected;
  const glimpses = await glimpsesOf(turn, entries, matches);
  const weights = await weigh(turn, glimpses, { noun: 'file', gloss });
  if (!weights) return expected;
  const weighed = byWeight(candidates.map((one, at) => ({ ...one, weight: one.weight + (weights[at] ?? 0) })));
  // A file that has no text to show can't be judged, and the plan has seen its name.
  const isBlank = ({ entry: { path } }: Candidate): boolean => isBinaryName(path) && glimpses.includes(path);
  const best = weighed[0]?.weight ?? 0;
  const stays = ({ entry }: Candidate): boolean =>
    !!isWide && ranked.slice(0, planned.includes(entry) ? SEARCHED : BEST_MATCHES).includes(entry);
  return weighed.filter(
    (one, at) =>
      isBlank(one) || stays(one) || (one.isExpected ? isNear(one.weight, best) : at < 2 && isClose(one.weight, best)),
  );
}

/** The file that is likeliest to hold one fact. A search for the whole message finds only the files of its main subject. */
export async function fileFor(turn: Turn, workspace: Workspace, fact: string): Promise<FolderEntry | undefined> {
  const matches = matchesIn(workspace, await searchFor(turn, fact));
  const ranked = [...matches.keys()].slice(0, PER_FACT);
  const glimpses = await glimpsesOf(turn, ranked, matches);
  const odds = await weigh(turn, glimpses, { noun: 'file', gloss: '', part: fact });
  const weights = odds?.map((weight, at) => weight + 1 / (1 + at)) ?? [];
  return ranked[weights.indexOf(Math.max(...weights))];
}
