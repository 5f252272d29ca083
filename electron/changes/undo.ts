/** Takes changes back, newest first. Each step goes by what is on the disk now, so a crash at any point does no harm. */
import { chmod, mkdir, readdir, readFile, rm, rmdir, writeFile } from 'node:fs/promises';
import { dirname, join, parse, relative } from 'node:path';
import type { CheckpointState, UndoResult, UndoTarget } from '../../src/shared/changes';
import { WrenchyError } from '../../src/shared/errors';
import { writeAtomically } from '../system/files';
import { Bounds, contains, exists } from './bounds';
import { hashOf, type Checkpoint, type Checkpoints, type SavedStep } from './checkpoints';
import { explainFault, isTaken, move, refuseIfOpen } from './disk';
import { Refusal } from './step';

class Conflict extends Error {}

interface Context {
  store: Checkpoints;
  checkpoint: Checkpoint;
  bounds: Bounds;
  force: boolean;
  /** What came back under another name. Earlier steps follow it there, and leave the file that took its name alone. */
  renamed: Map<string, string>;
}

type StepOf<Kind> = Extract<SavedStep, { kind: Kind }>;

async function unwrite(
  step: StepOf<'write'>,
  { store, checkpoint, bounds, force }: Context,
): Promise<string | undefined> {
  const path = await bounds.target(step.path);
  const now = (await exists(path)) ? await readFile(path) : undefined;
  const hash = now && hashOf(now);
  if (hash === step.before) return undefined;
  if (hash !== step.after && !force)
    throw new Conflict(now ? 'It was edited since.' : 'It was moved or deleted since.');
  await refuseIfOpen(path);
  const name = bounds.short(path);
  const before = step.before === undefined ? undefined : await store.content(checkpoint, step.before, name);
  let kept = '';
  if (now && hash !== step.after) {
    const copy = await besideOf(store.binOf(checkpoint.callId, bounds.folderOf(path) ?? '', path), 'later version');
    writeAtomically(copy, now);
    kept = `. The later version is kept as ${copy}`;
  }
  if (!before) return (await rm(path), `Removed ${name}${kept}`);
  await mkdir(dirname(path), { recursive: true });
  if (now) writeAtomically(path, before);
  else await writeFile(path, before, { flag: 'wx', mode: step.mode });
  if (!now && step.mode !== undefined) await chmod(path, step.mode);
  return `Restored ${name}${kept}`;
}

async function besideOf(path: string, note: string): Promise<string> {
  const { dir, name, ext } = parse(path);
  for (let n = 1; ; n++) {
    const free = join(dir, `${name} (${note}${n > 1 ? ` ${n}` : ''})${ext}`);
    if (!(await exists(free))) return free;
  }
}

async function unmove(
  step: StepOf<'move' | 'delete'>,
  { bounds, force, renamed }: Context,
): Promise<string | undefined> {
  const from = step.kind === 'move' ? await bounds.entry(step.to) : step.to;
  let path = await bounds.entry(step.path);
  if (!(await exists(from))) {
    if (force || (await exists(path))) return undefined;
    throw new Conflict(`It is no longer at ${bounds.short(from)}, so it can't be brought back.`);
  }
  if (await isTaken(path, from)) {
    if (!force) throw new Conflict('Another file has its name now. It would come back beside that one.');
    path = await besideOf(path, 'restored');
  }
  await refuseIfOpen(from);
  await move(from, path);
  if (path !== step.path) renamed.set(step.path, path);
  return step.kind === 'move'
    ? `Moved ${bounds.short(from)} back to ${bounds.short(path)}`
    : `Restored ${bounds.short(path)}`;
}

/** A folder that has been put to use since stays. */
async function unmake(step: StepOf<'mkdir'>, { bounds }: Context): Promise<string | undefined> {
  const path = await bounds.entry(step.path);
  if ((await readdir(path).catch(() => undefined))?.length !== 0) return undefined;
  await rmdir(path);
  return `Removed the folder ${bounds.short(path)}`;
}

function followed(path: string, renamed: Context['renamed']): string {
  return [...renamed].reduce((now, [old, other]) => (contains(old, now) ? join(other, relative(old, now)) : now), path);
}

function revert(saved: SavedStep, context: Context): Promise<string | undefined> {
  const step = { ...saved, path: followed(saved.path, context.renamed) };
  if (step.kind === 'move') step.to = followed(step.to, context.renamed);
  if (step.kind === 'write') return unwrite(step, context);
  return step.kind === 'mkdir' ? unmake(step, context) : unmove(step, context);
}

export async function undo(store: Checkpoints, target: UndoTarget, force: boolean): Promise<UndoResult> {
  const checkpoints = await store.of(target);
  if (checkpoints.length === 0)
    throw new WrenchyError('bad-input', 'There is no checkpoint for this any more, so it cannot be undone.');
  const result: UndoResult = { restored: [], conflicts: [], failures: [] };
  /** Earlier steps on these paths have to wait for the later one that could not be undone. */
  const held: string[] = [];
  const renamed = new Map<string, string>();
  for (const checkpoint of checkpoints) {
    const bounds = await Bounds.of(checkpoint.folders);
    const settled = await store.settled(checkpoint);
    for (const [index, step] of [...checkpoint.steps.entries()].reverse()) {
      const paths = 'to' in step ? [step.path, step.to] : [step.path];
      if (settled.has(index)) continue;
      // A new folder waits for what is in it, but holds up none of the rest.
      if (held.some((other) => paths.some((path) => contains(path, other) || contains(other, path)))) {
        if (step.kind !== 'mkdir') held.push(...paths);
        continue;
      }
      const path = bounds.short(step.path);
      try {
        if (!(await exists(bounds.folderOf(step.path) ?? ''))) throw new Refusal(`The folder of ${path} is gone.`);
        const done = await revert(step, { store, checkpoint, bounds, force, renamed });
        if (done) result.restored.push(done);
        settled.add(index);
      } catch (error) {
        held.push(...paths);
        if (error instanceof Conflict) result.conflicts.push({ path, why: error.message });
        else result.failures.push({ path, why: explainFault(error, path) });
      }
    }
    store.settle(checkpoint, settled);
  }
  return result;
}

const isUndone = async (store: Checkpoints, checkpoint: Checkpoint): Promise<boolean> =>
  (await store.settled(checkpoint)).size >= checkpoint.steps.length;

export async function statesOf(store: Checkpoints, target: UndoTarget): Promise<CheckpointState[]> {
  const checkpoints = await store.of(target);
  return Promise.all(checkpoints.map(async (one) => ({ callId: one.callId, undone: await isUndone(store, one) })));
}

/** The newest turn, or call outside a turn, that has something left to undo. */
export async function lastTarget(store: Checkpoints): Promise<UndoTarget | undefined> {
  for (const checkpoint of await store.all()) {
    const { turnId, callId } = checkpoint;
    if (!(await isUndone(store, checkpoint))) return turnId ? { turnId } : { callId };
  }
  return undefined;
}
