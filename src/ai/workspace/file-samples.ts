/** What the model sees of a file when it weighs it. */
import { isBinaryName } from '../../shared/changes';
import { isDocument } from '../../shared/file-types';
import { withoutMarks } from '../../shared/reading-marks';
import { clip } from '../../shared/text';
import type { FolderEntry, Source } from '../../shared/tools';
import type { Turn } from '../turn';
import { openingsOf, textAt } from './quiet-calls';
import { isShort } from './neighbours';
import type { Workspace } from './workspace';

const SHOWN_CHARS = 220;
const FOCUS_LEAD = 60;
/** A file whose weight is further below the best is not meant. */
const MARGIN = 2.4;
/** This near, a file counts although nothing else speaks for it. */
const CLOSE = 1.2;
/** This far below, a file is not even needed on the way to an answer. */
const FAR = 3.6;

/** A search's passages by file, the best first. */
export type Matches = Map<FolderEntry, Source[]>;

export function matchesIn(workspace: Workspace, found: Source[]): Matches {
  const matches: Matches = new Map();
  for (const passage of found) {
    const entry = workspace.entry(passage.path);
    if (entry) matches.set(entry, [...(matches.get(entry) ?? []), passage]);
  }
  return matches;
}

async function sampleOf(turn: Turn, entry: FolderEntry, best?: Source): Promise<string | undefined> {
  const { path } = entry;
  const isText = !isBinaryName(path);
  const whole = isText && !isDocument(path) && isShort(entry) ? await textAt(turn, path) : undefined;
  if (whole !== undefined) return whole;
  if (best?.text) return withoutMarks(best.text.slice(Math.max(0, best.text.indexOf(best.focus ?? '') - FOCUS_LEAD)));
  return isText || isDocument(path) ? (await openingsOf(turn, [path]))[0] : undefined;
}

/** For each file, its name, and its start or its best passage. */
export function glimpsesOf(turn: Turn, entries: FolderEntry[], matches: Matches): Promise<string[]> {
  return Promise.all(
    entries.map(async (entry) => {
      const sample = (await sampleOf(turn, entry, matches.get(entry)?.[0])) ?? '';
      return `${entry.path}\n${clip(sample.trim(), SHOWN_CHARS)}`.trimEnd();
    }),
  );
}

export const isNear = (weight: number, best: number): boolean => weight >= best - MARGIN;
export const isClose = (weight: number, best: number): boolean => weight >= best - CLOSE;
export const isFar = (weight: number, best: number): boolean => weight < best - FAR;
