import { randomInt } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { lockFile, Sqlite, type Driver } from '../system/sqlite';
import { storageError } from './faults';

/** A younger file may be about to be locked. */
const SWEEP_AFTER_MS = 60_000;

/**
 * Tells whether whoever left a row marked as running is still there. An owner holds a lock on an empty file named
 * after it, and the system lifts that lock however the process ends. A process id would be fooled by a zombie, by
 * its reuse and by a container.
 */
export class Owners {
  private own?: { id: number; lock?: Sqlite };

  constructor(
    private readonly driver: Driver,
    private readonly folder: string,
  ) {}

  /** The id to put on this connection's running rows. */
  claim(): number {
    if (this.own) return this.own.id;
    const id = randomInt(2 ** 32, 2 ** 48);
    try {
      mkdirSync(this.folder, { recursive: true });
      this.sweep();
      this.own = { id, lock: lockFile(this.driver, this.fileOf(id)) };
    } catch (error) {
      throw storageError(error, this.folder);
    }
    return id;
  }

  isAlive(id: number): boolean {
    if (id === this.own?.id) return true;
    if (!existsSync(this.fileOf(id))) return false;
    let probe: Sqlite | undefined;
    try {
      probe = new Sqlite(this.driver, this.fileOf(id));
      return !probe.execUnlessBusy('PRAGMA schema_version');
    } catch {
      return false;
    } finally {
      probe?.close();
    }
  }

  release(): void {
    if (!this.own) return;
    this.own.lock?.close();
    this.remove(this.own.id);
    this.own = undefined;
  }

  private fileOf(id: number): string {
    return join(this.folder, String(id));
  }

  private sweep(): void {
    for (const id of readdirSync(this.folder).map(Number)) {
      const made = statSync(this.fileOf(id), { throwIfNoEntry: false })?.mtimeMs ?? Infinity;
      if (Date.now() - made > SWEEP_AFTER_MS && !this.isAlive(id)) this.remove(id);
    }
  }

  private remove(id: number): void {
    try {
      rmSync(this.fileOf(id), { force: true });
    } catch {
      // On Windows another process may be looking at it. A later sweep takes it.
    }
  }
}
