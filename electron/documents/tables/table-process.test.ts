import { expect, onTestFinished, test } from 'vitest';
import { BUILD } from '../../../tests/support/world';
import { TableProcess } from './table-process';

const ENDLESS = 'WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n)';

function start(limit) {
  const read = { seconds: 60, megabytes: 1500 };
  const tables = new TableProcess(BUILD, { read, query: { ...read, ...limit }, idleSeconds: 60 });
  onTestFinished(() => tables.end());
  const run = async (query, signal = new AbortController().signal) =>
    (await tables.run({ job: 'sql', files: [], query }, signal)).rows;
  return { tables, run };
}

test.each([
  [{ seconds: 1 }, `${ENDLESS} SELECT count(*) FROM n`, 'takes over 1 seconds'],
  [{ seconds: 1 }, `${ENDLESS} SELECT i FROM n`, 'takes over 1 seconds'],
  [{ megabytes: 50 }, `${ENDLESS} SELECT count(DISTINCT hex(zeroblob(999)) || i) FROM n`, 'needs too much memory'],
  [{}, `${ENDLESS} SELECT count(*) FROM n`, 'timeout', 300],
])('with %j, the process that runs %s is ended and the next query works', async (limit, sql, cause, abortMs) => {
  const { tables, run } = start(limit);
  await run('SELECT 1');
  const { pid } = tables;
  await expect(run(sql, abortMs && AbortSignal.timeout(abortMs))).rejects.toThrow(cause);
  await expect
    .poll(() =>
      Promise.resolve()
        .then(() => process.kill(pid, 0))
        .catch(({ code }) => code),
    )
    .toBe('ESRCH');
  expect(await run('SELECT 2')).toEqual([[2]]);
});
