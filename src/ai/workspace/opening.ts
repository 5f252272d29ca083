/** Which files are read for a plan: those that it names, those that they name, and the best matches of a search. */
import { isDocument, isTable, typeFolderOf } from '../../shared/file-types';
import type { FolderEntry, Source, Tool } from '../../shared/tools';
import type { Turn } from '../turn';
import { textAt } from './look';
import { passagesFor, within } from './passages';
import type { Workspace } from './workspace';

/** A file up to this size is quicker to read whole than to pick passages from. */
const SHORT_BYTES = 1200;
const EXTRA_FILES = 2;
const MATCHES = 4;
const PASSAGE_CHARS = 1100;

export interface Opening {
  paths: string[];
  calls: { tool: Tool; values: Record<string, unknown> }[];
  /** From files that are too long to read for the sake of a match. */
  passages: Source[];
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
  widen: boolean,
): Promise<Opening> {
  const query = `${about} ${turn.current.question}`;
  const entries = new Set([
    ...named.flatMap((path) => workspace.resolve(path) ?? []),
    ...workspace.namedIn(turn.current.question).slice(0, 4),
  ]);
  const isShort = (entry?: FolderEntry): entry is FolderEntry => entry?.kind === 'file' && entry.size <= SHORT_BYTES;
  const passages: Source[] = [];
  if (widen) {
    const texts = await Promise.all([...entries].filter(isShort).map(({ path }) => textAt(turn, path)));
    for (const entry of workspace.namedIn(texts.join('\n')).filter(isShort).slice(0, EXTRA_FILES)) entries.add(entry);
    const planned = new Set(entries);
    for (const passage of (await passagesFor(turn, query)).slice(0, MATCHES)) {
      const entry = workspace.entry(passage.path);
      if (entry && planned.has(entry)) continue;
      if (!isShort(entry)) passages.push(passage);
      else if (entries.size < planned.size + EXTRA_FILES) entries.add(entry);
    }
  }
  return {
    paths: [...entries].map(({ path }) => path),
    calls: [...entries].flatMap((entry) => callFor(turn, workspace, entry, query)),
    passages: within(passages, PASSAGE_CHARS),
  };
}
