/** Work on the whole database runs in a worker, on a connection of its own, so that the window never waits for it. */
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { errorFrom, messageOf, type Problem } from '../../src/shared/errors';
import { msg, withCodes, type Msg } from '../../src/shared/i18n';
import { DamagedDatabase } from './faults';
import type { Jobs } from './store.worker';

export interface Place {
  /** The folder with the built workers. */
  build: string;
  databasePath: string;
}

export type Outcome<T> = { value: T } | { problem: Problem } | { damage: Msg };

/** Settles once the worker has ended, and so has closed the database. */
export function runJob<Name extends keyof Jobs>(
  { build, databasePath }: Place,
  name: Name,
  input: Parameters<Jobs[Name]>[1],
): Promise<ReturnType<Jobs[Name]>> {
  return new Promise((resolve, reject) => {
    const failure = (cause: Msg): Outcome<never> => ({
      problem: { code: 'storage', ...withCodes({ message: msg('store.workStoppedEarly', { databasePath, cause }) }) },
    });
    let outcome: Outcome<ReturnType<Jobs[Name]>> = failure(msg('store.itsWorkerEnded'));
    new Worker(join(build, 'store.worker.js'), { workerData: { databasePath, name, input } })
      .on('message', (message: typeof outcome) => (outcome = message))
      .on('error', (error) => (outcome = failure(messageOf(error))))
      .on('exit', () => {
        if ('value' in outcome) resolve(outcome.value);
        else if ('damage' in outcome) reject(new DamagedDatabase(databasePath, outcome.damage));
        else reject(errorFrom(outcome.problem));
      });
  });
}
