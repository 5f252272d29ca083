/** What moving or deleting files would do. One that can't be done is set aside with its cause, and the rest go on. */
import { basename, join } from 'node:path';
import { extensionOf, typeFolderOf } from '../../src/shared/file-types';
import { joinMsgs, msg, msgIn, withCodes, type Msg } from '../../src/shared/i18n';
import { Refusal } from '../folders/refusal';
import { entryAt, foldName, isFolder } from '../system/files';
import { Pace } from '../system/pace';
import { contains, isWithin, type Bounds } from '../folders/bounds';
import { refuseIfOpen } from './disk-errors';
import { filesMatching } from './select-files';
import type { Plan, Step } from './step';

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

type MoveStep = Extract<Step, { kind: 'move' }>;

export const takenBy = (name: string): Msg => msg('changes.alreadyExistsMoveNever', { name });

/** An item that an earlier step takes care of has no step of its own. */
async function planEach<Item>(
  items: Item[],
  nameOf: (item: Item) => string,
  stepFor: (item: Item) => Step | undefined,
): Promise<Plan> {
  if (items.length > MAX_STEPS)
    throw new Refusal(msg('changes.planTooLarge', { count: items.length, limit: MAX_STEPS }));
  const plan: Plan = { steps: [], skipped: [] };
  const pace = new Pace();
  for (const item of items) {
    if (pace.due) await pace.rest();
    try {
      const step = stepFor(item);
      if (step) plan.steps.push(step);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      plan.skipped.push({ path: nameOf(item), ...withCodes({ why: error.msg }) });
    }
  }
  return plan;
}

function unlessEmpty(plan: Plan): Plan {
  if (plan.steps.length > 0) return plan;
  const causes = plan.skipped.slice(0, 5).map((skipped) => msgIn(skipped, 'why'));
  throw new Refusal(joinMsgs(causes, '\n') || msg('changes.noFileNamed'));
}

/** `gone` are the entries that the plan takes away already. */
function movable(bounds: Bounds, entry: string, gone: Set<string>): string {
  const path = bounds.existing(entry);
  if (!path) throw new Refusal(msg('changes.doesNotExist', { name: bounds.short(entry) }));
  if (gone.has(path)) throw new Refusal(msg('changes.isNamedTwice', { name: bounds.short(path) }));
  if (isWithin(path, gone)) throw new Refusal(msg('changes.goesAlongFolder', { name: bounds.short(path) }));
  bounds.refuseIfUnfit(path);
  refuseIfOpen(path, bounds.namesIn);
  return path;
}

async function select(bounds: Bounds, { pattern = '*', folder }: Selection, home: string): Promise<string[]> {
  const base = bounds.target(folder ?? home);
  if (!isFolder(base)) throw new Refusal(msg('changes.noFolder', { name: bounds.short(base) }));
  const found = await filesMatching(base, pattern);
  if (!found) throw new Refusal(msg('changes.holdsTooMany', { name: bounds.short(base) }));
  if (found.length === 0) throw new Refusal(msg('changes.noFileMatches', { name: bounds.short(base), pattern }));
  return found;
}

/** A date in the name says more than the time of the last save. */
function groupOf(path: string, by: MoveMany['group_by']): string {
  if (!by) return '';
  if (by === 'type') return typeFolderOf(path);
  if (by === 'extension') return extensionOf(path) || 'Other';
  const [, year, month] =
    /(?<!\d)((?:19|20)\d\d)(?:[-_.]?(0[1-9]|1[0-2])(?:[0-3]\d)?)?(?!\d)/.exec(basename(path)) ?? [];
  if (year && (by === 'year' || month)) return by === 'year' ? year : `${year}-${month}`;
  const saved = entryAt(path)?.mtime ?? new Date();
  return `${saved.getFullYear()}${by === 'year' ? '' : `-${String(saved.getMonth() + 1).padStart(2, '0')}`}`;
}

/** A name is free if its file leaves in the same plan, in whatever order the moves were given. */
function withoutBlocked(bounds: Bounds, { steps, skipped }: Plan): Plan {
  const moves = steps as MoveStep[];
  const leaving = new Set(moves.map(({ path }) => path));
  const arriving = new Map(moves.map((step) => [bounds.existing(step.to), step]));
  const blocked = new Set(moves.filter((step) => step.path === step.to));
  for (const step of blocked)
    skipped.push({ path: bounds.short(step.path), ...withCodes({ why: alreadyThere(bounds, step.path) }) });
  const block = (step?: MoveStep): void => {
    for (; step && !blocked.has(step); step = arriving.get(step.path)) {
      blocked.add(step);
      skipped.push({ path: bounds.short(step.path), ...withCodes({ why: takenBy(bounds.short(step.to)) }) });
    }
  };
  for (const [there, step] of arriving) if (there && !leaving.has(there)) block(step);
  return { steps: moves.filter((step) => !blocked.has(step)), skipped };
}

const alreadyThere = (bounds: Bounds, path: string): Msg => msg('changes.isAlreadyThere', { name: bounds.short(path) });

export async function planMoves(bounds: Bounds, moves: Move[]): Promise<Plan> {
  const sources = new Set<string>();
  const placed = new Map<string, MoveStep>();
  /** Folded, since some disks ignore case. */
  const targets = new Set<string>();
  const named = new Set(moves.map(({ source }) => source));
  const uses = new Map<string, number>();
  for (const { destination } of moves) uses.set(destination, (uses.get(destination) ?? 0) + 1);
  /** As with `mv`, a folder that stays is one to move into. So is a name that can only be meant as a folder. */
  const isInto = (destination: string, path: string): boolean => {
    if (!isFolder(destination))
      return (
        (/[\\/]$/.test(destination) && !isFolder(path)) ||
        ((uses.get(destination) ?? 0) > 1 && extensionOf(destination) === '')
      );
    const isSwapped = named.has(destination) && isFolder(path);
    return !isSwapped && entryAt(destination)?.ino !== entryAt(path)?.ino;
  };
  const plan = await planEach(
    moves,
    ({ source }) => bounds.short(source),
    ({ source, destination }) => {
      const entry = bounds.entry(source);
      // A swap is often written with a spare name. The file then goes straight to its last one.
      const earlier = bounds.existing(entry) ? undefined : placed.get(entry);
      const path = earlier?.path ?? movable(bounds, entry, sources);
      const to = bounds.entry(
        isInto(destination, path) ? join(destination, basename(earlier?.to ?? path)) : destination,
      );
      if (to === path && !earlier) throw new Refusal(alreadyThere(bounds, path));
      if (contains(path, to) && to.length > path.length)
        throw new Refusal(msg('changes.cannotGoInsideItself', { name: bounds.short(path) }));
      if (targets.has(foldName(to)))
        throw new Refusal(msg('changes.nameTakenInPlan', { name: bounds.short(path), destination: bounds.short(to) }));
      if (isWithin(to, sources) || isWithin(to, placed))
        throw new Refusal(msg('changes.intoMovedFolder', { name: bounds.short(path) }));
      bounds.refuseIfUnfit(to);
      if (earlier) void (placed.delete(entry), targets.delete(foldName(entry)));
      const step: MoveStep = Object.assign(earlier ?? { kind: 'move' as const, path }, { to });
      sources.add(path);
      placed.set(to, step);
      targets.add(foldName(to));
      return earlier ? undefined : step;
    },
  );
  const { steps, skipped } = withoutBlocked(bounds, plan);
  const order = new Map(skipped.length > 1 ? moves.map(({ source }, at) => [bounds.short(source), at]) : []);
  return unlessEmpty({ steps, skipped: skipped.sort((a, b) => (order.get(a.path) ?? 0) - (order.get(b.path) ?? 0)) });
}

export async function planMoveMany(bounds: Bounds, request: MoveMany): Promise<Plan> {
  const { moves, to, group_by: by, folder } = request;
  if (moves?.length) return planMoves(bounds, moves);
  if (!by && !(to && request.pattern)) throw new Refusal(msg('changes.givePatternGroup'));
  const home = (to && bounds.folderOf(bounds.target(to))) || (bounds.folders[0] ?? '');
  const target = bounds.target(to ?? folder ?? home);
  if (!isFolder(target) && entryAt(target))
    throw new Refusal(msg('changes.fileNotFolder', { name: bounds.short(target) }));
  const wanted = (await select(bounds, request, home))
    .map((source) => ({ source, destination: join(target, groupOf(source, by), basename(source)) }))
    .filter(({ source, destination }) => source !== destination);
  if (wanted.length === 0) throw new Refusal(msg('changes.thoseFilesAlready'));
  return planMoves(bounds, wanted);
}

export async function planDeletes(bounds: Bounds, request: Selection & { paths?: string[] }): Promise<Plan> {
  if (!request.paths?.length && !request.pattern) throw new Refusal(msg('changes.givePathsPattern'));
  const used = new Set<string>();
  const within = request.folder && bounds.target(request.folder);
  const plan = await planEach(
    // Folders come before what they hold.
    request.paths?.length ? request.paths.toSorted() : await select(bounds, request, bounds.folders[0] ?? ''),
    (path) => bounds.short(path),
    (written) => {
      const path = movable(bounds, bounds.entry(written), used);
      if (within && !contains(within, path))
        throw new Refusal(msg('changes.notInFolder', { name: bounds.short(path), folder: bounds.short(within) }));
      used.add(path);
      return { kind: 'delete', path, folder: entryAt(path)?.isDirectory() === true };
    },
  );
  return unlessEmpty(plan);
}
