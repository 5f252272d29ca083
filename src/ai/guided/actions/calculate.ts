import { isBinaryName } from '../../../shared/changes';
import type { ToolPart } from '../../../shared/chat';
import { isTable } from '../../../shared/file-types';
import { isObject } from '../../../shared/json';
import { clip } from '../../../shared/text';
import type { ToolResult } from '../../../shared/tools';
import { SHORT_TABLE_ROWS } from '../../context/records';
import { look, openingsOf, textAt } from '../../workspace/quiet-calls';
import { isGrid } from '../../workspace/row-groups';
import { mayBeTable, tablesAmong, type TableFile } from '../../workspace/tables';
import { objectOf } from '../../requests/structured';
import { Dialogue, type Example } from '../../requests/dialogue';
import { perWish, type Action, type Call, type Scene } from './action';
import { copiedDayIn, namesTable, withChoicesBracketed, withJoin, withWholeNames } from './calculate-sql';

const NONE = '(none)';
/** A table that is further down among the opened files is there by chance. */
const LIKELY = 3;
const MAX_OFFERED = 12;
const OPENING_CHARS = 80;
const MAX_QUERIES = 3;
const MAX_SQL_CHARS = 500;
const MAX_FAULT_CHARS = 160;
const PROMPT = 'Write one simple SQLite query for each question. Figures from other files go in as numbers.';
const onlyASample = (day: string): string =>
  `The row of ${day} is only a sample. Write the queries again, and filter only by what the message asks for. A whole month is LIKE '${day.slice(0, 7)}%'.`;
const EXAMPLES: Example[] = [
  [
    `Table sales(day DATE, shop TEXT, price NUMBER, paid TEXT), 40 rows\n2024-05-02 | North | 12.5 | yes\n\nThe user's message: which shop did best, and how much are we still owed\n${PROMPT}`,
    {
      '1. Which shop sold the most?':
        'SELECT shop, SUM(price) AS takings FROM sales GROUP BY shop ORDER BY takings DESC',
      '2. How much is still owed?': "SELECT SUM(price) AS owed FROM sales WHERE paid = 'no'",
    },
  ],
  [
    `[Read postage.txt]\nNorth: 5\nSouth: 8\n\nThe user's message: whats it cost to post everything thats paid for\n${PROMPT}`,
    {
      '1. whats it cost to post everything thats paid for':
        "SELECT SUM(CASE shop WHEN 'North' THEN 5 WHEN 'South' THEN 8 END) AS postage FROM sales WHERE paid = 'yes'",
    },
  ],
];

/** Undefined for a result that is no table. */
function cellsIn(result?: ToolResult): unknown[] | undefined {
  const table = result?.structuredContent;
  return isObject(table) && Array.isArray(table.rows) ? table.rows.flat() : undefined;
}

/** The query that the table reader offers for one that searched the wrong column. */
function mendedIn(result?: ToolResult): unknown {
  return isObject(result?.structuredContent) ? result.structuredContent.mended : undefined;
}

/** Told of the right column, a small model searches both. */
async function mendedCall({ turn }: Scene): Promise<Call['values'] | undefined> {
  const call = turn.calls.at(-1);
  const callId = call?.status.state === 'done' && call.status.callId;
  const sql = callId && mendedIn(await turn.ports.tools.result(callId));
  return call && sql ? { ...call.arguments, sql } : undefined;
}

export function foundNothing(result?: ToolResult): boolean {
  return !!mendedIn(result) || !!cellsIn(result)?.every((cell) => cell === null);
}

/** When no file was named or found, the model picks from the tables alone, which it does better than from all files. */
export async function tablesFor({ turn, workspace, dialogue, files, planned, choices }: Scene): Promise<string[]> {
  const [best = ''] = files;
  if (planned.includes(best) && !planned.some(mayBeTable)) return [];
  const opened = files.filter((path, at) => mayBeTable(path) && (at < LIKELY || planned.includes(path)));
  if (files.length > 0 || workspace.namedIn(turn.current.question).length > 0) return opened;
  const tables = choices
    .filter((path) => isTable(path) && workspace.entry(path)?.kind === 'file')
    .slice(0, MAX_OFFERED);
  if (tables.length === 0 || workspace.tool('query')?.policy !== 'allow') return [];
  const openings = await openingsOf(turn, tables);
  const lines = tables.map(
    (path, at) => `${path}: ${clip(openings[at]?.split('\n', 2).join(' / ') ?? '', OPENING_CHARS)}`,
  );
  const values = await dialogue.ask(
    `These are the tables:\n${lines.join('\n')}\n\n${dialogue.request}\nWhich table has the figures for it? Reply as {"table": "…"}, or with "${NONE}".`,
    objectOf({ table: { enum: [...tables, NONE] } }),
  );
  return tables.filter((path) => path === values?.table);
}

/** The message may name another table than those that the model was shown. */
export async function callFor(
  { turn, choices, planned }: Scene,
  tables: TableFile[],
  sql: string,
): Promise<Call['values']> {
  const shown = tables.map(({ path }) => path);
  const others = choices.filter((path) => isTable(path) && !shown.includes(path) && namesTable(sql, path));
  const all = [...tables, ...(await tablesAmong(turn, others.slice(0, LIKELY)))];
  const names = all.flatMap((table) => table.names);
  const likeliest = all.flatMap((table) => (planned.includes(table.path) ? table.names : []));
  return { paths: all.map(({ path }) => path), sql: withChoicesBracketed(withWholeNames(sql, names, likeliest)) };
}

type Tried = { call: Call; result?: ToolResult };

/** A call with its result. One that fails as it is, and works with a second table joined, gives way to that one. */
async function tried({ turn }: Scene, tables: TableFile[], call: Call): Promise<Tried> {
  const result = await look(turn, 'query', call.values);
  const short = tables.filter(({ path, rows }) => rows <= SHORT_TABLE_ROWS && !isBinaryName(path));
  if (result || short.length < 2) return { call, result };
  const texts = await Promise.all(short.map(({ path }) => textAt(turn, path)));
  const joinable = short.map(({ names: [name = ''] }, at) => ({ name, text: texts[at] ?? '' }));
  const sql = withJoin(String(call.values.sql), joinable);
  const values = { ...call.values, sql };
  const joined = sql ? await look(turn, 'query', values) : undefined;
  return joined ? { call: { ...call, values }, result: joined } : { call };
}

/** Code has the figures of a register that was read. */
async function isCounted({ turn, files }: Scene, table?: TableFile): Promise<boolean> {
  if (!table || table.rows > SHORT_TABLE_ROWS || !files.includes(table.path)) return false;
  return isGrid((await textAt(turn, table.path)) ?? '');
}

export const calculate: Action = {
  name: 'calculate',
  about: 'answer by adding up, counting, averaging or ranking the rows of tables',
  needsFiles: true,
  tool: (workspace) => workspace.tool('query'),
  async prepare(scene, tool) {
    const { turn, workspace, plan, isRetry, wishes, files } = scene;
    const mended = isRetry && (await mendedCall(scene));
    if (mended) return [{ tool, values: mended }];
    const tables = (await tablesAmong(turn, await tablesFor(scene))).toReversed();
    if (tables.length === 0 || (await isCounted(scene, tables.at(-1)))) return [];
    const isBeside = (call: ToolPart): boolean =>
      workspace.roleOf(call) === 'query' || !mayBeTable(String(call.arguments.path));
    const dialogue = Dialogue.informed(turn, plan, EXAMPLES, isBeside);
    const samples = tables.map(({ about }) => about).join('\n');
    dialogue.tell(samples);
    // With room for more queries than there are questions, a model fills it with junk.
    const questions = [...wishes.slice(0, MAX_QUERIES - 1), wishes.slice(MAX_QUERIES - 1).join(' ')].filter(Boolean);
    const queries = perWish(questions, () => ({ type: 'string', maxLength: MAX_SQL_CHARS }));
    const fault = { type: 'string', maxLength: MAX_FAULT_CHARS };
    // A model that is only told to correct a query writes the same one again.
    const values = await dialogue.ask(
      isRetry
        ? `${dialogue.request}\nSay what was wrong, then write simpler queries, as {"fault": "…", "sql": {…}}.`
        : `${dialogue.request}\n${PROMPT}`,
      isRetry ? objectOf({ fault, sql: queries }) : queries,
    );
    const written = Object.values((isRetry ? values?.sql : values) ?? {});
    const day = copiedDayIn(written.join('\n'), samples, turn.current.question);
    const again = day && (await dialogue.ask(`${dialogue.request}\n${onlyASample(day)}`, queries));
    const calls: Call[] = [];
    for (const sql of new Set(again ? Object.values(again) : written))
      calls.push({ tool, values: await callFor(scene, tables, String(sql)) });
    // Where every row is in sight, the model does better to work it out than to mend its query.
    const isInSight = tables.every(({ path, rows }) => rows <= SHORT_TABLE_ROWS && files.includes(path));
    if (calls.length === 1 && !isInSight) return calls;
    // Beside a query that works, one that fails or gives nothing is mostly about a file that is no table, and misleads.
    const isTelling = (cells: unknown[] = []): boolean => {
      const figures = cells.filter((cell) => typeof cell === 'number');
      return isInSight ? (figures.length > 0 ? figures : cells).some(Boolean) : cells.some((cell) => cell !== null);
    };
    const results: Tried[] = [];
    for (const call of calls) results.push(await tried(scene, tables, call));
    const working = results.filter(({ result }) => isTelling(cellsIn(result)));
    turn.lacksQuery = working.length > 0 && working.length < calls.length;
    const lastHope = results.filter(({ result }) => !isInSight || (!isRetry && mendedIn(result))).slice(0, 1);
    return (working.length > 0 ? working : lastHope).map(({ call }) => call);
  },
};
