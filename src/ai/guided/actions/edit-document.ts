/** The form for a change to a workbook or a Word file. */
import { msg } from '../../../shared/i18n';
import type { JsonObject } from '../../../shared/json';
import { clip, filledLines, fold } from '../../../shared/text';
import type { Tool } from '../../../shared/tools';
import { isTable } from '../../../shared/file-types';
import { textOfSources } from '../../jobs/extract';
import { excerptOf } from '../../jobs/reading';
import { look } from '../../workspace/quiet-calls';
import { listOf, objectOf } from '../../requests/structured';
import { Dialogue, type Example } from '../../requests/dialogue';
import { UNFILLED, type Outcome, type Scene } from './action';

const MAX_CHARS = 3000;
const MAX_CHANGES = 8;
const VALUE = { type: 'string', maxLength: 300 };

const SHEET = 'Give the cells to change and the rows to add.';
const GUESTS = 'guests.xlsx:\nGuest | Seats | Coming\nLena Ott | 2 | yes\nOmar Diaz | 1 | maybe';
const SHEET_EXAMPLES: Example[] = [
  [
    `${GUESTS}\n\nThe user's message: omar said yes\n${SHEET}`,
    { change: [{ at: 'Omar Diaz | 1 | maybe', column: 'Coming', value: 'yes' }], new_rows: [] },
  ],
  [
    `${GUESTS}\n\nThe user's message: the bergs are coming, a couple\n${SHEET}`,
    { change: [], new_rows: [{ Guest: 'The Bergs', Seats: '2', Coming: 'yes' }] },
  ],
];

const TEXT = 'Give each piece of the text that has to change, exactly as it stands, with what it becomes.';
const TEXT_EXAMPLES: Example[] = [
  [
    `note.docx:\nDear Mr Diaz,\nThe plumber comes on 23 May at 8:30. It costs 310.\n\nThe user's message: its the 30th now, same time\n${TEXT}`,
    { replace: [{ from: '23 May', to: '30 May' }] },
  ],
];

async function sheetEdits({ turn, plan }: Scene, path: string, text: string): Promise<JsonObject | undefined> {
  const tables = ((await look(turn, 'query', { paths: [path] }))?.structuredContent?.tables ?? []) as {
    columns: { name: string }[];
  }[];
  const titles = tables
    .map(({ columns }) => columns.map(({ name }) => name).filter((name) => text.includes(name)))
    .filter(({ length }) => length > 0);
  if (titles.length === 0) return undefined;
  const change = objectOf({
    at: { enum: filledLines(text) },
    column: { enum: [...new Set(titles.flat())] },
    value: VALUE,
  });
  const row = { anyOf: titles.map((names) => objectOf(Object.fromEntries(names.map((name) => [name, VALUE])))) };
  const dialogue = Dialogue.apart(turn, plan, SHEET_EXAMPLES);
  const values = await dialogue.ask(
    `Now the user's own file.\n${path}:\n${text}\n\n${dialogue.request}\n${SHEET}`,
    objectOf({ change: listOf(change, MAX_CHANGES), new_rows: listOf(row, MAX_CHANGES) }),
  );
  if (!values) return undefined;
  const changes = values.change as { at: string; column: string; value: string }[];
  const cellsOf = (line: string): string[] => line.split(' | ').map(fold);
  const nameIn = (cells: string[]): string | undefined => cells.find((cell) => /\p{L}/u.test(cell));
  // Beside a change, a small model writes the row's other cells again, and the whole row once more as a new one.
  const real = changes.filter(({ at, value }) => !/\p{L}/u.test(value) || !cellsOf(at).includes(fold(value)));
  const changed = real.map(({ at }) => nameIn(cellsOf(at)));
  const added = (values.new_rows as Record<string, string>[]).filter(
    (row) => !changed.includes(nameIn(Object.values(row).map(fold)) ?? ''),
  );
  return { cells: real.map(({ at, ...rest }) => ({ row: at, ...rest })), add_rows: added };
}

async function textEdits({ turn, plan }: Scene, path: string, text: string): Promise<JsonObject | undefined> {
  const dialogue = Dialogue.apart(turn, plan, TEXT_EXAMPLES);
  const values = await dialogue.ask(
    `Now the user's own file.\n${path}:\n${text}\n\n${dialogue.request}\n${TEXT}`,
    objectOf({ replace: listOf(objectOf({ from: VALUE, to: VALUE }), MAX_CHANGES) }),
  );
  const pairs = (values?.replace as { from: string; to: string }[] | undefined)?.filter(({ from, to }) => from !== to);
  return pairs && { replace: pairs.map(({ from, to }) => ({ old: from, new: to })) };
}

export async function editDocument(scene: Scene, tool: Tool, path: string): Promise<Outcome> {
  const { turn, wishes } = scene;
  const text = clip(textOfSources(await excerptOf(turn, path, wishes.join(' '), MAX_CHARS).catch(() => [])), MAX_CHARS);
  const edits = text ? await (isTable(path) ? sheetEdits : textEdits)(scene, path, text) : undefined;
  if (!edits) return UNFILLED;
  const given = Object.entries(edits).filter(([, list]) => (list as unknown[]).length > 0);
  return given.length > 0
    ? [{ tool, values: { path, ...Object.fromEntries(given) } }]
    : { problem: msg('engine.nothingToChange', { path }), isIdle: true };
}
