/**
 * Every change, undo and redo is written down before it starts, and is then made whole or not at all. A plan that
 * fails is taken back at once, and one whose process was killed is taken back by whoever next holds the lock.
 */
import { closeSync, fsyncSync, openSync, readdirSync, readFileSync, rmSync, writeSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { msg } from '../../../src/shared/i18n';
import { Refusal } from '../../folders/refusal';
import { isFolder, writeAtomically } from '../../system/files';
import { Pace } from '../../system/pace';
import { Bounds, contains } from '../../folders/bounds';
import { partsOfStep, type Checkpoints, type State } from '../checkpoints';
import { explainFault } from '../disk-errors';
import type { Draft } from './draft';
import { flush } from './move';
import { apply, revert, type Operation, type Surroundings } from './operations';

/** What a plan does to the record of one call. */
export interface Turnover {
  callId: string;
  before: State;
  after: State;
}

interface Written {
  id: string;
  /** The chosen folders that it touches. */
  folders: string[];
  phases: Operation[][];
  calls: Turnover[];
}

/** The file starts with the number of the phase under way. That is overwritten in place, which needs no free space. */
const DIGITS = 8;
const headOf = (phase: number): string => String(phase).padStart(DIGITS);

class Entry {
  constructor(
    private readonly store: Checkpoints,
    readonly plan: Written,
    private phase = 0,
  ) {}

  static read(store: Checkpoints, name: string): Entry {
    const text = readFileSync(join(store.journal, name), 'utf8');
    return new Entry(store, JSON.parse(text.slice(DIGITS)) as Written, Number(text.slice(0, DIGITS)));
  }

  private get path(): string {
    return join(this.store.journal, `${this.plan.id}.plan`);
  }

  open(): void {
    writeAtomically(this.path, headOf(0) + JSON.stringify(this.plan));
    flush(this.store.journal);
  }

  private enter(phase: number): void {
    if (phase === this.phase) return;
    const file = openSync(this.path, 'r+');
    try {
      writeSync(file, headOf(phase), 0);
      this.phase = phase;
      fsyncSync(file);
    } finally {
      closeSync(file);
    }
  }

  /** A plan has happened once its file is gone. */
  private close(): void {
    rmSync(this.path);
    flush(this.store.journal);
  }

  private surroundings({ step = '', path }: Operation, index: number): Surroundings {
    return {
      tag: `${this.plan.id}-${this.phase}-${index}`,
      bytesOf: ({ hash }) => this.store.content(partsOfStep(step).callId, hash, basename(path)),
    };
  }

  /** As the user knows it. A file that only steps aside has a name that would mean nothing. */
  private nameOf(operation: Operation): string {
    const paths = operation.kind === 'move' ? [operation.path, operation.to] : [operation.path];
    const bounds = Bounds.ofReal(this.plan.folders);
    const own = paths.find((path) => bounds.folderOf(path) && !basename(path).startsWith('.wrenchy-'));
    return bounds.short(own ?? operation.path);
  }

  async forward(signal?: AbortSignal): Promise<void> {
    const pace = new Pace();
    for (const [phase, operations] of this.plan.phases.entries()) {
      this.enter(phase);
      for (const [index, operation] of operations.entries()) {
        if (pace.due) await pace.rest();
        if (signal?.aborted) throw new Refusal(msg('changes.itWasStopped'));
        await apply(operation, this.surroundings(operation, index)).catch((error: unknown) => {
          const folders = [operation.path, ...('to' in operation ? [operation.to] : [])].map((path) => dirname(path));
          throw new Refusal(explainFault(error, this.nameOf(operation), folders));
        });
      }
    }
    for (const { callId, after } of this.plan.calls) this.store.setState(callId, after);
    this.close();
  }

  /** Resolves with the names of the files that somebody else has changed since. Their steps count as made. */
  async back({ wasKilled = false } = {}): Promise<string[]> {
    const pace = new Pace();
    const stuck: Operation[] = [];
    for (let phase = this.phase; phase >= 0; phase--) {
      this.enter(phase);
      for (const [index, operation] of [...(this.plan.phases[phase] ?? []).entries()].reverse()) {
        if (pace.due) await pace.rest();
        if (!(await revert(operation, this.surroundings(operation, index)))) stuck.push(operation);
      }
    }
    const made = stuck.flatMap(({ step }) => (step ? [partsOfStep(step)] : []));
    for (const { callId, before, after } of this.plan.calls) {
      const own = new Set(made.filter((step) => step.callId === callId).map(({ index }) => index));
      const undone = [...before.undone.filter((at) => !own.has(at)), ...after.undone.filter((at) => own.has(at))];
      // Or `wrenchy undo` would go on to an older turn, when this is the one that the user has in mind.
      const interrupted = wasKilled && after.undone.length < before.undone.length;
      this.store.setState(callId, { ...before, undone, ...(interrupted && { interrupted }) });
    }
    this.close();
    return stuck.map((operation) => this.nameOf(operation));
  }
}

const namesIn = (store: Checkpoints): string[] => (isFolder(store.journal) ? readdirSync(store.journal) : []);

/** A plan on a drive that is unplugged or read-only waits for a later try, and holds up only its own calls. */
async function rollBackAll(store: Checkpoints): Promise<void> {
  store.unsettled.clear();
  for (const name of namesIn(store)) {
    let entry: Entry | undefined;
    try {
      if (!name.endsWith('.plan')) rmSync(join(store.journal, name));
      else entry = Entry.read(store, name);
      const gone = entry?.plan.folders.find((folder) => !isFolder(folder));
      if (gone) throw new Refusal(msg('changes.folderGone', { name: gone }));
      await entry?.back({ wasKilled: true });
    } catch (error) {
      for (const { callId } of entry?.plan.calls ?? [])
        store.unsettled.set(callId, explainFault(error, msg('changes.aFile')));
    }
  }
}

/** For the start of a process. Whoever holds the lock has done this already. */
export async function recover(store: Checkpoints): Promise<void> {
  if (namesIn(store).length > 0) await store.lock.ifFree(() => rollBackAll(store));
}

/** Changes, undos and redos take turns, in whichever process, so that each sees what the last one left. */
export function exclusively<T>(store: Checkpoints, work: () => Promise<T>, signal?: AbortSignal): Promise<T> {
  return store.lock.hold(() => rollBackAll(store).then(work), signal);
}

/** A plan failed, and the files are as they were before it. */
export class RolledBack extends Refusal {}

/** To be called within `exclusively`. */
export async function carryOut(
  store: Checkpoints,
  draft: Draft,
  calls: Turnover[],
  signal?: AbortSignal,
): Promise<void> {
  const { id, phases, roots } = draft;
  const touches = (folder: string): boolean =>
    phases.some((phase) =>
      phase.some((one) => contains(folder, one.path) || ('to' in one && contains(folder, one.to))),
    );
  const folders = roots.filter((root) => root !== dirname(store.deleted) && touches(root));
  const entry = new Entry(store, { id, folders, phases, calls });
  try {
    entry.open();
  } catch (error) {
    throw new RolledBack(
      msg('changes.nothingWasChanged', { cause: explainFault(error, msg('changes.theCheckpoint')) }),
    );
  }
  try {
    await entry.forward(signal);
  } catch (error) {
    const cause = explainFault(error, msg('changes.theCheckpoint'));
    const stuck = await entry.back().catch((other: unknown) => {
      throw new Refusal(msg('changes.rollbackFailed', { cause, obstacle: explainFault(other, msg('changes.aFile')) }));
    });
    if (stuck.length === 0) throw new RolledBack(msg('changes.nothingWasChanged', { cause }));
    throw new Refusal(msg('changes.restTakenBack', { cause, stuck: stuck.join(', ') }));
  }
}
