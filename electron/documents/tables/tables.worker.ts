/** The thread that loads tables and runs SQL. */
import { parentPort } from 'node:worker_threads';
import { problemOf, type Problem } from '../../../src/shared/errors';
import { MAX_CHART_ROWS } from '../../../src/shared/products';
import { TableDatabase, type LoadedFile, type TableFile } from './database';
import type { TableQuery } from './single/answer';
import { queryTable, type TableResult } from './single/query';
import { describeTables, querySql, type SqlResult } from './sql/query';

const database = await TableDatabase.open();

const jobs = {
  sql: (files: LoadedFile[], sql: string | undefined): SqlResult =>
    sql === undefined ? describeTables(database, files) : querySql(database, files, sql),
  chart: (files: LoadedFile[], sql: string): SqlResult => querySql(database, files, sql, MAX_CHART_ROWS),
  table: ([file]: LoadedFile[], query: TableQuery): TableResult => queryTable(database, file!, query),
};

export type Jobs = typeof jobs;
export interface Request<K extends keyof Jobs = keyof Jobs> {
  job: K;
  files: TableFile[];
  query: Parameters<Jobs[K]>[1];
}
/** The thread has begun to read a file, or without one to run the query. */
export interface Stage {
  stage: { file?: string };
}
/** `stuck` says that the thread can't go on, and its process has to be ended. */
export type Reply = { value: unknown } | { problem: Problem; stuck?: boolean };

const post = (message: Stage | Reply): void => parentPort?.postMessage(message);

parentPort?.on('message', async ({ job, files, query }: Request) => {
  try {
    const loaded = await database.load(files, (file) => post({ stage: { file } }));
    post({ stage: {} });
    post({ value: jobs[job](loaded, query as never) });
  } catch (error) {
    post({ problem: problemOf(error) });
  }
});
