/** Which files are read for a plan: those that it names, the best matches of a search, and files that go with them. */
import { isBinaryName } from '../../shared/changes';
import { isDocument, isKeyFile, isTable, typeFolderOf } from '../../shared/file-types';
import type { FolderEntry, Source, Tool } from '../../shared/tools';
import type { Turn } from '../turn';
import { textAt } from './look';
import { convincing, searchFor, within } from './passages';
import { parentOf, type Workspace } from './workspace';

/** A file up to this size is quicker to read whole than to pick passages from. */
const SHORT_BYTES = 1200;
const MATCHES = 3;
const LIKELY = 4;
const PLAUSIBLE = 7;
/** A file that the plan names counts as a match in this place, on top of its own. A search is right more often. */
const PLANNED_PLACE = 2;
const FEW_FILES = 6;
const PASSAGE_CHARS = 1100;

/**
 * How far to go beyond the files that are named: to the convincing matches, to the first few in any case, or on to a file that
 * goes with the best.
 */
export type Reach = 'named' | 'sure' | 'likely' | 'related';

export interface Opening {
  /** The likeliest first. */
  paths: string[];
  calls: { tool: Tool; values: Record<string, unknown> }[];
  /** From files that are too long to read for the sake of a match. */
  passages: Source[];
}

/** Whether Wrenchy may read a file whole that nobody named. */
export function isShort(entry?: FolderEntry): entry is FolderEntry {
  return entry?.kind === 'file' && entry.size <= SHORT_BYTES && !isKeyFile(entry.path);
}

/** A folder with a few short files stands for them, since their names may say nothing. */
function contentsOf(workspace: Workspace, entry: FolderEntry): FolderEntry[] {
  const inside = workspace.entries.filter(({ path }) => parentOf(path) === entry.path);
  return inside.length > 0 && inside.length <= FEW_FILES && inside.every(isShort) ? inside : [entry];
}

/** Short files whose names differ from this one's by an ending, as "plan.md" and "plan (old).md" do. */
function versionsOf(workspace: Workspace, entry: FolderEntry): FolderEntry[] {
  const stemOf = ({ path }: FolderEntry): string => path.replace(/\.\w+$/, '');
  const extend = (long: string, short: string): boolean =>
    long.startsWith(short) && /^[^\p{L}\p{N}/][^/]*$/u.test(long.slice(short.length));
  return workspace.files.filter(
    (other) => isShort(other) && (extend(stemOf(other), stemOf(entry)) || extend(stemOf(entry), stemOf(other))),
  );
}

/** The files that one is easily taken for: its versions, and the others in a small folder. */
export function besideOf(workspace: Workspace, path: string): string[] {
  const entry = workspace.entry(path);
  const siblings = workspace.files.filter((other) => parentOf(other.path) === parentOf(path));
  const alike = [...(entry ? versionsOf(workspace, entry) : []), ...(siblings.length <= LIKELY ? siblings : [])];
  return alike.map((other) => other.path);
}

/** Files that belong together share their words, as a list of members and a list of fees do. */
export async function relatedTo(turn: Turn, workspace: Workspace, entry?: FolderEntry): Promise<string[]> {
  const text = isShort(entry) && (await textAt(turn, entry.path));
  if (!text) return [];
  const kin = [entry, ...versionsOf(workspace, entry)];
  const found = (await searchFor(turn, `${turn.current.question}\n${text}`)).map(({ path }) => workspace.entry(path));
  const others = found.filter(isShort).filter((other) => !kin.includes(other));
  return [...new Set(others.map(({ path }) => path))].slice(0, MATCHES);
}

function callFor(turn: Turn, workspace: Workspace, { path, kind, size }: FolderEntry, query: string): Opening['calls'] {
  const using = (tool: Tool | undefined, values = {}): Opening['calls'] =>
    tool ? [{ tool, values: { path, ...values } }] : [];
  if (kind === 'folder') return using(workspace.tool('list'));
  const type = typeFolderOf(path);
  if (type === 'Images') return using(turn.canSee ? workspace.tool('view') : undefined);
  if (/^(Audio|Videos|Archives)$/.test(type)) return [];
  const reader = workspace.tool('read');
  if (reader && (isDocument(path) || (size > 1e6 && !isTable(path)))) return using(reader, { query });
  return using(size > 1e6 ? reader : workspace.tool('read-text', 'read'));
}

export async function openingFor(
  turn: Turn,
  workspace: Workspace,
  named: string[],
  about: string,
  reach: Reach,
): Promise<Opening> {
  const query = `${about} ${turn.current.question}`;
  const spelt = workspace.namedIn(turn.current.question).slice(0, 4);
  const planned = named.flatMap((path) => workspace.resolve(path) ?? []).flatMap((one) => contentsOf(workspace, one));
  const found = reach === 'named' ? [] : await searchFor(turn, query);
  const ranked = [...new Set(found.map(({ path }) => workspace.entry(path)))];
  // After its first file, a small model fills the list with whatever lies near.
  const first = workspace.resolve(named[0] ?? '')?.path ?? '';
  const isPadding = (entry: FolderEntry): boolean =>
    found.some(({ focus }) => focus) &&
    named.includes(entry.path) &&
    entry.path !== first &&
    isShort(entry) &&
    !isBinaryName(entry.path) &&
    !ranked.slice(0, PLAUSIBLE).includes(entry);
  const entries = new Set([...spelt, ...planned.filter((entry) => !isPadding(entry))]);
  const passages: Source[] = [];
  if (reach !== 'named') {
    const texts = await Promise.all([...entries].filter(isShort).map(({ path }) => textAt(turn, path)));
    const isLikely = ({ path, focus }: Source): boolean => !!focus && ranked.indexOf(workspace.entry(path)) < LIKELY;
    const sure = convincing(found, query);
    const matches = found
      .filter((one) => sure.includes(one) || (reach !== 'sure' && spelt.length === 0 && isLikely(one)))
      .filter(({ path }) => !entries.has(workspace.entry(path)!));
    for (const entry of workspace.namedIn(texts.join('\n')).filter(isShort).slice(0, MATCHES)) entries.add(entry);
    for (const passage of matches.slice(0, MATCHES)) {
      const entry = workspace.entry(passage.path);
      if (isShort(entry)) entries.add(entry);
      else passages.push(passage);
    }
  }
  const worthAt = (place: number): number => (place < 0 ? 0 : 1 / (place + 2));
  const worthOf = (entry: FolderEntry): number =>
    Number(spelt.includes(entry)) +
    worthAt(ranked.indexOf(entry)) +
    worthAt(planned.includes(entry) ? PLANNED_PLACE : -1);
  const inOrder = (): FolderEntry[] => [...entries].sort((a, b) => worthOf(b) - worthOf(a));
  const [related] = reach === 'related' && spelt.length === 0 ? await relatedTo(turn, workspace, inOrder()[0]) : [];
  if (related) entries.add(workspace.entry(related)!);
  const versions = reach === 'named' ? [] : inOrder().flatMap((one) => versionsOf(workspace, one));
  for (const entry of versions.slice(0, MATCHES)) entries.add(entry);
  const ordered = inOrder();
  return {
    paths: ordered.map(({ path }) => path),
    calls: ordered.flatMap((entry) => callFor(turn, workspace, entry, query)),
    passages: within(passages, PASSAGE_CHARS),
  };
}
