import { parentPort, workerData } from 'node:worker_threads';
import { problemOf } from '../../src/shared/errors';
import { writeBackup } from './backups';
import { Database } from './database';
import { DamagedDatabase, storageError } from './faults';
import type { Outcome } from './jobs';
import { writeExport } from './transfer/export';
import { importFile } from './transfer/import';

const JOBS = {
  backUp(database: Database, _input: undefined): void {
    database.check();
    writeBackup(database, 'daily');
  },
  export: writeExport,
  import: importFile,
};
export type Jobs = typeof JOBS;

const { databasePath, name, input } = workerData as { databasePath: string; name: keyof Jobs; input: never };
let database: Database | undefined;
let outcome: Outcome<unknown>;
try {
  database = await Database.open(databasePath);
  outcome = { value: JOBS[name](database, input) };
} catch (error) {
  outcome =
    error instanceof DamagedDatabase
      ? { damage: error.damage }
      : { problem: problemOf(storageError(error, databasePath)) };
} finally {
  database?.close();
}
parentPort?.postMessage(outcome);
