/** The folder in words, within a budget: files with a few words on each, else names, else a line for each folder. */
import { extensionOf, isTable } from '../../shared/file-types';
import { baseName, count } from '../../shared/text';
import type { FolderEntry } from '../../shared/tools';
import { estimate } from '../context/tokens';
import { gistsOf } from './file-summaries';
import { parentOf } from './workspace';

export interface Listing {
  text: string;
  /** Every file is named. */
  whole: boolean;
}

const GIST_WORDS = [9, 8, 7, 6, 5, 4, 3, 2, 1];
const SAMPLE_NAMES = [12, 6, 3, 1, 0];
const MAX_KINDS = 4;

function byFolder(entries: FolderEntry[]): Map<string, string[]> {
  const groups = new Map<string, string[]>();
  const parents = new Set(entries.map(({ path }) => parentOf(path)));
  for (const { path, kind } of entries) {
    if (kind === 'folder' && parents.has(path)) continue;
    const folder = kind === 'folder' ? path : parentOf(path);
    if (!groups.has(folder)) groups.set(folder, []);
    if (kind === 'file') groups.get(folder)?.push(path);
  }
  return new Map([...groups].sort(([a], [b]) => (a < b ? -1 : 1)));
}

function named(groups: Map<string, string[]>, gists = new Map<string, string | undefined>()): string {
  const lineOf = (path: string): string => [baseName(path), gists.get(path)].filter(Boolean).join(': ');
  return [...groups]
    .flatMap(([folder, paths]) =>
      folder ? [`${folder}/`, ...paths.map((path) => ` ${lineOf(path)}`)] : paths.map(lineOf),
    )
    .join('\n');
}

function summary(folder: string, paths: string[], names: number): string {
  const kinds = new Map<string, number>();
  for (const kind of paths.map(extensionOf)) kinds.set(kind, (kinds.get(kind) ?? 0) + 1);
  const usual = [...kinds].sort((a, b) => b[1] - a[1]).slice(0, MAX_KINDS);
  const head = `${folder || '.'}/`;
  if (paths.length <= names)
    return `${head} ${paths.map((path) => path.slice((folder && folder.length + 1) || 0)).join(', ')}`;
  const samples = Array.from({ length: names }, (_, at) =>
    baseName(paths[Math.floor((at * paths.length) / names)] ?? ''),
  );
  const about = `${count(paths.length, 'file')} (${usual.map(([kind]) => kind || 'other').join(', ')})`;
  return `${head} ${about}${names > 0 ? `, such as ${samples.join(', ')}` : ''}`;
}

/** Deep folders are counted with their ancestors until the lines fit. */
function summarised(groups: Map<string, string[]>, tokens: number): string {
  let lines: string[] = [];
  for (const depth of [Infinity, 3, 2, 1]) {
    const merged = new Map<string, string[]>();
    for (const [folder, paths] of groups) {
      const top = folder.split('/').slice(0, depth).join('/');
      merged.set(top, (merged.get(top) ?? []).concat(paths));
    }
    for (const names of depth === 1 ? SAMPLE_NAMES : SAMPLE_NAMES.slice(0, -1)) {
      lines = [...merged].map(([folder, paths]) => summary(folder, paths, names));
      if (estimate(lines.join('\n')) <= tokens) return lines.join('\n');
    }
  }
  let room = tokens;
  const kept = lines.filter((line) => (room -= estimate(line) + 1) > 0);
  return [...kept, `and ${count(lines.length - kept.length, 'more folder')}`].join('\n');
}

export async function listingOf(
  { entries, complete }: { entries: FolderEntry[]; complete: boolean },
  tokens: number,
  openingsOf: (paths: string[]) => Promise<string[]>,
): Promise<Listing> {
  const groups = byFolder(entries);
  const paths = [...groups.values()].flat();
  const bare = named(groups);
  if (!complete || estimate(bare) > tokens) {
    const total = `${complete ? 'There are' : 'There are over'} ${count(paths.length, 'file')}, too many to name. Search for the ones that you need.`;
    return { text: `${summarised(groups, tokens - estimate(total))}\n${total}`, whole: false };
  }
  const openings = await openingsOf(paths);
  const files = paths.map((path, at) => ({ name: path, opening: openings[at] ?? '', isTable: isTable(path) }));
  for (const most of GIST_WORDS) {
    const gists = gistsOf(files, most);
    const text = named(groups, new Map(paths.map((path, at) => [path, gists[at]])));
    if (estimate(text) <= tokens) return { text: text || '(empty)', whole: true };
  }
  return { text: bare, whole: true };
}
