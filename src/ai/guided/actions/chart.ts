import { msg } from '../../../shared/i18n';
import type { JsonObject } from '../../../shared/json';
import { CHART_TYPES } from '../../../shared/products';
import { tablesAmong } from '../../workspace/tables';
import { objectOf } from '../../requests/structured';
import { Dialogue, type Example } from '../../requests/dialogue';
import { UNFILLED, type Action } from './action';
import { callFor, tablesFor } from './calculate';
import { withMeantSign } from './calculate-signs';

const PROMPT =
  'Write one simple SQLite query for the chart, which gives the labels and then the numbers. Give the chart a title and a type.';
const SALES = 'Table sales(day DATE, shop TEXT, price NUMBER), 40 rows\n2024-05-02 | North | 12.5';
const ACCOUNT =
  'Table account(day DATE, payee TEXT, change NUMBER), 90 rows\n2024-05-02 | Tyre shop | -300\n2024-05-03 | Wages | 1800';
const example = (table: string, message: string, reply: JsonObject): Example => [
  `${table}\n\nThe user's message: ${message}\n${PROMPT}`,
  reply,
];
const EXAMPLES = [
  example(SALES, 'graph my takings month by month', {
    sql: "SELECT strftime('%Y-%m', day) AS Month, SUM(price) AS Takings FROM sales GROUP BY Month ORDER BY Month",
    title: 'Takings by month',
    type: 'bar',
  }),
  example(ACCOUNT, 'who do i pay the most? as a pie', {
    sql: 'SELECT payee AS Payee, -SUM(change) AS Paid FROM account WHERE change < 0 GROUP BY Payee ORDER BY Paid DESC',
    title: 'Payments by payee',
    type: 'pie',
  }),
];

export const chart: Action = {
  name: 'chart',
  about: 'draw a chart or graph from a table',
  needsFiles: true,
  tool: (workspace) => workspace.tool('chart'),
  async prepare(scene, tool) {
    const { turn, plan } = scene;
    const tables = (await tablesAmong(turn, await tablesFor({ ...scene, planned: [] }))).toReversed();
    if (tables.length === 0) return { problem: msg('engine.nothingToChart') };
    const dialogue = Dialogue.apart(turn, plan, EXAMPLES);
    const values = await dialogue.ask(
      `Now the user's own files.\n${tables.map(({ about }) => about).join('\n')}\n\n${dialogue.request}\n${PROMPT}`,
      objectOf({
        sql: { type: 'string', maxLength: 500 },
        title: { type: 'string', maxLength: 80 },
        type: { enum: [...CHART_TYPES] },
      }),
    );
    if (!values) return UNFILLED;
    return [
      {
        tool,
        values: { ...values, ...(await withMeantSign(scene, await callFor(scene, tables, String(values.sql)))) },
      },
    ];
  },
};
