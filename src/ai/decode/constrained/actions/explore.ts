import { isTable } from '../../../../shared/file-types';
import { isObject } from '../../../../shared/json';
import { baseName, clip, words } from '../../../../shared/text';
import { textOf, type ToolResult } from '../../../../shared/tools';
import { look } from '../../../workspace/look';
import { listOf, objectOf, TEXT } from '../../structured';
import type { Example } from '../dialogue';
import { UNFILLED, type Action, type Scene } from './action';

const NONE = '(none)';
/** A table that is further down among the opened files is there by chance. */
const LIKELY = 2;
const MAX_OFFERED = 12;
const OPENING_CHARS = 80;
const MAX_QUERIES = 3;
const MAX_SQL_CHARS = 500;
const MAX_FAULT_CHARS = 160;
const PROMPT = 'Write a simple SQLite query for each figure that is needed.';
const EXAMPLE: Example = [
  `Table sales(day DATE, shop TEXT, price NUMBER, paid TEXT), 40 rows\n2024-05-02 | North | 12.5 | yes\n\nThe user's message: which shop did best, and how much are we still owed\n${PROMPT}`,
  {
    sql: [
      'SELECT shop, SUM(price) AS takings FROM sales GROUP BY shop ORDER BY takings DESC',
      "SELECT SUM(price) AS owed FROM sales WHERE paid = 'no'",
    ],
  },
];

export const mayBeTable = (path: string): boolean => isTable(path) || path.endsWith('.json');

/** By the first word of its name, which is often all that a model writes. */
function namesTable(sql: string, path: string): boolean {
  const firstOf = (name: string): string | undefined => words(name.replaceAll('_', ' '))[0];
  return [...sql.matchAll(/\b(?:FROM|JOIN)\s+(\S+)/gi)].some(
    ([, name = '']) => firstOf(name) === firstOf(baseName(path)),
  );
}

function hasFigure(result?: ToolResult): boolean {
  const table = result?.structuredContent;
  return isObject(table) && Array.isArray(table.rows) && table.rows.flat().some(Boolean);
}

/** When no file was named or found, the model picks from the tables alone, which it does better than from all files. */
async function tablesFor({ turn, workspace, dialogue, files, planned, choices }: Scene): Promise<string[]> {
  const [best = ''] = files;
  if (planned.includes(best) && !planned.some(mayBeTable)) return [];
  const opened = files.filter((path, at) => mayBeTable(path) && (at < LIKELY || planned.includes(path)));
  if (files.length > 0 || workspace.namedIn(turn.current.question).length > 0) return opened;
  const tables = choices
    .filter((path) => isTable(path) && workspace.entry(path)?.kind === 'file')
    .slice(0, MAX_OFFERED);
  if (tables.length === 0 || workspace.tool('query')?.policy !== 'allow') return [];
  const openings = await turn.ports.tools.openings(workspace.server.id, tables);
  const lines = tables.map(
    (path, at) => `${path}: ${clip(openings[at]?.split('\n', 2).join(' / ') ?? '', OPENING_CHARS)}`,
  );
  const values = await dialogue.ask(
    `These are the tables:\n${lines.join('\n')}\n\n${dialogue.request}\nWhich table has the figures for it? Reply as {"table": "…"}, or with "${NONE}".`,
    objectOf({ table: { enum: [...tables, NONE] } }),
  );
  return tables.filter((path) => path === values?.table);
}

export const calculate: Action = {
  name: 'calculate',
  about: 'answer by adding up, counting, averaging or ranking the rows of tables',
  needsFiles: true,
  tool: (workspace) => workspace.tool('query'),
  async prepare(scene, tool) {
    const { turn, dialogue, isRetry } = scene;
    const tables: { path: string; about: string }[] = [];
    for (const path of await tablesFor(scene)) {
      const described = await look(turn, 'query', { paths: [path] });
      if (described) tables.unshift({ path, about: textOf(described, { structured: false }) });
    }
    if (tables.length === 0) return [];
    dialogue.rehearse([EXAMPLE]);
    const queries = { ...listOf({ type: 'string', maxLength: MAX_SQL_CHARS }, MAX_QUERIES), minItems: 1 };
    // A model that is only told to correct a query writes the same one again.
    const values = await dialogue.ask(
      isRetry
        ? `${dialogue.request}\nSay what was wrong, then write a simpler query, as {"fault": "…", "sql": ["SELECT …"]}.`
        : `Now the user's own tables.\n${tables.map(({ about }) => about).join('\n')}\n\n${dialogue.request}\n${PROMPT}`,
      objectOf({ ...(isRetry && { fault: { type: 'string', maxLength: MAX_FAULT_CHARS } }), sql: queries }),
    );
    const paths = tables.map(({ path }) => path);
    // The model knows the other tables from the listing.
    const others = (sql: string): string[] =>
      scene.choices.filter((path) => isTable(path) && !paths.includes(path) && namesTable(sql, path)).slice(0, LIKELY);
    const calls = [...new Set((values?.sql ?? []) as string[])].map((sql) => ({
      tool,
      values: { paths: [...paths, ...others(sql)], sql },
    }));
    // Beside a query that works, one that fails or gives nothing is mostly about a file that is no table, and misleads.
    const working: typeof calls = [];
    for (const call of calls.length > 1 ? calls : [])
      if (hasFigure(await look(turn, 'query', call.values))) working.push(call);
    return working.length > 0 ? working : calls.slice(0, 1);
  },
};

export const search: Action = {
  name: 'search',
  about: 'search inside all files, when none in the list looks right',
  exploratory: true,
  tool: (workspace) => workspace.tool('search'),
  async prepare({ dialogue }, tool) {
    const values = await dialogue.ask(
      `${dialogue.request}\nGive a few words that the file itself would use, as {"query": "…"}.`,
      objectOf({ query: TEXT }),
    );
    return values ? [{ tool, values: { ...values, limit: 4 } }] : UNFILLED;
  },
};
