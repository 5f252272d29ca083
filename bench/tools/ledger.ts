import { appendFileSync, existsSync, mkdirSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';

export interface RowKey {
  model: string;
  method: string;
  version: string;
  suite: string;
  task: string;
}
export interface Outcome {
  done: boolean;
  harmed?: boolean;
  heldOut?: boolean;
  seconds: number;
  reply?: string;
  transcript?: unknown[];
}
export type Row = RowKey & Outcome;

const keyOf = (key: RowKey): string => [key.model, key.method, key.version, key.suite, key.task].join('\n');

/** Results, appended as they come, so that an interrupted run resumes where it stopped. */
export class Ledger {
  private readonly rows = new Map<string, Row>();

  constructor(private readonly path: string) {
    mkdirSync(dirname(path), { recursive: true });
    for (const line of existsSync(path) ? readFileSync(path, 'utf8').split('\n') : []) {
      try {
        const row = JSON.parse(line) as Row;
        this.rows.set(keyOf(row), row);
      } catch {
        // A line cut short by the interruption: its task runs again.
      }
    }
  }

  has(key: RowKey): boolean {
    return this.rows.has(keyOf(key));
  }

  add(row: Row): void {
    this.rows.set(keyOf(row), row);
    appendFileSync(this.path, `\n${JSON.stringify(row)}`);
    const verdict = `${row.done ? 'done' : 'FAILED'}${row.harmed ? ' HARMED' : ''}`;
    console.log(`${row.model} ${row.method} ${row.suite}/${row.task}: ${verdict} ${row.seconds.toFixed(1)} s`);
  }

  all(): Row[] {
    return [...this.rows.values()];
  }
}
