import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { loadDriver, type Handle, type Value } from '../../../electron/system/sqlite';

/** An example's SQLite data: in `DATA_FILE`, or without it in memory. */
export class SampleDatabase {
  private constructor(private readonly handle: Handle) {}

  /** `create` makes the tables and the samples, once. */
  static async open(create: (database: SampleDatabase) => void, path = process.env.DATA_FILE): Promise<SampleDatabase> {
    const { DatabaseSync } = await loadDriver();
    if (path) mkdirSync(dirname(path), { recursive: true });
    const database = new SampleDatabase(new DatabaseSync(path || ':memory:'));
    database.exec('PRAGMA busy_timeout = 5000; PRAGMA foreign_keys = ON');
    await database.useLog();
    database.transaction(() => {
      if (database.all('SELECT 1 FROM sqlite_schema').length === 0) create(database);
    });
    return database;
  }

  /** The app and the command may start together, and changing the journal mode doesn't wait for a lock. */
  private async useLog(attempts = 50): Promise<void> {
    try {
      this.exec('PRAGMA journal_mode = WAL');
    } catch (error) {
      if (attempts === 0 || !String(error).includes('locked')) throw error;
      await delay(20);
      await this.useLog(attempts - 1);
    }
  }

  exec(sql: string): void {
    this.handle.exec(sql);
  }

  all<Row>(sql: string, ...values: Value[]): Row[] {
    return this.handle.prepare(sql).all(...values) as Row[];
  }

  insert(table: string, rows: Value[][]): void {
    for (const row of rows)
      this.handle.prepare(`INSERT INTO ${table} VALUES (${row.map(() => '?').join()})`).run(...row);
  }

  /** Some of a query's rows, and how many it has in all. */
  slice<Row>(sql: string, values: Value[], limit: number, offset: number): { rows: Row[]; total: number } {
    const [counted] = this.all<{ total: number }>(`SELECT count(*) AS total FROM (${sql})`, ...values);
    return { rows: this.all<Row>(`${sql} LIMIT ? OFFSET ?`, ...values, limit, offset), total: counted?.total ?? 0 };
  }

  /** Takes the write lock first, so that what `work` reads is still true when it writes. */
  transaction<T>(work: () => T): T {
    this.exec('BEGIN IMMEDIATE');
    try {
      const result = work();
      this.exec('COMMIT');
      return result;
    } catch (error) {
      this.exec('ROLLBACK');
      throw error;
    }
  }
}

export function daysAgo(days: number): Date {
  const date = new Date();
  date.setDate(date.getDate() - days);
  return date;
}
