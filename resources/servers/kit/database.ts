import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { loadDriver, Sqlite, type Value } from '../../../electron/system/sqlite';

/** An example's SQLite data: in `DATA_FILE`, or without it in memory. */
export class SampleDatabase extends Sqlite {
  /** `create` makes the tables and the samples, once. */
  static async open(create: (database: SampleDatabase) => void, path = process.env.DATA_FILE): Promise<SampleDatabase> {
    if (path) mkdirSync(dirname(path), { recursive: true });
    const database = new SampleDatabase(await loadDriver(), path || ':memory:');
    database.share();
    database.transaction(() => {
      if (database.all('SELECT 1 FROM sqlite_schema').length === 0) create(database);
    });
    return database;
  }

  insert(table: string, rows: Value[][]): void {
    for (const row of rows) this.run(`INSERT INTO ${table} VALUES (${row.map(() => '?').join()})`, ...row);
  }

  /** Some of a query's rows, and how many it has in all. */
  slice<Row>(sql: string, values: Value[], limit: number, offset: number): { rows: Row[]; total: number } {
    const [counted] = this.all<{ total: number }>(`SELECT count(*) AS total FROM (${sql})`, ...values);
    return { rows: this.all<Row>(`${sql} LIMIT ? OFFSET ?`, ...values, limit, offset), total: counted?.total ?? 0 };
  }
}

export function daysAgo(days: number): Date {
  const date = new Date();
  date.setDate(date.getDate() - days);
  return date;
}
