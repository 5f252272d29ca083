/** What moving or deleting files would do. One that can't be done is set aside with its cause, and the rest go on. */
import { lstat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import picomatch from 'picomatch';
import { extensionOf, typeFolderOf } from '../../src/shared/file-types';
import { count } from '../../src/shared/text';
import { isFolder } from '../system/files';
import { listFolders } from '../tools/folder-paths';
import { contains, exists, refuseIfBlocked, type Bounds } from './bounds';
import { isTaken, refuseIfOpen } from './disk';
import { Refusal, type Plan, type Step } from './step';

const MAX_STEPS = 5000;

export interface Move {
  source: string;
  destination: string;
}

export interface Selection {
  pattern?: string;
  folder?: string;
}

export interface MoveMany extends Selection {
  to?: string;
  group_by?: 'type' | 'extension' | 'year' | 'month';
  moves?: Move[];
}

async function planEach<Item>(
  items: Item[],
  nameOf: (item: Item) => string,
  stepFor: (item: Item) => Promise<Step>,
): Promise<Plan> {
  if (items.length > MAX_STEPS)
    throw new Refusal(`That is ${count(items.length, 'file')}. One plan may have ${count(MAX_STEPS, 'file')}.`);
  const plan: Plan = { steps: [], skipped: [] };
  for (const item of items) {
    try {
      plan.steps.push(await stepFor(item));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      plan.skipped.push({ path: nameOf(item), why: error.message });
    }
  }
  if (plan.steps.length > 0) return plan;
  throw new Refusal(
    plan.skipped
      .slice(0, 5)
      .map(({ why }) => why)
      .join('\n') || 'No file was named.',
  );
}

function isWithin(path: string, folders: Set<string>): boolean {
  return dirname(path) !== path && (folders.has(dirname(path)) || isWithin(dirname(path), folders));
}

/** `gone` are the entries that the plan takes away already. */
async function movable(bounds: Bounds, written: string, gone: Set<string>): Promise<string> {
  const path = await bounds.entry(written);
  if (!(await exists(path))) throw new Refusal(`${bounds.short(path)} does not exist.`);
  if (gone.has(path)) throw new Refusal(`${bounds.short(path)} is named twice.`);
  if (isWithin(path, gone)) throw new Refusal(`${bounds.short(path)} goes along with its folder.`);
  await refuseIfOpen(path);
  return path;
}

/** The files that a glob matches. It stays in the folder itself unless it has a slash. */
async function select(bounds: Bounds, { pattern = '*', folder }: Selection, home: string): Promise<string[]> {
  const base = await bounds.target(folder ?? home);
  if (!isFolder(base)) throw new Refusal(`There is no folder ${bounds.short(base)}.`);
  const glob = pattern
    .replaceAll('\\', '/')
    .replace(`${base.replaceAll('\\', '/')}/`, '')
    .replace(/^\.\//, '');
  const { entries, complete } = await listFolders([base], glob.includes('/') ? Infinity : 1);
  if (!complete) throw new Refusal(`${bounds.short(base)} holds too many files to go through. Name a folder in it.`);
  // In a file's name, as in "scan (2).pdf", these are just characters.
  const matches = picomatch(glob.normalize().replace(/[()|+]/g, '\\$&') || '*', { nocase: true, nonegate: true });
  const found = entries.filter(
    ({ kind, path }) =>
      kind === 'file' && !/^(~\$|desktop\.ini$|thumbs\.db$)/i.test(basename(path)) && matches(path.normalize()),
  );
  if (found.length === 0) throw new Refusal(`No file in ${bounds.short(base)} matches ${pattern}.`);
  return found.map(({ path }) => join(base, path));
}

/** A date in the name says more than the time of the last save. */
async function groupOf(path: string, by: MoveMany['group_by']): Promise<string> {
  if (!by) return '';
  if (by === 'type') return typeFolderOf(path);
  if (by === 'extension') return extensionOf(path) || 'Other';
  const [, year, month] =
    /(?<!\d)((?:19|20)\d\d)(?:[-_.]?(0[1-9]|1[0-2])(?:[0-3]\d)?)?(?!\d)/.exec(basename(path)) ?? [];
  if (year && (by === 'year' || month)) return by === 'year' ? year : `${year}-${month}`;
  const { mtime } = await lstat(path);
  return mtime.toLocaleDateString('sv').slice(0, by === 'year' ? 4 : 7);
}

export function planMoves(bounds: Bounds, moves: Move[]): Promise<Plan> {
  const sources = new Set<string>();
  const placed = new Set<string>();
  /** In lower case, since some disks ignore case. */
  const targets = new Set<string>();
  const uses = new Map<string, number>();
  for (const { destination } of moves) uses.set(destination, (uses.get(destination) ?? 0) + 1);
  /** As with `mv`, a folder that exists is one to move into. So is a name that can only be meant as a folder. */
  const isInto = async (destination: string, path: string): Promise<boolean> =>
    isFolder(destination)
      ? isTaken(destination, path)
      : (/[\\/]$/.test(destination) && !isFolder(path)) ||
        ((uses.get(destination) ?? 0) > 1 && extensionOf(destination) === '');
  return planEach(
    moves,
    ({ source }) => bounds.short(source),
    async ({ source, destination }) => {
      const path = await movable(bounds, source, sources);
      const into = await isInto(destination, path);
      const to = await bounds.entry(into ? join(destination, basename(path)) : destination);
      if (to === path) throw new Refusal(`${bounds.short(path)} is already there.`);
      if (contains(path, to) && to.length > path.length)
        throw new Refusal(`${bounds.short(path)} can't go inside itself.`);
      if (targets.has(to.toLowerCase()) || (!sources.has(to) && (await isTaken(to, path))))
        throw new Refusal(`${bounds.short(to)} already exists, and a move never overwrites.`);
      if (isWithin(to, sources) || isWithin(to, placed))
        throw new Refusal(`${bounds.short(path)} would go into something that is itself being moved.`);
      await refuseIfBlocked(to, bounds);
      sources.add(path);
      placed.add(to);
      targets.add(to.toLowerCase());
      return { kind: 'move', path, to };
    },
  );
}

export async function planMoveMany(bounds: Bounds, request: MoveMany): Promise<Plan> {
  const { moves, to, group_by: by, folder } = request;
  if (moves?.length) return planMoves(bounds, moves);
  if (!by && !(to && request.pattern))
    throw new Refusal('Give "pattern" and "to", or "group_by", or a list of "moves".');
  const home = (to && bounds.folderOf(await bounds.target(to))) || (bounds.folders[0] ?? '');
  const target = await bounds.target(to ?? folder ?? home);
  if (!isFolder(target) && (await exists(target)))
    throw new Refusal(`${bounds.short(target)} is a file, not a folder.`);
  const all = (await select(bounds, request, home)).map(async (source) => ({
    source,
    destination: join(target, await groupOf(source, by), basename(source)),
  }));
  const wanted = (await Promise.all(all)).filter(({ source, destination }) => source !== destination);
  if (wanted.length === 0) throw new Refusal('Those files are already there.');
  return planMoves(bounds, wanted);
}

export async function planDeletes(bounds: Bounds, request: Selection & { paths?: string[] }): Promise<Plan> {
  if (!request.paths?.length && !request.pattern) throw new Refusal('Give "paths" or a "pattern".');
  const used = new Set<string>();
  const within = request.folder && (await bounds.target(request.folder));
  return planEach(
    // Folders come before what they hold.
    request.paths?.length ? request.paths.toSorted() : await select(bounds, request, bounds.folders[0] ?? ''),
    (path) => bounds.short(path),
    async (written) => {
      const path = await movable(bounds, written, used);
      if (within && !contains(within, path))
        throw new Refusal(`${bounds.short(path)} is not in ${bounds.short(within)}. Give its whole path.`);
      used.add(path);
      return { kind: 'delete', path, folder: (await lstat(path)).isDirectory() };
    },
  );
}
