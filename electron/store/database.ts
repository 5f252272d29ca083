import { existsSync, mkdirSync, rmSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { WrenchyError } from '../../src/shared/errors';
import { loadDriver, type Driver, type Handle, type Statement, type Value } from '../system/sqlite';
import { lastBackup, writeBackup } from './backups';
import { damaged, DamagedDatabase, isBusy, storageError, suspicionOf } from './faults';
import { findDamage } from './integrity';
import { MIGRATIONS } from './migrations';
import { Owners } from './owners';

type Opener = new (path: string, options: { readOnly: boolean }) => Handle;

export function pause(ms: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
}

/** One connection. Every failure leaves it as a `WrenchyError` with the code `storage`. */
export class Database {
  readonly owners: Owners;
  private readonly handle: Handle;
  private readonly statements = new Map<string, Statement>();
  private inTransaction = false;

  private constructor(
    private readonly driver: Driver,
    readonly path: string,
    readOnly: boolean,
  ) {
    this.handle = new (driver.DatabaseSync as Opener)(path, { readOnly });
    this.owners = new Owners(driver, `${path}-owners`);
    this.exec('PRAGMA busy_timeout = 10000');
  }

  /** Creates or upgrades the file as need be. One that is newer, or a `DamagedDatabase`, is refused unchanged. */
  static async open(path: string): Promise<Database> {
    const driver = await loadDriver();
    let database: Database | undefined;
    try {
      mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
      if (existsSync(path)) Database.inspect(driver, path);
      database = new Database(driver, path, false);
      database.configure();
      database.migrate();
      return database;
    } catch (error) {
      database?.close();
      throw storageError(error, path);
    }
  }

  private static inspect(driver: Driver, path: string): void {
    if (statSync(path).size === 0) {
      if (lastBackup(path)) throw new DamagedDatabase(path, 'it is empty');
      return;
    }
    // On closing, a writer would fold a log that is there into the file, and a reader would leave a new one behind.
    const database = new Database(driver, path, existsSync(`${path}-wal`));
    try {
      const version = database.version();
      if (version < MIGRATIONS.length || existsSync(suspicionOf(path))) database.check();
      // Reads the whole schema, so that a file that was cut short fails here.
      database.get('SELECT count(*) FROM sqlite_schema');
      rmSync(suspicionOf(path), { force: true });
    } finally {
      database.close();
    }
  }

  private version(): number {
    const version = this.get<{ user_version: number }>('PRAGMA user_version')?.user_version ?? 0;
    if (version <= MIGRATIONS.length) return version;
    throw new WrenchyError(
      'storage',
      `${this.path} was saved by a newer Wrenchy, and was left as it is. Update Wrenchy.`,
    );
  }

  private configure(): void {
    // Changing the journal mode ignores the busy time-out, so two first starts at once have to take turns.
    for (let attempt = 1; ; attempt++) {
      try {
        return this.handle.exec(
          `PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON;
           PRAGMA journal_size_limit = 16777216`,
        );
      } catch (error) {
        if (attempt === 100 || !isBusy(error)) throw error;
        pause(20);
      }
    }
  }

  private migrate(): void {
    const found = this.version();
    if (found === MIGRATIONS.length) return;
    if (found > 0) writeBackup(this, `v${found}`);
    this.transaction(() => {
      for (const { sql, backfill } of MIGRATIONS.slice(this.version())) {
        this.exec(sql);
        backfill?.(this);
      }
      this.exec(`PRAGMA user_version = ${MIGRATIONS.length}`);
    });
  }

  /** Reads everything, and throws a `DamagedDatabase` if anything is wrong. */
  check(): void {
    const damage = findDamage(this);
    if (damage) throw damaged(this.path, damage);
  }

  /** Writes a compact copy to a new file, and reads it back to be sure of it. */
  copyTo(path: string): void {
    this.run('VACUUM INTO ?', path);
    const copy = new Database(this.driver, path, true);
    try {
      copy.check();
    } catch {
      // It is not the original that is damaged.
      throw new WrenchyError('storage', `A backup of ${this.path} did not read back whole. Check the disk.`);
    } finally {
      copy.close();
    }
  }

  private attempt<T>(work: () => T): T {
    try {
      return work();
    } catch (error) {
      throw storageError(error, this.path);
    }
  }

  private exec(sql: string): void {
    this.attempt(() => this.handle.exec(sql));
  }

  private prepare(sql: string): Statement {
    const statement = this.statements.get(sql) ?? this.handle.prepare(sql);
    this.statements.set(sql, statement);
    return statement;
  }

  run(sql: string, ...values: Value[]): void {
    this.attempt(() => this.prepare(sql).run(...values));
  }

  all<T>(sql: string, ...values: Value[]): T[] {
    return this.attempt(() => this.prepare(sql).all(...values) as T[]);
  }

  get<T>(sql: string, ...values: Value[]): T | undefined {
    return this.all<T>(sql, ...values)[0];
  }

  /** Parses a JSON column. SQLite keeps no checksums, so this is where damage inside a text shows. */
  parse<T>(json: string): T {
    try {
      return JSON.parse(json) as T;
    } catch {
      throw damaged(this.path, 'a stored value is unreadable');
    }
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
    this.owners.release();
  }
}
