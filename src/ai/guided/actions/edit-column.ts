/** Told to take 5 off an item, a small model takes it off the cost as well as the price. */
import { objectOf } from '../../requests/structured';
import { Dialogue } from '../../requests/dialogue';
import type { Scene } from './action';
import type { Editable } from './edit-form';
import type { LineChange } from './edit-lines';
import { Rows } from './edit-rows';

const ALL = 'all of them';

/** Where a row's amounts change by one difference or to one value, the model says which column is meant, and the others keep theirs. */
export async function inMeantColumn(
  { turn, plan }: Scene,
  file: Editable,
  changes: LineChange[],
): Promise<LineChange[]> {
  const rows = Rows.of(file.path, file.text);
  const columns = changes.map((change) => rows?.shiftedAlike(change) ?? []).find(({ length }) => length > 0);
  if (!rows || !columns) return changes;
  const dialogue = Dialogue.apart(turn, plan);
  const values = await dialogue.ask(
    `${file.path}:\n${[...file.lines.keys()].join('\n')}\n\n${dialogue.request}\nWhich column is to change: ${columns.join(' or ')}? Reply as {"column": "…"}.`,
    objectOf({ column: { enum: [...columns, ALL] } }),
  );
  const others = columns.filter((column) => column !== values?.column);
  return others.length === columns.length ? changes : changes.map((change) => rows.keeping(others, change));
}
