import { createHash } from 'node:crypto';
import { mkdir, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { basename, join, relative } from 'node:path';
import type { UndoTarget } from '../../src/shared/changes';
import { writeAtomically } from '../system/files';
import { Refusal } from './step';

const LIMITS = { bytes: 500_000_000, count: 1000 };
const VERSION = 1;

/** A step as it is remembered. A deletion is a move into the folder of deleted files. */
export type SavedStep =
  | { kind: 'write'; path: string; /** Hashes. */ before?: string; after: string; mode?: number }
  | { kind: 'mkdir'; path: string }
  | { kind: 'move' | 'delete'; path: string; to: string };

export interface Checkpoint {
  version: number;
  callId: string;
  turnId?: string;
  at: number;
  bytes: number;
  folders: string[];
  steps: SavedStep[];
}

export function hashOf(bytes: Buffer | string): string {
  return createHash('sha256').update(bytes).digest('hex');
}

/** What it takes to undo each call: a folder with `checkpoint.json`, and the old bytes under their hashes. */
export class Checkpoints {
  /** Deleted files are kept here. The size cap never touches them. */
  readonly deleted: string;
  private readonly root: string;
  private readonly known = new Map<string, Checkpoint>();
  private lastAt = 0;

  constructor(
    home: string,
    private readonly limits = LIMITS,
  ) {
    this.root = join(home, 'checkpoints');
    this.deleted = join(home, 'deleted');
  }

  async save(
    draft: Pick<Checkpoint, 'callId' | 'turnId' | 'folders' | 'steps'>,
    contents: Buffer[],
  ): Promise<Checkpoint> {
    const bytes = contents.reduce((sum, { length }) => sum + length, 0);
    const checkpoint = { version: VERSION, at: (this.lastAt = Math.max(Date.now(), this.lastAt + 1)), bytes, ...draft };
    const folder = join(this.root, draft.callId);
    try {
      await mkdir(folder, { recursive: true, mode: 0o700 });
      for (const content of contents) await writeFile(join(folder, hashOf(content)), content, { flush: true });
      writeAtomically(join(folder, 'checkpoint.json'), JSON.stringify(checkpoint));
    } catch (error) {
      await this.drop(checkpoint).catch(() => undefined);
      throw error;
    }
    await this.prune();
    return checkpoint;
  }

  /** Where a file of a chosen folder goes when a call takes it away. */
  binOf(callId: string, folder: string, path: string): string {
    const bin = `${new Date().toLocaleDateString('sv')} ${callId.slice(0, 8)}`;
    return join(this.deleted, bin, basename(folder), relative(folder, path));
  }

  async content({ callId }: Checkpoint, hash: string, name: string): Promise<Buffer> {
    const content = await readFile(join(this.root, callId, hash)).catch(() => undefined);
    if (content && hashOf(content) === hash) return content;
    throw new Refusal(`The saved copy of ${name} is missing or damaged, so the file was left as it is.`);
  }

  /** Newest first. The command may have added some, so the folder is looked at each time. */
  async all(): Promise<Checkpoint[]> {
    const names = await readdir(this.root).catch(() => []);
    for (const name of names.filter((other) => !this.known.has(other))) {
      const checkpoint = await this.read<Checkpoint>(name, 'checkpoint.json');
      if (checkpoint?.version === VERSION) this.known.set(name, checkpoint);
    }
    return names.flatMap((name) => this.known.get(name) ?? []).sort((a, b) => b.at - a.at);
  }

  async of(target: UndoTarget): Promise<Checkpoint[]> {
    return (await this.all()).filter(({ callId, turnId }) =>
      'callId' in target ? callId === target.callId : turnId === target.turnId,
    );
  }

  /** The steps that there is nothing more to do about: they were undone, or never made. */
  async settled({ callId }: Checkpoint): Promise<Set<number>> {
    return new Set(await this.read<number[]>(callId, 'settled.json'));
  }

  settle({ callId }: Checkpoint, steps: Iterable<number>): void {
    writeAtomically(join(this.root, callId, 'settled.json'), JSON.stringify([...steps]));
  }

  async drop({ callId }: Checkpoint): Promise<void> {
    this.known.delete(callId);
    await rm(join(this.root, callId), { recursive: true, force: true });
  }

  private read<T>(callId: string, name: string): Promise<T | undefined> {
    return readFile(join(this.root, callId, name), 'utf8')
      .then((text) => JSON.parse(text) as T)
      .catch(() => undefined);
  }

  /** The oldest turns go whole, since half an undo would pass for all of it. The newest always stays. */
  private async prune(): Promise<void> {
    const turnOf = ({ turnId, callId }: Checkpoint): string => turnId ?? callId;
    const all = await this.all();
    let bytes = 0;
    const over = all.filter((one, index) => (bytes += one.bytes) > this.limits.bytes || index >= this.limits.count);
    const turns = new Set(over.map(turnOf).filter((turn) => turn !== turnOf(all[0] as Checkpoint)));
    for (const checkpoint of all) if (turns.has(turnOf(checkpoint))) await this.drop(checkpoint);
  }
}
