/** The files that go with a file: in its folder, under its name, or by their words. */
import { isPrivate, withoutExtension } from '../../shared/file-types';
import type { FolderEntry } from '../../shared/tools';
import type { Turn } from '../turn';
import { textAt } from './quiet-calls';
import { searchFor } from './passages';
import { parentOf, type Workspace } from './workspace';

/** A file up to this size is quicker to read whole than to pick passages from. */
const SHORT_BYTES = 1200;
const FEW_FILES = 6;
const FEW_SIBLINGS = 4;
const MAX_RELATED = 3;
const YEAR = /(?<!\d)\d{4}(?!\d)/g;

/** Whether Wrenchy may read a file whole that nobody named. */
export function isShort(entry?: FolderEntry): entry is FolderEntry {
  return entry?.kind === 'file' && entry.size <= SHORT_BYTES && !isPrivate(entry.path, entry.size);
}

/** A folder with a few short files stands for them, since their names may say nothing. */
export function contentsOf(workspace: Workspace, entry: FolderEntry): FolderEntry[] {
  const inside = workspace.entries.filter(({ path }) => parentOf(path) === entry.path);
  return inside.length > 0 && inside.length <= FEW_FILES && inside.every(isShort) ? inside : [entry];
}

/** Short files whose names differ from this one's by an ending, as "plan.md" and "plan (old).md" do. */
export function versionsOf(workspace: Workspace, entry: FolderEntry): FolderEntry[] {
  const stemOf = ({ path }: FolderEntry): string => withoutExtension(path);
  const extend = (long: string, short: string): boolean =>
    long.startsWith(short) && /^[^\p{L}\p{N}/][^/]*$/u.test(long.slice(short.length));
  return workspace.files.filter(
    (other) => isShort(other) && (extend(stemOf(other), stemOf(entry)) || extend(stemOf(entry), stemOf(other))),
  );
}

export const yearsIn = (text: string): string[] => text.match(YEAR) ?? [];

type Named = Pick<FolderEntry, 'path'>;

/** Whether two paths differ only in a year, and a message has the second one's and not the first one's. */
export function isOtherYearOf(one: Named, other: Named, message: string): boolean {
  const isSaid = ({ path }: Named): boolean => yearsIn(path).every((year) => message.includes(year));
  return one.path.replace(YEAR, '') === other.path.replace(YEAR, '') && isSaid(other) && !isSaid(one);
}

/** The first of some files, and those that have exactly its text. Empty if it has none. */
export async function copiesAmong(turn: Turn, paths: string[]): Promise<string[]> {
  const texts = await Promise.all(paths.map((path) => textAt(turn, path)));
  return paths.filter((_, at) => texts[at] && texts[at] === texts[0]);
}

/** The files that one is easily taken for: its versions, and the others in a small folder. */
export function besideOf(workspace: Workspace, entry: FolderEntry): FolderEntry[] {
  const siblings = workspace.files.filter((other) => parentOf(other.path) === parentOf(entry.path));
  return [...versionsOf(workspace, entry), ...(siblings.length <= FEW_SIBLINGS ? siblings : [])];
}

/** Files that belong together share their words, as a list of members and a list of fees do. */
export async function relatedTo(turn: Turn, workspace: Workspace, entry: FolderEntry): Promise<FolderEntry[]> {
  const text = isShort(entry) && (await textAt(turn, entry.path));
  if (!text) return [];
  const kin = [entry, ...versionsOf(workspace, entry)];
  const found = (await searchFor(turn, `${turn.current.question}\n${text}`)).map(({ path }) => workspace.entry(path));
  const others = [...workspace.namedIn(text), ...found].filter(isShort).filter((other) => !kin.includes(other));
  return [...new Set(others)].slice(0, MAX_RELATED);
}
