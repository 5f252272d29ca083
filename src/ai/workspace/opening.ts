/** Which files are read for a plan: those that it names, the best matches of a search, and files that go with them. */
import { isDocument, isKeyFile, isTable, typeFolderOf } from '../../shared/file-types';
import type { FolderEntry, Source, Tool } from '../../shared/tools';
import type { Turn } from '../turn';
import { textAt } from './look';
import { passagesFor, within } from './passages';
import { parentOf, type Workspace } from './workspace';

/** A file up to this size is quicker to read whole than to pick passages from. */
const SHORT_BYTES = 1200;
const MATCHES = 3;
const RELATED = 2;
const FEW_FILES = 6;
const PASSAGE_CHARS = 1100;

/** How far to go beyond the files that are named. */
export type Reach = 'named' | 'matches' | 'related';

export interface Opening {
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
  const entries = new Set([
    ...named.flatMap((path) => workspace.resolve(path) ?? []).flatMap((entry) => contentsOf(workspace, entry)),
    ...workspace.namedIn(turn.current.question).slice(0, 4),
  ]);
  const passages: Source[] = [];
  if (reach !== 'named') {
    const planned = new Set(entries);
    const texts = await Promise.all([...planned].filter(isShort).map(({ path }) => textAt(turn, path)));
    const others = (found: Source[]): Source[] => found.filter(({ path }) => !planned.has(workspace.entry(path)!));
    for (const entry of workspace.namedIn(texts.join('\n')).filter(isShort).slice(0, MATCHES)) entries.add(entry);
    const matches = others(await passagesFor(turn, query)).slice(0, MATCHES);
    // Files that belong together share their rare words, as a list of members and a list of fees do.
    const related = reach === 'related' && texts[0] ? others(await passagesFor(turn, texts[0])).slice(0, RELATED) : [];
    for (const passage of [...matches, ...related]) {
      const entry = workspace.entry(passage.path);
      if (isShort(entry)) entries.add(entry);
      else if (matches.includes(passage)) passages.push(passage);
    }
    for (const entry of [...entries].flatMap((one) => versionsOf(workspace, one)).slice(0, MATCHES)) entries.add(entry);
  }
  return {
    paths: [...entries].map(({ path }) => path),
    calls: [...entries].flatMap((entry) => callFor(turn, workspace, entry, query)),
    passages: within(passages, PASSAGE_CHARS),
  };
}
