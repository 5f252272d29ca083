import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { mkdir, readdir, readFile, rm } from 'node:fs/promises';
import { basename, join, relative } from 'node:path';
import type { UndoTarget } from '../../src/shared/changes';
import { msg, type Msg } from '../../src/shared/i18n';
import { Refusal } from '../folders/refusal';
import { entryAt, writeAtomically } from '../system/files';
import { Lock } from './journal/lock';
import type { Mark } from './journal/file-marks';

const LIMITS = { bytes: 500_000_000, count: 1000 };
/** Version 1 has no marks, times or new contents, and keeps its state in `settled.json`. */
const VERSION = 2;

/** A step as it is remembered. A deletion is a move into the folder of deleted files. */
export type SavedStep =
  | {
      kind: 'write';
      path: string;
      /** Hashes. */
      before?: string;
      after: string;
      /** When each of the two was saved. */
      times?: { before?: number; after: number };
      mode?: number;
    }
  | { kind: 'mkdir'; path: string }
  | { kind: 'move' | 'delete'; path: string; to: string; mark?: Mark };

export interface Checkpoint {
  version: number;
  callId: string;
  turnId?: string;
  at: number;
  bytes: number;
  folders: string[];
  /** In the order in which they were made. */
  steps: SavedStep[];
}

/** What has become of a call since it was saved. */
export interface State {
  /** The indexes of the steps that are not in effect. */
  undone: number[];
  /** When it was last undone or redone. */
  at?: number;
  /** It was cut off while it was being made, and has been taken back. */
  interrupted?: boolean;
  /** The last undo left some of it standing. */
  tried?: boolean;
  /** Steps whose file came back under another name, or was moved although it had changed. */
  amended?: Record<number, SavedStep>;
}

export const idOfStep = (callId: string, index: number): string => `${callId}:${index}`;

export function partsOfStep(id: string): { callId: string; index: number } {
  const [callId = '', index] = id.split(':');
  return { callId, index: Number(index) };
}

/** A call outside any turn is a turn of its own. */
export const turnOf = ({ turnId, callId }: Checkpoint): string => turnId ?? callId;

export function hashOf(bytes: Buffer | string): string {
  return createHash('sha256').update(bytes).digest('hex');
}

function readJson<T>(path: string): T | undefined {
  try {
    return JSON.parse(readFileSync(path, 'utf8')) as T;
  } catch {
    return undefined;
  }
}

/** What it takes to undo and redo each call: a folder with `checkpoint.json`, `state.json` and contents by their hashes. */
export class Checkpoints {
  /** Deleted files are kept here. The size cap never touches them. */
  readonly deleted: string;
  readonly root: string;
  /** Holds the plans that are under way. */
  readonly journal: string;
  readonly lock: Lock;
  /** The calls whose last plan could not be taken back yet, with the cause. */
  readonly unsettled = new Map<string, Msg>();
  private readonly known = new Map<string, Checkpoint>();

  constructor(
    home: string,
    readonly limits = LIMITS,
  ) {
    this.root = join(home, 'checkpoints');
    this.journal = join(this.root, 'journal');
    this.deleted = join(home, 'deleted');
    this.lock = new Lock(join(home, 'changes-lock.db'));
  }

  /** It counts as interrupted until it is given a state. */
  async save(
    draft: Pick<Checkpoint, 'callId' | 'turnId' | 'folders' | 'steps'>,
    contents: Buffer[],
  ): Promise<Checkpoint> {
    const bytes = contents.reduce((sum, { length }) => sum + length, 0);
    const [newest] = await this.all();
    const checkpoint = { version: VERSION, at: Math.max(Date.now(), (newest?.at ?? 0) + 1), bytes, ...draft };
    try {
      await mkdir(join(this.root, draft.callId), { recursive: true, mode: 0o700 });
      for (const content of contents) this.keep(draft.callId, content);
      writeAtomically(join(this.root, draft.callId, 'checkpoint.json'), JSON.stringify(checkpoint));
    } catch (error) {
      await this.drop(draft.callId).catch(() => undefined);
      throw error;
    }
    this.known.set(draft.callId, checkpoint);
    return checkpoint;
  }

  keep(callId: string, content: Buffer): void {
    const path = join(this.root, callId, hashOf(content));
    if (entryAt(path)?.size !== content.length) writeAtomically(path, content);
  }

  content(callId: string, hash: string, name: string): Buffer {
    const path = join(this.root, callId, hash);
    const content = entryAt(path) && readFileSync(path);
    if (content && hashOf(content) === hash) return content;
    throw new Refusal(msg('changes.savedCopyMissing', { name }));
  }

  /** Gives the place to which a call takes a file of a chosen folder. */
  binOf(callId: string): (folder: string, path: string) => string {
    const bin = join(this.deleted, `${new Date().toLocaleDateString('sv')} ${callId.slice(0, 8)}`);
    return (folder, path) => join(bin, basename(folder), relative(folder, path));
  }

  /** Newest first. The command may have added some, so the folder is looked at each time. */
  async all(): Promise<Checkpoint[]> {
    const names = await readdir(this.root).catch(() => []);
    for (const name of names.filter((other) => !this.known.has(other))) {
      const checkpoint = await readFile(join(this.root, name, 'checkpoint.json'), 'utf8')
        .then((text) => JSON.parse(text) as Checkpoint)
        .catch(() => undefined);
      if (checkpoint && checkpoint.version <= VERSION) this.known.set(name, checkpoint);
    }
    return names.flatMap((name) => this.known.get(name) ?? []).sort((a, b) => b.at - a.at);
  }

  async of(target: UndoTarget): Promise<Checkpoint[]> {
    return (await this.all()).filter(({ callId, turnId }) =>
      'callId' in target ? callId === target.callId : turnId === target.turnId,
    );
  }

  stateOf({ callId, version, steps }: Checkpoint): State {
    const state = readJson<State>(join(this.root, callId, 'state.json'));
    if (state) return state;
    if (version === 1) return { undone: readJson<number[]>(join(this.root, callId, 'settled.json')) ?? [] };
    return { undone: [...steps.keys()], interrupted: true };
  }

  /** Writes nothing when it stays the same, so that a plan can be taken back on a full disk. */
  setState(callId: string, state: State): void {
    const checkpoint = this.known.get(callId) ?? readJson<Checkpoint>(join(this.root, callId, 'checkpoint.json'));
    const text = JSON.stringify(state);
    if (checkpoint && text !== JSON.stringify(this.stateOf(checkpoint)))
      writeAtomically(join(this.root, callId, 'state.json'), text);
  }

  async drop(callId: string): Promise<void> {
    this.known.delete(callId);
    // First, so that half a checkpoint never passes for a whole one.
    await rm(join(this.root, callId, 'checkpoint.json'), { force: true });
    await rm(join(this.root, callId), { recursive: true, force: true });
  }

  /** The oldest turns go whole, since half an undo would pass for all of it. The newest always stays. */
  async prune(): Promise<void> {
    const all = await this.all();
    let bytes = 0;
    const over = all.filter((one, index) => (bytes += one.bytes) > this.limits.bytes || index >= this.limits.count);
    const turns = new Set(over.map(turnOf).filter((turn) => turn !== turnOf(all[0] as Checkpoint)));
    for (const { callId } of all.filter((one) => turns.has(turnOf(one))))
      if (!this.unsettled.has(callId)) await this.drop(callId);
    for (const name of await readdir(this.root)) {
      const isCutOff = !this.known.has(name) && !entryAt(join(this.root, name, 'checkpoint.json'));
      if (isCutOff && /^[\da-f-]{36}$/.test(name)) await this.drop(name);
    }
  }
}
