/** The files that a message may be about. A search and the plan put them forward, and the model weighs each. */
import { isBinaryName } from '../../shared/changes';
import { isTable } from '../../shared/file-types';
import type { FolderEntry, Source } from '../../shared/tools';
import { filledLines } from '../../shared/text';
import { weigh } from '../requests/weigh';
import type { Turn } from '../turn';
import { glimpsesOf, isClose, isFar, isNear, matchesIn } from './file-samples';
import { isOtherYearOf } from './neighbours';
import { convincing, searchFor } from './passages';
import { holdersOfUnmetNames } from './unmet-names';
import type { Workspace } from './workspace';

const SEARCHED = 8;
const BEST_MATCHES = 4;
const PER_FACT = 4;
/** With more files in view, such a model answers from the wrong one. */
const MAX_FOR_FEEBLE = 3;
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
  /** What to go by, where the message asks for other things too. */
  part?: string;
  /** The best matches stay although they weigh less, since an answer may need a file that the message doesn't speak of. */
  isWide?: boolean;
  /** So do the files that weigh as much as any, wherever the search puts them. */
  isQuestion?: boolean;
}

/** Whether a table begins with rows about things that another file names too, as a list of marks and one of parents do. */
function areJoined(glimpse: string, other: string): boolean {
  const [path = '', , ...rows] = filledLines(glimpse);
  const names = rows.flatMap((row) => row.split(/[,;\t]/)).filter((cell) => /\p{L}{4}/u.test(cell));
  return isTable(path) && new Set(names.filter((name) => other.includes(name))).size > 1;
}

/** The likeliest first. */
export async function candidatesFor(turn: Turn, workspace: Workspace, wanted: Wanted): Promise<Candidate[]> {
  const { planned, about, gloss, isWide, isQuestion } = wanted;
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
  const weights = await weigh(turn, glimpses, { noun: 'file', gloss, about });
  if (!weights) return expected;
  const weighed = byWeight(candidates.map((one, at) => ({ ...one, weight: one.weight + (weights[at] ?? 0) })));
  // A file that has no text to show can't be judged, and the plan has seen its name.
  const isBlank = ({ entry: { path } }: Candidate): boolean => isBinaryName(path) && glimpses.includes(path);
  const best = weighed[0]?.weight ?? 0;
  if (turn.isTooWeak) return weighed.filter(({ weight }) => isNear(weight, best)).slice(0, MAX_FOR_FEEBLE);
  const most = Math.max(...weights);
  const likeliest = glimpses.filter((_, at) => isClose(weights[at] ?? 0, most));
  const oddsOf = (entry: FolderEntry): number => weights[entries.indexOf(entry)] ?? 0;
  const isBestMatch = (entry: FolderEntry): boolean => ranked.slice(0, BEST_MATCHES).includes(entry);
  const withNamed = (kept: Candidate[]): Candidate[] => {
    const read = kept.map(({ entry }) => entry);
    const holders = isWide ? holdersOfUnmetNames(question, matches, read) : [];
    return [...kept.slice(0, 1), ...weighed.filter(({ entry }) => holders.includes(entry)), ...kept.slice(1)];
  };
  // Where the model knows none of the files again, the search is as good a guide. But any table would get a query.
  if (isQuestion && isFar(most, 0))
    return withNamed(
      weighed
        .filter(({ entry, isExpected }) => isExpected || oddsOf(entry) === most || isBestMatch(entry))
        .filter(({ entry }) => !isTable(entry.path) || isClose(oddsOf(entry), most)),
    );
  const stays = ({ entry }: Candidate): boolean => {
    const glimpse = glimpses[entries.indexOf(entry)] ?? '';
    if (isQuestion && likeliest.includes(glimpse)) return true;
    if (!isWide) return false;
    const isOfUse = !isFar(oddsOf(entry), most) || likeliest.some((other) => areJoined(glimpse, other));
    return planned.includes(entry) ? ranked.includes(entry) : isOfUse && isBestMatch(entry);
  };
  const isOutdone = ({ entry }: Candidate): boolean =>
    entries.some((other) => isOtherYearOf(entry, other, question) && !isNear(oddsOf(entry), oddsOf(other)));
  return withNamed(
    weighed.filter(
      (one, at) =>
        !isOutdone(one) &&
        (isBlank(one) ||
          stays(one) ||
          (one.isExpected ? isNear(one.weight, best) : at < 2 && isClose(one.weight, best))),
    ),
  );
}

/** Of files that go with the best, a table about the same things, or else the first if it has to do with the message. */
export async function helperAmong(
  turn: Turn,
  related: FolderEntry[],
  best: FolderEntry,
  gloss: string,
): Promise<FolderEntry[]> {
  const [own = '', ...glimpses] = await glimpsesOf(turn, [best, ...related], new Map());
  const joined = related.filter((_, at) => areJoined(glimpses[at] ?? '', own));
  if (joined.length > 0 || related.length === 0) return joined.slice(0, 1);
  const [most = 0, odds = 0] = (await weigh(turn, [own, ...glimpses.slice(0, 1)], { noun: 'file', gloss })) ?? [];
  return isFar(odds, most) ? [] : related.slice(0, 1);
}

/** The file that is likeliest to hold one fact. A search for the whole message finds only the files of its main subject. */
export async function fileFor(
  turn: Turn,
  workspace: Workspace,
  fact: string,
  but: string[] = [],
): Promise<FolderEntry | undefined> {
  const matches = matchesIn(workspace, await searchFor(turn, fact));
  const ranked = [...matches.keys()].filter(({ path }) => !but.includes(path)).slice(0, PER_FACT);
  const glimpses = await glimpsesOf(turn, ranked, matches);
  const odds = await weigh(turn, glimpses, { noun: 'file', gloss: '', part: fact });
  const weights = odds?.map((weight, at) => weight + 1 / (1 + at)) ?? [];
  return ranked[weights.indexOf(Math.max(...weights))];
}
