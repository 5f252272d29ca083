import type { Direction, Obstacle } from '../../src/shared/changes';
import { findById, historyOf } from '../changes/history';
import { lastTarget, lastUndone, replay } from '../changes/undo';
import { shortId, titleOf } from './history';
import type { CommonOptions, Session } from './session';
import { confirm, note, print } from './terminal';

function adviceFor({ by }: Pick<Obstacle, 'by'>): string {
  return by ? ` Another change is in the way: wrenchy ${by.first} ${shortId(by.id)}` : '';
}

/** Without an id, undoes the last turn that changed files, or redoes the last that was undone. */
export async function undoOrRedo(
  { services, signal }: Session,
  direction: Direction,
  id: string | undefined,
  options: CommonOptions,
): Promise<number> {
  const { checkpoints } = services;
  let { yes } = options;
  // A --yes that was meant for the turn that is passed over must not go to another.
  const onPass = (turn: string): void => {
    yes = false;
    note(`The rest of ${shortId(turn)} still can't be undone, so this goes on to the turn before it.`);
  };
  const last = (): ReturnType<typeof lastUndone> =>
    direction === 'undo' ? lastTarget(checkpoints, yes, onPass) : lastUndone(checkpoints);
  const { target, only } =
    id === undefined ? { target: await last(), only: undefined } : await findById(checkpoints, id);
  if (!target) return (note(`There is nothing to ${direction}.`), 1);
  const own = 'turnId' in target ? target.turnId : target.callId;
  const [entry] = (await historyOf(services, { id: own })).entries;
  for (const force of yes ? [true] : [false, true]) {
    const { restored, conflicts, failures } = await replay(checkpoints, { target, direction, force, only }, signal);
    for (const line of restored) print(`${line}\n`);
    for (const failure of failures)
      note(`${failure.why.includes(failure.path) ? '' : `${failure.path}: `}${failure.why}${adviceFor(failure)}`);
    for (const { path, why, ...cause } of conflicts)
      note(
        `${why.startsWith(`${path} `) ? `${why} It was left as it is.` : `${path} was left as it is. ${why}`}${adviceFor(cause)}`,
      );
    if (restored.length + conflicts.length + failures.length === 0)
      note(
        entry?.state === 'interrupted'
          ? `${titleOf(entry)}: this was interrupted, and has been taken back.`
          : `That is ${direction === 'undo' ? 'undone' : 'in effect'} already.`,
      );
    if (conflicts.length === 0) return failures.length > 0 ? 1 : 0;
    if (!(await confirm(`${direction === 'undo' ? 'Undo' : 'Redo'} these too?`, false))) break;
  }
  note(`To ${direction} these too: wrenchy ${direction} ${id ?? shortId(own)} --yes`);
  return 1;
}
