import { dirname } from 'node:path';
import { isWithin } from '../folders/bounds';

/** The paths of the steps that can't be undone or redone. Other steps on them have to wait, and no others. */
export class Held {
  private readonly paths = new Set<string>();
  private readonly above = new Set<string>();

  add(paths: string[]): void {
    for (let path of paths) {
      this.paths.add(path);
      while (dirname(path) !== path) this.above.add((path = dirname(path)));
    }
  }

  covers(path: string): boolean {
    return this.paths.size > 0 && (this.paths.has(path) || isWithin(path, this.paths));
  }

  isAbove(folder: string): boolean {
    return this.above.has(folder);
  }

  /** Whether a step on these paths has to wait. If so, its paths are held too. */
  delays(paths: string[]): boolean {
    const waits = paths.some((path) => this.covers(path) || this.isAbove(path));
    if (waits) this.add(paths);
    return waits;
  }
}
