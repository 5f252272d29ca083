import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { messageOf, WrenchyError } from '../../src/shared/errors';
import { MIGRATIONS } from './migrations';

type Value = string | number | null;
interface Statement {
  run(...values: Value[]): unknown;
  all(...values: Value[]): unknown[];
}
interface Handle {
  exec(sql: string): void;
  prepare(sql: string): Statement;
  close(): void;
}
interface Driver {
  DatabaseSync: new (path: string) => Handle;
}

/** Electron and Node 22 have SQLite built in; on Node 20 a package has the same API. */
async function loadDriver(): Promise<Driver> {
  const { emitWarning } = process;
  // Node 22 calls the module experimental, on the command's stderr.
  process.emitWarning = () => undefined;
  const builtIn = process.getBuiltinModule('node:sqlite') as Driver | undefined;
  process.emitWarning = emitWarning;
  return builtIn ?? ((await import('@photostructure/sqlite')) as Driver);
}

export class Database {
  private readonly statements = new Map<string, Statement>();

  private constructor(private readonly handle: Handle) {}

  static async open(path: string): Promise<Database> {
    const { DatabaseSync } = await loadDriver();
    let database: Database | undefined;
    try {
      mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
      database = new Database(new DatabaseSync(path));
      database.migrate();
      return database;
    } catch (error) {
      database?.close();
      throw new WrenchyError('storage', `${path} can't be opened, and was left as it is: ${messageOf(error)}`);
    }
  }

  private migrate(): void {
    const version = (): number => this.get<{ user_version: number }>('PRAGMA user_version')?.user_version ?? 0;
    this.handle.exec('PRAGMA busy_timeout = 10000');
    if (version() > MIGRATIONS.length) throw new Error('it was saved by a newer Wrenchy. Update Wrenchy.');
    // Changing the journal mode ignores the busy time-out, so two first starts at once have to take turns.
    for (let attempt = 1; ; attempt++) {
      try {
        this.handle.exec('PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON');
        break;
      } catch (error) {
        if (attempt === 100 || !messageOf(error).includes('locked')) throw error;
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);
      }
    }
    if (version() === MIGRATIONS.length) return;
    this.transaction(() => {
      for (const migration of MIGRATIONS.slice(version())) this.handle.exec(migration);
      this.handle.exec(`PRAGMA user_version = ${MIGRATIONS.length}`);
    });
  }

  private prepare(sql: string): Statement {
    const statement = this.statements.get(sql) ?? this.handle.prepare(sql);
    this.statements.set(sql, statement);
    return statement;
  }

  run(sql: string, ...values: Value[]): void {
    try {
      this.prepare(sql).run(...values);
    } catch (error) {
      throw new WrenchyError('storage', `Wrenchy could not save: ${messageOf(error)}.`);
    }
  }

  all<T>(sql: string, ...values: Value[]): T[] {
    return this.prepare(sql).all(...values) as T[];
  }

  get<T>(sql: string, ...values: Value[]): T | undefined {
    return this.all<T>(sql, ...values)[0];
  }

  transaction<T>(work: () => T): T {
    this.handle.exec('BEGIN IMMEDIATE');
    try {
      const result = work();
      this.handle.exec('COMMIT');
      return result;
    } catch (error) {
      try {
        this.handle.exec('ROLLBACK');
      } catch {
        // After a full disk SQLite has rolled back already.
      }
      throw error;
    }
  }

  close(): void {
    this.handle.close();
  }
}

/** Whether the process that left a row marked as running is still there. */
export function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}
