/** Work on the whole database runs in a worker, on a connection of its own, so that the window never waits for it. */
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { messageOf, WrenchyError, type Problem } from '../../src/shared/errors';
import { DamagedDatabase } from './faults';
import type { Jobs } from './store.worker';

export interface Place {
  /** The folder with the built workers. */
  build: string;
  databasePath: string;
}

export type Outcome<T> = { value: T } | { problem: Problem } | { damage: string };

/** Settles once the worker has ended, and so has closed the database. */
export function runJob<Name extends keyof Jobs>(
  { build, databasePath }: Place,
  name: Name,
  input: Parameters<Jobs[Name]>[1],
): Promise<ReturnType<Jobs[Name]>> {
  return new Promise((resolve, reject) => {
    const failure = (cause: string): Outcome<never> => ({
      problem: { code: 'storage', message: `The work on ${databasePath} stopped early: ${cause}. Try again.` },
    });
    let outcome: Outcome<ReturnType<Jobs[Name]>> = failure('its worker ended');
    new Worker(join(build, 'store.worker.js'), { workerData: { databasePath, name, input } })
      .on('message', (message: typeof outcome) => (outcome = message))
      .on('error', (error) => (outcome = failure(messageOf(error))))
      .on('exit', () => {
        if ('value' in outcome) resolve(outcome.value);
        else if ('damage' in outcome) reject(new DamagedDatabase(databasePath, outcome.damage));
        else reject(new WrenchyError(outcome.problem.code, outcome.problem.message));
      });
  });
}
