import { appendFileSync, existsSync, mkdirSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Method } from './methods/method';
import type { TaskSet } from './task';
import type { Entry } from './transcript';
import { versionOf } from './versions';

export interface RowKey {
  model: string;
  digest: string;
  method: Method['name'];
  variant: string;
  version: string;
  set: string;
  task: string;
  fingerprint: string;
}
export interface Outcome {
  done: boolean;
  harmed: boolean;
  /** A reply came from a recording, so the seconds mean nothing. */
  replayed: boolean;
  /** The prefix could not be read beforehand, so the seconds don't compare. */
  cold: boolean;
  seconds: number;
  firstCallSeconds?: number;
  /** Tokens read before the clock started, then read and written after it. */
  prefix: number;
  read: number;
  written: number;
  transcript: Entry[];
}
export interface Row extends RowKey, Outcome {
  kind: string;
  /** For the reader: where the project stood, and on what it ran. */
  commit: string;
  machine: string;
}

const keyOf = (key: RowKey): string =>
  [key.model, key.digest, key.method, key.variant, key.version, key.set, key.task, key.fingerprint].join('\n');

/** Results, appended as they come, so that an interrupted run resumes where it stopped. */
export class Ledger {
  private readonly rows = new Map<string, Row>();

  constructor(private readonly path: string) {
    mkdirSync(dirname(path), { recursive: true });
    for (const line of existsSync(path) ? readFileSync(path, 'utf8').split('\n') : []) {
      try {
        this.keep(JSON.parse(line) as Row);
      } catch {
        // A line cut short by the interruption: its task runs again.
      }
    }
  }

  get(key: RowKey): Row | undefined {
    return this.rows.get(keyOf(key));
  }

  add(row: Row): void {
    this.keep(row);
    appendFileSync(this.path, `\n${JSON.stringify(row)}`);
  }

  /** Oldest first. */
  all(): Row[] {
    return [...this.rows.values()];
  }

  /** The rows of one engine version and the baseline's, for the tasks as they are now and each model's last weights. */
  of(engine: string, sets: TaskSet[]): Row[] {
    const rows = this.all().filter((row) => {
      const task = sets.find(({ name }) => name === row.set)?.tasks.find(({ id }) => id === row.task);
      return task?.fingerprint === row.fingerprint && task && row.version === versionOf(row.method, task, engine);
    });
    const digests = new Map(rows.map((row) => [row.model, row.digest]));
    return rows.filter((row) => row.digest === digests.get(row.model));
  }

  private keep(row: Row): void {
    this.rows.delete(keyOf(row));
    this.rows.set(keyOf(row), row);
  }
}
