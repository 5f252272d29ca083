import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { Queue } from '../../../src/shared/async';
import { isBusy, storageError } from '../../store/faults';
import { loadDriver, type Handle } from '../../system/sqlite';

const RETRY_MS = 15;

/**
 * Lets one piece of work run at a time, across all the processes that share a data folder. It is SQLite's lock on an
 * empty file, which the system lifts however its holder ends. A lock folder would need a guess at when it is stale.
 */
export class Lock {
  private readonly queue = new Queue();

  constructor(private readonly path: string) {}

  hold<T>(work: () => Promise<T>, signal?: AbortSignal): Promise<T> {
    return this.queue.run(async () => {
      let held: Handle | undefined;
      while (!(held = await this.take())) await delay(RETRY_MS, undefined, { signal });
      return work().finally(() => held.close());
    });
  }

  /** Does nothing while another process holds the lock. */
  ifFree(work: () => Promise<unknown>): Promise<void> {
    return this.queue.run(async () => {
      const held = await this.take();
      if (held) await work().finally(() => held.close());
    });
  }

  private async take(): Promise<Handle | undefined> {
    const { DatabaseSync } = await loadDriver();
    let handle: Handle | undefined;
    try {
      mkdirSync(dirname(this.path), { recursive: true });
      handle = new DatabaseSync(this.path);
      handle.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
      return handle;
    } catch (error) {
      handle?.close();
      if (isBusy(error)) return undefined;
      throw storageError(error, this.path);
    }
  }
}
