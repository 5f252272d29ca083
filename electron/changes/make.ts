/** Makes a new change: drafts its operations, saves its checkpoint and hands it to the journal. */
import { dirname } from 'node:path';
import type { Skipped } from '../../src/shared/changes';
import { msg, withCodes } from '../../src/shared/i18n';
import { Refusal } from '../folders/refusal';
import { entryAt, writeAtomically } from '../system/files';
import { Pace } from '../system/pace';
import type { Bounds } from '../folders/bounds';
import { hashOf, idOfStep, type Checkpoint, type Checkpoints, type SavedStep } from './checkpoints';
import { explainFault } from './disk-errors';
import { Draft, type Leg } from './journal/draft';
import { carryOut, RolledBack } from './journal/journal';
import type { Item } from './journal/simulated-folders';
import { takenBy } from './plan-files';
import type { Step } from './step';

export interface Order {
  callId: string;
  turnId?: string;
  bounds: Bounds;
  steps: Step[];
}

export interface Making {
  signal?: AbortSignal;
  /** Has the user's own server make the change, and resolves with whether it did. */
  byServer?(): Promise<boolean>;
}

export interface Made {
  steps: Step[];
  failures: Skipped[];
}

interface Drafted extends Made {
  draft: Draft;
  saved: SavedStep[];
  contents: Buffer[];
}

async function draftOf(store: Checkpoints, { callId, bounds, steps }: Order): Promise<Drafted> {
  const draft = new Draft([...bounds.folders, dirname(store.deleted)]);
  const { sketch } = draft;
  const saved: SavedStep[] = [];
  const contents: Buffer[] = [];
  const failed = new Map<Step, Skipped>();
  const makeFolder = (folder: string): void => {
    for (const path of draft.makeFolder(folder)) saved.push({ kind: 'mkdir', path });
  };
  const save = (step: SavedStep): string => idOfStep(callId, saved.push(step) - 1);

  const bin = store.binOf(callId);
  const moves = steps.flatMap((step): (Leg & { step: Extract<Step, { kind: 'move' | 'delete' }> })[] => {
    if (step.kind === 'move') return [{ step, from: step.path, to: step.to }];
    return step.kind === 'delete'
      ? [{ step, from: step.path, to: bin(bounds.folderOf(step.path) ?? '', step.path) }]
      : [];
  });
  const pace = new Pace();
  for (const [{ step, to }, from] of draft.inOrder(moves, (move) => !!sketch.at(move.from))) {
    if (pace.due) await pace.rest();
    try {
      if (!sketch.at(from)) throw new Refusal(msg('changes.doesNotExist', { name: bounds.short(from) }));
      if (!draft.isFree({ from, to })) throw new Refusal(takenBy(bounds.short(to)));
      if (step.kind === 'move') makeFolder(dirname(to));
      const mark = sketch.markOf(sketch.at(from) as Item);
      draft.move({ from, to }, save({ kind: step.kind, path: step.path, to, mark }), mark);
    } catch (error) {
      const path = bounds.short(step.path);
      failed.set(step, { path, ...withCodes({ why: explainFault(error, path) }) });
    }
  }

  for (const step of steps) {
    if (step.kind === 'mkdir') makeFolder(step.path);
    if (step.kind !== 'write') continue;
    const { path, before, after } = step;
    makeFolder(dirname(path));
    const { mode, mtimeMs } = (before && entryAt(path)) ?? {};
    const old = before && { hash: hashOf(before), time: mtimeMs };
    const fresh = { hash: hashOf(after), time: Date.now() };
    const times = { before: old?.time, after: fresh.time };
    const id = save({ kind: 'write', path, before: old?.hash, after: fresh.hash, times, mode });
    draft.write({ path, before: old, after: fresh, mode }, after, id);
    contents.push(...(before ? [before] : []), after);
  }
  return { draft, saved, contents, steps: steps.filter((step) => !failed.has(step)), failures: [...failed.values()] };
}

const stampsOf = (steps: Step[]): string =>
  JSON.stringify(steps.map(({ path }) => entryAt(path)).map((stats) => [stats?.size, stats?.mtimeMs]));

/** The server works outside the journal, so its change counts as made from the start. Only a text's bytes are put right. */
async function makeByServer(steps: Step[], { signal, byServer }: Making, drop?: () => Promise<void>): Promise<boolean> {
  const before = stampsOf(steps);
  if (byServer && !(await byServer())) {
    // A server that failed may have got part of the way, and one that was stopped may go on. Then the checkpoint stays.
    if (!signal?.aborted && before === stampsOf(steps)) await drop?.();
    return false;
  }
  for (const step of steps) if (step.kind === 'write') writeAtomically(step.path, step.after);
  return true;
}

/** Throws a `Refusal` when it fails. */
export async function make(store: Checkpoints, order: Order, making: Making): Promise<Made> {
  const { callId, turnId, bounds } = order;
  const nothing = { steps: [], failures: [] };
  if (order.steps.length === 0) return nothing;
  if (order.steps.some((step) => step.kind === 'write' && step.tooLarge))
    return (await makeByServer(order.steps, making)) ? { steps: order.steps, failures: [] } : nothing;

  const { draft, saved, contents, steps, failures } = await draftOf(store, order);
  if (saved.length === 0) return steps.length > 0 && !(await makeByServer([], making)) ? nothing : { steps, failures };
  let checkpoint: Checkpoint;
  try {
    checkpoint = await store.save({ callId, turnId, folders: bounds.folders, steps: saved }, contents);
    if (making.byServer) store.setState(callId, { undone: [] });
  } catch (error) {
    throw new Refusal(msg('changes.nothingWasChanged', { cause: explainFault(error, msg('changes.theCheckpoint')) }));
  }
  if (!making.byServer) {
    const turnover = { callId, before: store.stateOf(checkpoint), after: { undone: [] } };
    await carryOut(store, draft, [turnover], making.signal).catch(async (error: unknown) => {
      if (error instanceof RolledBack) await store.drop(callId);
      throw error;
    });
  } else if (!(await makeByServer(steps, making, () => store.drop(callId)))) return nothing;
  // The change is made, and what can't be cleared away now is cleared after the next.
  await store.prune().catch(() => undefined);
  return { steps, failures };
}
