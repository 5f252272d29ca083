/** Puts a plan's operations in an order that can run, and that can be taken back from any point. */
import { randomUUID } from 'node:crypto';
import { basename, dirname, join } from 'node:path';
import { msg } from '../../../src/shared/i18n';
import { isWithin } from '../../folders/bounds';
import { Refusal } from '../../folders/refusal';
import { isLitter, type Operation, type Write } from './operations';
import { Sketch, type Item } from './simulated-folders';

export interface Leg {
  from: string;
  to: string;
}

/**
 * The operations are in phases. Within a phase, none builds on what another has put in place, so the disk alone shows
 * which of them ran. The journal then needs to record only the phase.
 */
export class Draft {
  readonly id = randomUUID().slice(0, 8);
  readonly phases: Operation[][] = [];
  readonly sketch: Sketch;
  private filled = new Set<string>();
  private vacated = new Set<string>();

  constructor(readonly roots: string[]) {
    this.sketch = new Sketch(roots);
  }

  private add(operation: Operation): void {
    const { kind, path } = operation;
    const last = this.phases.at(-1);
    const disturbed = kind === 'mkdir' ? this.vacated : this.filled;
    if (!last || kind === 'write' || last[0]?.kind === 'write' || disturbed.has(path) || isWithin(path, disturbed)) {
      this.phases.push([operation]);
      [this.filled, this.vacated] = [new Set(), new Set()];
    } else last.push(operation);
    (kind === 'mkdir' ? this.filled : this.vacated).add(path);
    if (operation.kind === 'move') this.filled.add(operation.to);
  }

  /** Gives the folders that it had to make for `folder` to exist, outermost first. */
  makeFolder(folder: string): string[] {
    const item = this.sketch.at(folder);
    if (item?.kind === 'folder') return [];
    if (item) throw new Refusal(msg('changes.fileTakenName', { name: basename(folder) }));
    if (this.sketch.isRoot(folder) || dirname(folder) === folder)
      throw new Refusal(msg('changes.folderGoneFolder', { folder }));
    const outer = this.makeFolder(dirname(folder));
    this.add({ kind: 'mkdir', path: folder });
    this.sketch.set(folder, { kind: 'folder' });
    return [...outer, folder];
  }

  /** A folder that has something in it stays. */
  removeFolder(path: string): boolean {
    const item = this.sketch.at(path);
    if (item?.kind !== 'folder' || this.sketch.isRoot(path) || !this.sketch.namesIn(item).every(isLitter)) return false;
    this.add({ kind: 'rmdir', path });
    this.sketch.set(path, undefined);
    return true;
  }

  /** `bytes` are those of `write.after`. */
  write(write: Omit<Write, 'kind'>, bytes: Buffer | undefined, step: string): void {
    const { path, after } = write;
    this.add({ kind: 'write', ...write, step });
    this.sketch.set(path, bytes && { kind: 'file', written: { bytes, time: after?.time ?? Date.now() } });
  }

  /** Whether `to` is free, or only another spelling of `from`. */
  isFree({ from, to }: Leg): boolean {
    const there = this.sketch.at(to);
    return !there || there === this.sketch.at(from);
  }

  /** `from` must be there and `to` free. */
  move(leg: Leg, step?: string, mark = this.sketch.markOf(this.sketch.at(leg.from) as Item)): void {
    this.makeFolder(dirname(leg.to));
    const from = this.sketch.at(leg.to) ? this.park(leg.from) : leg.from;
    this.add({ kind: 'move', path: from, to: leg.to, mark, step });
    this.shift(from, leg.to);
  }

  private park(path: string): string {
    const to = join(dirname(path), `.wrenchy-${randomUUID().slice(0, 13)}`);
    this.add({ kind: 'move', path, to, mark: {}, parks: true });
    this.shift(path, to);
    return to;
  }

  private shift(from: string, to: string): void {
    const item = this.sketch.at(from);
    this.sketch.set(from, undefined);
    this.sketch.set(to, item);
  }

  /**
   * Yields each move after the one that frees its name, with the place that its file is in by then. The caller makes
   * the move before it asks for the next. In a ring of moves that `canGo`, one file first steps aside.
   */
  *inOrder<Move extends Leg>(moves: Move[], canGo: (move: Move) => boolean): Generator<[Move, string]> {
    const waiting = new Map(moves.map((move) => [move.from, move]));
    for (const first of moves) {
      let chain: Move[] = [];
      for (let next = waiting.get(first.from); next; next = waiting.get(next.to)) {
        waiting.delete(next.from);
        chain.push(next);
      }
      const isRing = chain.length > 1 && chain.at(-1)?.to === first.from;
      const stuck = isRing ? chain.findIndex((move) => !canGo(move)) : -1;
      if (stuck >= 0) chain = [...chain.slice(stuck + 1), ...chain.slice(0, stuck + 1)];
      const from = isRing && stuck < 0 ? this.park(first.from) : first.from;
      for (const move of chain.reverse()) yield [move, move === first ? from : move.from];
    }
  }
}
