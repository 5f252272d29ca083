import { CHART_TYPES } from '../../../../shared/products';
import { tablesAmong } from '../../../workspace/tables';
import { objectOf } from '../../structured';
import { Dialogue, type Example } from '../dialogue';
import { UNFILLED, type Action } from './action';
import { callFor, tablesFor } from './calculate';

const PROMPT =
  'Write one simple SQLite query for the chart, which gives the labels and then the numbers. Give the chart a title and a type.';
const SALES = 'Table sales(day DATE, shop TEXT, price NUMBER, weight NUMBER), 40 rows\n2024-05-02 | North | 12.5 | 3';
const example = (message: string, sql: string, title: string, type: string): Example => [
  `${SALES}\n\nThe user's message: ${message}\n${PROMPT}`,
  { sql, title, type },
];
const EXAMPLES = [
  example(
    'graph my takings month by month',
    "SELECT strftime('%Y-%m', day) AS Month, SUM(price) AS Takings FROM sales GROUP BY Month ORDER BY Month",
    'Takings by month',
    'bar',
  ),
  example(
    'which shop brings in what? as a pie',
    'SELECT shop AS Shop, SUM(price) AS Takings FROM sales GROUP BY Shop ORDER BY Takings DESC',
    'Takings by shop',
    'pie',
  ),
];

export const chart: Action = {
  name: 'chart',
  about: 'draw a chart or graph from a table',
  needsFiles: true,
  tool: (workspace) => workspace.tool('chart'),
  async prepare(scene, tool) {
    const { turn, plan } = scene;
    const tables = (await tablesAmong(turn, await tablesFor({ ...scene, planned: [] }))).toReversed();
    if (tables.length === 0) return { problem: 'I found no table to chart. Name its file.' };
    const dialogue = Dialogue.apart(turn, plan, EXAMPLES);
    const values = await dialogue.ask(
      `Now the user's own files.\n${tables.map(({ about }) => about).join('\n')}\n\n${dialogue.request}\n${PROMPT}`,
      objectOf({
        sql: { type: 'string', maxLength: 500 },
        title: { type: 'string', maxLength: 80 },
        type: { enum: [...CHART_TYPES] },
      }),
    );
    return values ? [{ tool, values: { ...values, ...(await callFor(scene, tables, String(values.sql))) } }] : UNFILLED;
  },
};
