/** Paths as a model writes them under a schema. */
import { extensionOf } from '../../../shared/file-types';
import type { JsonSchema } from '../../../shared/schema';
import { baseName, escapeRegExp, fold, stems } from '../../../shared/text';
import type { Turn } from '../../turn';
import { parentOf, type Workspace } from '../../workspace/workspace';
import { joinPath, type Scene } from './action';

/** More would make the grammar slow, and the model has not seen them anyway. */
const MAX_CHOICES = 200;
const MAX_FOLDERS = 40;

/** All entries, or in a large folder those that the chat has met and those whose names match the request. */
export function choicesOf(turn: Turn, workspace: Workspace): string[] {
  if (workspace.entries.length <= MAX_CHOICES) return workspace.entries.map(({ path }) => path);
  const recent = turn.exchanges.slice(-3).reverse();
  const said = recent.flatMap(({ question, asides, parts }) => [
    question,
    ...asides.filter(({ role }) => role !== 'system').map(({ text }) => text),
    ...parts.flatMap((part) =>
      part.type === 'tool' && 'result' in part.status ? [...part.label, part.status.result] : [],
    ),
  ]);
  const wanted = [
    ...workspace.namedIn(said.join('\n')).slice(0, MAX_CHOICES / 2),
    ...workspace.matching(turn.current.question).slice(0, MAX_CHOICES / 4),
    ...workspace.entries.filter(({ kind }) => kind === 'folder').slice(0, MAX_CHOICES / 4),
    ...workspace.namedIn(turn.overview?.listing ?? ''),
  ];
  return [...new Set(wanted.map(({ path }) => path))].slice(0, MAX_CHOICES);
}

/** For a clean page, which has no listing. */
export function foldersIn({ workspace, choices }: Scene): string[] {
  return choices.filter((path) => workspace.entry(path)?.kind === 'folder').slice(0, MAX_FOLDERS);
}

/** Each path, and a file's name alone where only one entry has that. */
export function pathSchema(workspace: Workspace, paths: string[]): JsonSchema {
  const isUnique = (path: string): boolean => workspace.resolve(baseName(path))?.path === path;
  const short = paths.filter((path) => workspace.entry(path)?.kind === 'file' && isUnique(path)).map(baseName);
  return { enum: [...new Set([...paths, ...short])] };
}

/** A model likes to put a file in any folder that it has seen. One that the chat and the plan never met is dropped. */
export function hasReason({ turn, workspace, wishes, planned }: Scene, folder: string): boolean {
  if (workspace.server.folders.length > 1 || planned.some((path) => path.startsWith(`${folder}/`))) return true;
  const chat = [...turn.exchanges.map(({ question }) => question), ...wishes].join(' ');
  // A file's name is no reason for a folder of that name.
  const said = new Set(stems(chat.replace(/[^\s/]+\.\w{1,4}\b/g, '')));
  return stems(folder).some((stem) => said.has(stem));
}

/** A folder that may be new: the longest start of it that names an existing folder is taken to be that one. */
export function folderAt(workspace: Workspace, written: string): string {
  const path = workspace.relative(written.trim()).replace(/^\/+/, '');
  if (path === '') return '';
  const entry = workspace.resolve(path);
  return entry?.kind === 'folder' ? entry.path : joinPath(folderAt(workspace, parentOf(path)), baseName(path));
}

/** The real folder that the message writes before a file's name. A model may put the file anywhere else. */
export function folderGivenFor({ turn, workspace }: Scene, name: string): string | undefined {
  const message = fold(turn.current.question).replaceAll('\\', '/');
  const isGiven = (folder: string): boolean =>
    new RegExp(`(?<![\\p{L}\\p{N}/])(?:\\./)?${escapeRegExp(fold(`${folder}/${name}`))}`, 'u').test(message);
  return workspace.folders.filter(isGiven).sort((a, b) => b.length - a.length)[0];
}

/** How the message writes a name that it doesn't have letter for letter. */
function spellingIn(message: string, name: string): string | undefined {
  if (name === '' || message.includes(name)) return undefined;
  return new RegExp(name.split(/[ _-]/).map(escapeRegExp).join('[ _-]'), 'iu').exec(message)?.[0];
}

/** A model gives a new name capitals and underscores of its own. Where the message has that name, it is spelt as it is there. */
export function asSpelt(path: string, message: string): string {
  const spelt = extensionOf(path) && spellingIn(message, baseName(path));
  return spelt ? joinPath(parentOf(path), spelt) : path;
}

/** A folder's name as the message has it, if the user took the trouble of a capital. */
export function withGivenCapitals(folder: string, message: string): string {
  const spelt = spellingIn(message, baseName(folder));
  return spelt && /\p{Lu}/u.test(spelt) ? joinPath(parentOf(folder), spelt) : folder;
}

/** Where a file goes, as `mv` would take it, except that a new name alone stays in its folder and keeps its kind. */
export function destinationOf(workspace: Workspace, path: string, written: string): string {
  const to = workspace.relative(written.trim());
  if (!extensionOf(to) && to.includes('/') && `${baseName(to)}.${extensionOf(path)}` === baseName(path))
    return joinPath(folderAt(workspace, parentOf(to)), baseName(path));
  const isFolder =
    /(^\.?|\/)$/.test(written.trim()) ||
    workspace.resolve(to)?.kind === 'folder' ||
    (!extensionOf(to) && !!extensionOf(path)) ||
    to.includes('*');
  if (isFolder) return joinPath(folderAt(workspace, to.includes('*') ? parentOf(to) : to), baseName(path));
  const isNameAlone = !/[\\/]/.test(written) && to !== baseName(path);
  return joinPath(isNameAlone ? parentOf(path) : folderAt(workspace, parentOf(to)), baseName(to));
}
