import { existsSync, mkdirSync, rmSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { WrenchyError } from '../../src/shared/errors';
import { msg } from '../../src/shared/i18n';
import { loadDriver, type Driver, type Handle, type Statement, type Value } from '../system/sqlite';
import { lastBackup, writeBackup } from './backups';
import { damaged, DamagedDatabase, ifPossible, isBusy, storageError, suspicionOf } from './faults';
import { findDamage } from './integrity';
import { MIGRATIONS } from './migrations';
import { Owners } from './owners';

const UPGRADE_WAIT_MS = 3000;
const READ_SCHEMA = 'SELECT count(*) FROM sqlite_schema';

const needsUpgrade = (version: number): boolean => version > 0 && version < MIGRATIONS.length;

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
      const version = existsSync(path) ? Database.inspect(driver, path) : 0;
      if (needsUpgrade(version)) Database.upgrade(driver, path);
      database = new Database(driver, path, false);
      database.configure();
      database.migrate();
      return database;
    } catch (error) {
      database?.close();
      throw storageError(error, path);
    }
  }

  /** Returns the file's version. */
  private static inspect(driver: Driver, path: string): number {
    if (statSync(path).size === 0) {
      if (lastBackup(path)) throw new DamagedDatabase(path, msg('common.itIsEmpty'));
      return 0;
    }
    // On closing, a writer would fold a log that is there into the file, and a reader would leave a new one behind.
    const database = new Database(driver, path, existsSync(`${path}-wal`));
    try {
      const version = database.version();
      if (needsUpgrade(version)) return version;
      if (version === 0 || existsSync(suspicionOf(path))) database.check();
      // Reads the whole schema, so that a file that was cut short fails here.
      database.exec(READ_SCHEMA);
      rmSync(suspicionOf(path), { force: true });
      return version;
    } finally {
      database.close();
    }
  }

  /** Only while nobody else has the file open: an earlier release would go on writing to it in its own way. */
  private static upgrade(driver: Driver, path: string): void {
    for (const end = Date.now() + UPGRADE_WAIT_MS; Date.now() < end; pause(20 + Math.random() * 80)) {
      // Closed between tries, since another start may be waiting for this one in the same way.
      const database = new Database(driver, path, false);
      try {
        if (!needsUpgrade(database.version())) return;
        const done = database.alone(() => {
          database.check();
          database.migrate();
        });
        if (done) return;
      } finally {
        database.close();
      }
    }
    throw new WrenchyError('storage', msg('store.upgradeBlocked', { path }));
  }

  /** Keeps other connections out during the work. Returns false, having done nothing, if one has the file open. */
  private alone(work: () => void): boolean {
    try {
      this.handle.exec('PRAGMA busy_timeout = 0; PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT');
    } catch (error) {
      if (isBusy(error)) return false;
      throw error;
    }
    try {
      work();
      return true;
    } finally {
      // The lock goes at the next read.
      ifPossible(() => this.exec(`PRAGMA locking_mode = NORMAL; ${READ_SCHEMA}`));
    }
  }

  /** Prepares no statement, so that closing really lets go of the file and an upgrade can have it alone. */
  private version(): number {
    let version = 0;
    this.handle.function('tell_version', (value) => (version = Number(value)));
    this.exec('SELECT tell_version(user_version) FROM pragma_user_version');
    if (version <= MIGRATIONS.length) return version;
    throw new WrenchyError('storage', msg('store.fromNewerRelease', { path: this.path }));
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
      throw new WrenchyError('storage', msg('store.backupUnsound', { path: this.path }));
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
      throw damaged(this.path, msg('store.storedValueUnreadable'));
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
