/** A bank's export has payments and income in one column. A small model adds them all up, and calls that spending. */
import { escapeRegExp } from '../../../shared/text';
import { look } from '../../workspace/quiet-calls';
import { classify, type Question } from '../classify';
import type { Call, Scene } from './action';

const [OUT, IN, BOTH] = ['money going out', 'money coming in', 'both or something else'];
const SIDE: Question<string> = {
  key: 'side',
  text: `Is that about ${OUT}, ${IN}, or ${BOTH}?`,
  examples: {
    'who do i pay the most': OUT,
    'graph my earnings by month': IN,
    'whats left over each month': BOTH,
    'wofür geht mein Geld drauf': OUT,
    'plot the temperatures': BOTH,
  },
};

/** The query with its sum kept to the side that the message means, if most of the column is below zero and the query ignores that. */
export async function withMeantSign({ turn, plan }: Scene, values: Call['values']): Promise<Call['values']> {
  const sql = String(values.sql);
  const [, column, table] = /\bSUM\(("[^"]+"|\w+)\)[^]*?\bFROM ("[^"]+"|\w+)/i.exec(sql) ?? [];
  if (!column || new RegExp(`${escapeRegExp(column)} *[<>]`, 'i').test(sql)) return values;
  const signs = await look(turn, 'query', { paths: values.paths, sql: `SELECT avg(${column} < 0) FROM ${table}` });
  const [[below = 0] = []] = (signs?.structuredContent?.rows ?? []) as number[][];
  // Where most rows are above zero, those below may as well be refunds.
  const side = below >= 0.5 ? await classify(turn, plan, SIDE) : BOTH;
  if (side !== OUT && side !== IN) return values;
  const kept =
    side === OUT ? `CASE WHEN ${column} < 0 THEN -${column} END` : `CASE WHEN ${column} > 0 THEN ${column} END`;
  return {
    ...values,
    sql: sql.replace(new RegExp(`-?\\bSUM\\(${escapeRegExp(column)}\\)`, 'gi'), () => `SUM(${kept})`),
  };
}
