import { mkdir, stat, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import type { ChangeKind, Preview, Skipped } from '../../src/shared/changes';
import type { JsonObject } from '../../src/shared/json';
import { isFolder, writeAtomically } from '../system/files';
import { Bounds, exists, refuseIfBlocked } from './bounds';
import { hashOf, type Checkpoint, type Checkpoints, type SavedStep } from './checkpoints';
import { explainFault, missingFolders, move } from './disk';
import { planDeletes, planMoveMany, planMoves, type Move } from './plan-files';
import { planEdit, planWrite } from './plan-text';
import { previewOf } from './preview';
import { Refusal, type Plan, type Step } from './step';

async function planOf(kind: ChangeKind, values: JsonObject, bounds: Bounds): Promise<Plan> {
  const only = (step: Step): Plan => ({ steps: [step], skipped: [] });
  const written = String(values.path);
  switch (kind) {
    case 'write':
      return only(await planWrite(bounds, written, String(values.content)));
    case 'edit':
      return only(await planEdit(bounds, written, values.edits as Parameters<typeof planEdit>[2]));
    case 'mkdir': {
      const path = await bounds.target(written);
      if (!isFolder(path) && (await exists(path))) throw new Refusal(`${bounds.short(path)} is a file.`);
      await refuseIfBlocked(path, bounds);
      return only({ kind: 'mkdir', path });
    }
    case 'move':
      return planMoves(bounds, [values as unknown as Move]);
    case 'move-many':
      return planMoveMany(bounds, values);
    case 'delete':
      return planDeletes(bounds, values);
  }
}

async function stampOf({ path }: Step): Promise<unknown> {
  const { size, mtimeMs } = (await stat(path).catch(() => undefined)) ?? {};
  return [size, mtimeMs];
}

export interface Made {
  steps: Step[];
  failures: Skipped[];
}

/** One call's effect on the files: worked out, shown, checkpointed, and then made exactly as shown. */
export class Change {
  private constructor(
    readonly plan: Plan,
    readonly bounds: Bounds,
  ) {}

  /** Throws a `Refusal` when it can't be made. */
  static async plan(kind: ChangeKind, values: JsonObject, folders: string[]): Promise<Change> {
    const bounds = await Bounds.of(folders);
    try {
      return new Change(await planOf(kind, values, bounds), bounds);
    } catch (error) {
      throw new Refusal(explainFault(error, bounds.short(String(values.path ?? values.source ?? 'The file'))));
    }
  }

  get undoable(): boolean {
    return !this.plan.steps.some((step) => step.kind === 'write' && step.tooLarge);
  }

  preview(): Preview {
    const { steps, skipped } = this.plan;
    return { steps: steps.map((step) => previewOf(step, this.bounds)), skipped, undoable: this.undoable };
  }

  private async onDisk(): Promise<string> {
    return JSON.stringify(await Promise.all(this.plan.steps.map(stampOf)));
  }

  /** Differs when the same call would now do something else, or do it to other contents. */
  async fingerprint(): Promise<string> {
    const states = this.plan.steps.map(async (step) => {
      const contents =
        step.kind === 'write' && step.before && !step.tooLarge ? hashOf(step.before) : await stampOf(step);
      return [step.path, 'to' in step && step.to, contents];
    });
    return hashOf(JSON.stringify(await Promise.all(states)));
  }

  /**
   * Checkpoints the steps that are not in `skip`, then makes them. With `byServer`, a server makes the change, and only
   * a text's bytes are put right afterwards.
   */
  async make(
    store: Checkpoints,
    ids: { callId: string; turnId?: string },
    { skip = [], signal, byServer }: { skip?: number[]; signal?: AbortSignal; byServer?(): Promise<boolean> },
  ): Promise<Made> {
    const steps = this.plan.steps.filter((_, index) => !skip.includes(index));
    const made: Made = { steps: [], failures: [] };
    if (steps.length === 0) return made;
    // Worked out once, since the bin's name has the date in it.
    const bins = new Map(
      steps.map(({ path }) => [path, store.binOf(ids.callId, this.bounds.folderOf(path) ?? '', path)]),
    );
    const binned = ({ path }: Step): string => bins.get(path) ?? '';
    const { checkpoint, first } = await this.save(store, ids, steps, binned);
    const before = byServer && (await this.onDisk());
    if (byServer && !(await byServer())) {
      // A server that failed may have got part of the way, and one that was stopped may go on. Then the checkpoint stays.
      if (checkpoint && !signal?.aborted && before === (await this.onDisk())) await store.drop(checkpoint);
      return made;
    }
    for (const step of steps) {
      const path = this.bounds.short(step.path);
      try {
        if (signal?.aborted && !byServer) throw new Refusal(`${path} was not reached before the stop.`);
        if (!byServer) await apply(step, binned(step));
        else if (step.kind === 'write') writeAtomically(step.path, step.after);
        made.steps.push(step);
      } catch (error) {
        made.failures.push({ path, why: explainFault(error, path) });
      }
    }
    if (checkpoint && !byServer && made.failures.length > 0) {
      const unmade = steps.flatMap((step, index) => (made.steps.includes(step) ? [] : [first + index]));
      if (made.steps.length === 0 && first === 0) await store.drop(checkpoint);
      else store.settle(checkpoint, unmade);
    }
    return made;
  }

  /** The folders to be made come first in the checkpoint; `first` is where the plan's own steps begin. */
  private async save(
    store: Checkpoints,
    ids: { callId: string; turnId?: string },
    steps: Step[],
    binned: (step: Step) => string,
  ): Promise<{ checkpoint?: Checkpoint; first: number }> {
    const folders = new Set<string>();
    const own: SavedStep[] = [];
    const contents: Buffer[] = [];
    for (const step of steps) {
      const needed = step.kind === 'mkdir' ? step.path : dirname(step.kind === 'move' ? step.to : step.path);
      for (const folder of folders.has(needed) ? [] : await missingFolders(needed)) folders.add(folder);
      if (step.kind === 'move') own.push(step);
      if (step.kind === 'delete') own.push({ kind: 'delete', path: step.path, to: binned(step) });
      if (step.kind !== 'write') continue;
      const { path, before, after } = step;
      own.push({
        kind: 'write',
        path,
        after: hashOf(after),
        ...(before && { before: hashOf(before), mode: (await stat(path)).mode }),
      });
      if (before) contents.push(before);
    }
    const all = [...[...folders].map((path): SavedStep => ({ kind: 'mkdir', path })), ...own];
    if (!this.undoable || all.length === 0) return { first: 0 };
    const checkpoint = await store
      .save({ ...ids, folders: this.bounds.folders, steps: all }, contents)
      .catch((error: unknown) => {
        throw new Refusal(`Nothing was changed. ${explainFault(error, 'The checkpoint for undoing it')}`);
      });
    return { checkpoint, first: folders.size };
  }
}

async function apply(step: Step, binned: string): Promise<void> {
  if (step.kind === 'move' || step.kind === 'delete') return move(step.path, step.kind === 'move' ? step.to : binned);
  await mkdir(step.kind === 'mkdir' ? step.path : dirname(step.path), { recursive: true });
  if (step.kind === 'mkdir') return;
  if (step.before) writeAtomically(step.path, step.after);
  else await writeFile(step.path, step.after, { flag: 'wx' });
}
