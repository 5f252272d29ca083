/** Undoes and redoes turns, calls and single files. */
import type {
  CheckpointState,
  Direction,
  Obstacle,
  ReplayRequest,
  UndoResult,
  UndoTarget,
} from '../../src/shared/changes';
import { badInput } from '../../src/shared/errors';
import { msg, msgIn, withCodes } from '../../src/shared/i18n';
import { contains } from '../folders/bounds';
import { turnOf, type Checkpoint, type Checkpoints } from './checkpoints';
import { explainFault } from './disk-errors';
import { carryOut, exclusively } from './journal/journal';
import { Replay, type Blocked } from './replay';

/** Past this many, obstacles are not traced to the turn that caused them. */
const MAX_TRACED = 50;

export const targetOf = ({ turnId, callId }: Checkpoint): UndoTarget => (turnId ? { turnId } : { callId });

async function planned(store: Checkpoints, { target, ...options }: ReplayRequest): Promise<Replay> {
  const checkpoints = await store.of(target);
  if (checkpoints.length === 0) throw badInput(msg('changes.checkpointGone'));
  return Replay.of(store, checkpoints, options);
}

/** The turn that is in the way: a later one that stands or, for a redo, an earlier one that is undone. */
function causeOf(
  store: Checkpoints,
  all: Checkpoint[],
  { checkpoint, paths }: Blocked,
  direction: Direction,
): Obstacle['by'] {
  const touches = (other: string): boolean => paths.some((path) => contains(other, path));
  const cause = all.find((other) => {
    const isLater = other.at > checkpoint.at;
    if (other === checkpoint || (!isLater && direction === 'undo')) return false;
    const met = other.steps.flatMap((step, index) =>
      step.kind !== 'mkdir' && (touches(step.path) || ('to' in step && touches(step.to))) ? [index] : [],
    );
    const undone = new Set(met.length > 0 ? store.stateOf(other).undone : []);
    return met.some((index) => undone.has(index) !== isLater);
  });
  return cause && { id: turnOf(cause), first: cause.at > checkpoint.at ? 'undo' : 'redo' };
}

async function resultOf(store: Checkpoints, { done, blocked }: Replay, direction: Direction): Promise<UndoResult> {
  const all = await store.all();
  const of = (kind: Blocked['kind']): Obstacle[] =>
    blocked
      .filter((one) => one.kind === kind)
      .map((one, at) => {
        const by = at < MAX_TRACED && causeOf(store, all, one, direction);
        return { path: one.path, ...withCodes({ why: msgIn(one, 'why') }), ...(by && { by }) };
      });
  return { ...withCodes({ restored: done }), conflicts: of('conflict'), failures: of('failure') };
}

/** What `replay` would do now. */
export function foresee(store: Checkpoints, request: ReplayRequest): Promise<UndoResult> {
  return exclusively(store, async () => resultOf(store, await planned(store, request), request.direction));
}

/** A file that has changed since holds up only its own steps. The rest are taken all or none. */
export function replay(store: Checkpoints, request: ReplayRequest, signal?: AbortSignal): Promise<UndoResult> {
  const work = async (): Promise<UndoResult> => {
    const plan = await planned(store, request);
    try {
      for (const { callId, bytes } of plan.contents) store.keep(callId, bytes);
      await carryOut(store, plan.draft, plan.calls, signal);
    } catch (error) {
      const why = explainFault(error, msg('changes.theCheckpoint'));
      return { restored: [], conflicts: [], failures: [{ path: '', ...withCodes({ why }) }] };
    }
    return resultOf(store, plan, request.direction);
  };
  return exclusively(store, work, signal);
}

export function undo(store: Checkpoints, target: UndoTarget, force: boolean): Promise<UndoResult> {
  return replay(store, { target, direction: 'undo', force });
}

export async function statesOf(store: Checkpoints, target: UndoTarget): Promise<CheckpointState[]> {
  return (await store.of(target)).map((checkpoint) => ({
    callId: checkpoint.callId,
    undone: store.stateOf(checkpoint).undone.length >= checkpoint.steps.length,
  }));
}

/**
 * The newest turn that has something left to undo, or was interrupted. One that was tried and still can't go any
 * further is passed over, so that it doesn't block those before it.
 */
export async function lastTarget(
  store: Checkpoints,
  force = false,
  onPass?: (id: string) => void,
): Promise<UndoTarget | undefined> {
  const stuck = new Map<string, UndoTarget>();
  for (const checkpoint of await store.all()) {
    const { undone, interrupted, tried } = store.stateOf(checkpoint);
    if (stuck.has(turnOf(checkpoint)) || (undone.length >= checkpoint.steps.length && !interrupted)) continue;
    const target = targetOf(checkpoint);
    const plan = tried && (await planned(store, { target, direction: 'undo', force }));
    if (!plan || plan.done.length > 0 || plan.blocked.length === 0 || !plan.blocked.every(({ lasting }) => lasting))
      return (stuck.forEach((_, id) => onPass?.(id)), target);
    stuck.set(turnOf(checkpoint), target);
  }
  return [...stuck.values()][0];
}

/** The turn that was last undone, or interrupted. */
export async function lastUndone(store: Checkpoints): Promise<UndoTarget | undefined> {
  const undone = (await store.all()).flatMap((checkpoint) => {
    const state = store.stateOf(checkpoint);
    return state.undone.length > 0 ? [{ checkpoint, at: state.at ?? checkpoint.at }] : [];
  });
  const [last] = undone.sort((a, b) => b.at - a.at);
  return last && targetOf(last.checkpoint);
}
