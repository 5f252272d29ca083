import { lastTarget, undo as undoChanges } from '../changes/undo';
import type { CommonOptions, Session } from './session';
import { confirm, note, print } from './terminal';

/** Takes back the last turn that changed files. Run again, it takes back the one before. */
export async function undo({ services: { checkpoints } }: Session, options: CommonOptions): Promise<number> {
  const target = await lastTarget(checkpoints);
  if (!target) return (note('There is nothing to undo.'), 1);
  for (const force of [false, true]) {
    const { restored, conflicts, failures } = await undoChanges(checkpoints, target, force);
    for (const line of restored) print(`${line}\n`);
    for (const { why } of failures) note(why);
    for (const { path, why } of conflicts) note(`${path} was left as it is. ${why}`);
    if (conflicts.length === 0) return failures.length > 0 ? 1 : 0;
    if (!(await confirm('Undo these too?', options.yes))) break;
  }
  note('Add --yes to undo these too.');
  return 1;
}
