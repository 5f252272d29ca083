import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { Change } from '../../electron/changes/change';
import type { Checkpoints } from '../../electron/changes/checkpoints';
import { exclusively } from '../../electron/changes/journal/journal';
import { replay } from '../../electron/changes/undo';
import { DocumentReader } from '../../electron/documents/reader';
import type { ChangeKind, Direction } from '../../src/shared/changes';
import type { JsonObject } from '../../src/shared/json';

export type Action = { turnId: string } & ({ kind: ChangeKind; values: JsonObject } | { direction: Direction });

const documents = new DocumentReader(join(import.meta.dirname, '..', '..', 'out', 'main'), () => '');

/** Plans a change, saves its checkpoint and makes it, or undoes or redoes a turn. */
export async function act(store: Checkpoints, folder: string, action: Action): Promise<void> {
  const { turnId } = action;
  if ('kind' in action) {
    await exclusively(store, async () =>
      (await Change.plan(action.kind, action.values, [folder], documents)).make(
        store,
        { callId: randomUUID(), turnId },
        {},
      ),
    );
    return;
  }
  const { conflicts, failures } = await replay(store, { target: { turnId }, direction: action.direction });
  const [obstacle] = [...conflicts, ...failures];
  if (obstacle) throw new Error(`${obstacle.path}: ${obstacle.why}`);
}
