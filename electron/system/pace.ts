import { setImmediate as breathe } from 'node:timers/promises';

const SLICE_MS = 20;

/** Thousands of calls to the disk are several times faster without a promise for each. This lets other work in between. */
export class Pace {
  private since = performance.now();

  get due(): boolean {
    return performance.now() - this.since > SLICE_MS;
  }

  async rest(): Promise<void> {
    await breathe();
    this.since = performance.now();
  }
}
