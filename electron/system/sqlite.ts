/** The one way to SQLite: for the app's data, the search index, tables, locks and the example servers. */
import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { messageOf } from '../../src/shared/errors';
import { pause } from './files';

export type Value = string | number | Uint8Array | null;

export interface Statement {
  run(...values: Value[]): unknown;
  all(...values: Value[]): unknown[];
  columns(): { name: string }[];
  setReadBigInts(on: boolean): void;
  setReturnArrays(on: boolean): void;
}

interface Handle {
  exec(sql: string): void;
  prepare(sql: string): Statement;
  function(name: string, body: (...values: Value[]) => Value): void;
  /** With the package, the file stays open until every statement that was prepared has been collected. */
  close(): void;
}

export interface Driver {
  DatabaseSync: new (path: string, options?: { readOnly: boolean }) => Handle;
}

/** Electron and Node 22.16 have SQLite built in, with all of the above; on older ones a package has the same API. */
export async function loadDriver(): Promise<Driver> {
  const { emitWarning } = process;
  // Node 22 calls the module experimental, on the command's stderr.
  process.emitWarning = () => undefined;
  const builtIn = process.getBuiltinModule('node:sqlite') as
    (Driver & { StatementSync: { prototype: object } }) | undefined;
  process.emitWarning = emitWarning;
  if (builtIn && 'setReturnArrays' in builtIn.StatementSync.prototype) return builtIn;
  return (await import('@photostructure/sqlite')) as Driver;
}

/** By code and by wording, since the driver for Node 20 leaves the code off a statement's errors. */
export function isSqliteError(error: unknown, codes: number[], wording: RegExp): boolean {
  const { errcode } = error as { errcode?: number };
  return errcode === undefined ? wording.test(messageOf(error)) : codes.includes(errcode & 0xff);
}

export const isBusy = (error: unknown): boolean => isSqliteError(error, [5], /database is locked/);

const BUSY_MS = 10_000;

/** One connection. An empty path gives a database that spills to a private file, and `:memory:` one that doesn't. */
export class Sqlite {
  private readonly handle: Handle;
  private readonly statements = new Map<string, Statement>();
  private inTransaction = false;

  constructor(
    protected readonly driver: Driver,
    readonly path: string,
    { readOnly = false, busyMs = BUSY_MS } = {},
  ) {
    this.handle = new driver.DatabaseSync(path, { readOnly });
    this.handle.exec(`PRAGMA busy_timeout = ${busyMs}`);
  }

  /** What is thrown in the place of the driver's error. */
  protected failure(error: unknown): unknown {
    return error;
  }

  private attempt<T>(work: () => T): T {
    try {
      return work();
    } catch (error) {
      throw this.failure(error);
    }
  }

  /** For a file that several processes use at once. */
  protected share(): void {
    // Changing the journal mode ignores the busy time-out, so two first starts at once have to take turns.
    for (let attempt = 1; ; attempt++) {
      try {
        return this.handle.exec('PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON');
      } catch (error) {
        if (attempt === 100 || !isBusy(error)) throw this.failure(error);
        pause(20);
      }
    }
  }

  /** Gives false at once if another connection stands in the way. */
  execUnlessBusy(sql: string): boolean {
    try {
      this.handle.exec(`PRAGMA busy_timeout = 0; ${sql}`);
      return true;
    } catch (error) {
      if (isBusy(error)) return false;
      throw this.failure(error);
    }
  }

  exec(sql: string): void {
    this.attempt(() => this.handle.exec(sql));
  }

  define(name: string, body: (...values: Value[]) => Value): void {
    this.handle.function(name, body);
  }

  /** For a statement that is set up in its own way, or not worth keeping. */
  prepare(sql: string): Statement {
    return this.attempt(() => this.handle.prepare(sql));
  }

  private kept(sql: string): Statement {
    const statement = this.statements.get(sql) ?? this.prepare(sql);
    this.statements.set(sql, statement);
    return statement;
  }

  run(sql: string, ...values: Value[]): void {
    this.attempt(() => this.kept(sql).run(...values));
  }

  all<Row>(sql: string, ...values: Value[]): Row[] {
    return this.attempt(() => this.kept(sql).all(...values) as Row[]);
  }

  get<Row>(sql: string, ...values: Value[]): Row | undefined {
    return this.all<Row>(sql, ...values)[0];
  }

  /** Within another transaction, it is part of that one. A `DEFERRED` one that only reads holds nobody up. */
  transaction<T>(work: () => T, mode: 'IMMEDIATE' | 'DEFERRED' = 'IMMEDIATE'): T {
    if (this.inTransaction) return work();
    this.exec(`BEGIN ${mode}`);
    this.inTransaction = true;
    try {
      const result = work();
      this.exec('COMMIT');
      return result;
    } catch (error) {
      try {
        this.handle.exec('ROLLBACK');
      } catch {
        // After a full disk SQLite has rolled back already.
      }
      throw error;
    } finally {
      this.inTransaction = false;
    }
  }

  close(): void {
    this.handle.close();
  }
}

/**
 * Locks an empty file until the connection closes, or gives nothing if another has it. The system lifts the lock however
 * its holder ends, while a lock folder would need a guess at when it is stale.
 */
export function lockFile(driver: Driver, path: string): Sqlite | undefined {
  mkdirSync(dirname(path), { recursive: true });
  const lock = new Sqlite(driver, path);
  let isHeld = false;
  try {
    isHeld = lock.execUnlessBusy('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
    return isHeld ? lock : undefined;
  } finally {
    if (!isHeld) lock.close();
  }
}
