import { setTimeout as delay } from 'node:timers/promises';
import { Queue } from '../../../src/shared/async';
import { storageError } from '../../store/faults';
import { loadDriver, lockFile, Sqlite } from '../../system/sqlite';

const RETRY_MS = 15;

/** Lets one piece of work run at a time, across all the processes that share a data folder. */
export class Lock {
  private readonly queue = new Queue();

  constructor(private readonly path: string) {}

  hold<T>(work: () => Promise<T>, signal?: AbortSignal): Promise<T> {
    return this.queue.run(async () => {
      let held: Sqlite | undefined;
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

  private async take(): Promise<Sqlite | undefined> {
    try {
      return lockFile(await loadDriver(), this.path);
    } catch (error) {
      throw storageError(error, this.path);
    }
  }
}
