import { existsSync, mkdirSync, rmSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { WrenchyError } from '../../src/shared/errors';
import { msg } from '../../src/shared/i18n';
import { pause } from '../system/files';
import { loadDriver, Sqlite, type Driver } from '../system/sqlite';
import { lastBackup, writeBackup } from './backups';
import { damaged, DamagedDatabase, ifPossible, storageError, suspicionOf } from './faults';
import { findDamage } from './integrity';
import { MIGRATIONS } from './migrations';
import { Owners } from './owners';

const UPGRADE_WAIT_MS = 3000;
const READ_SCHEMA = 'SELECT count(*) FROM sqlite_schema';

const needsUpgrade = (version: number): boolean => version > 0 && version < MIGRATIONS.length;

/** One connection. Every failure leaves it as a `WrenchyError` with the code `storage`. */
export class Database extends Sqlite {
  readonly owners: Owners;

  private constructor(driver: Driver, path: string, readOnly: boolean) {
    super(driver, path, { readOnly });
    this.owners = new Owners(driver, `${path}-owners`);
  }

  protected override failure(error: unknown): WrenchyError {
    return storageError(error, this.path);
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
      database.share();
      database.exec('PRAGMA journal_size_limit = 16777216');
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
    if (!this.execUnlessBusy('PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT')) return false;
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
    this.define('tell_version', (value) => (version = Number(value)));
    this.exec('SELECT tell_version(user_version) FROM pragma_user_version');
    if (version <= MIGRATIONS.length) return version;
    throw new WrenchyError('storage', msg('store.fromNewerRelease', { path: this.path }));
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

  /** Parses a JSON column. SQLite keeps no checksums, so this is where damage inside a text shows. */
  parse<T>(json: string): T {
    try {
      return JSON.parse(json) as T;
    } catch {
      throw damaged(this.path, msg('store.storedValueUnreadable'));
    }
  }

  override close(): void {
    super.close();
    this.owners.release();
  }
}
