/** Works out what undoing or redoing calls would do to the files as they are now. It changes nothing. */
import { dirname, join, relative } from 'node:path';
import type { Direction, Obstacle } from '../../src/shared/changes';
import { CodedError, msgOf } from '../../src/shared/errors';
import { msg, withCodes, type Msg } from '../../src/shared/i18n';
import { Refusal } from '../folders/refusal';
import { Pace } from '../system/pace';
import { Bounds, contains } from '../folders/bounds';
import { idOfStep, type Checkpoint, type Checkpoints, type SavedStep, type State } from './checkpoints';
import { besideOf, explainFault, refuseIfOpen } from './disk-errors';
import { Held } from './blocked-paths';
import { Draft, type Leg } from './journal/draft';
import type { Turnover } from './journal/journal';
import { isSame } from './journal/file-marks';
import { MAX_TEXT_BYTES } from './plan-text';

/** The file has changed since. The user may choose to go ahead. */
class Conflict extends CodedError {
  /** `file` is where the file is now, if the message names it. */
  constructor(
    message: Msg,
    readonly file?: string,
  ) {
    super(message);
  }
}
/** Something is in the way for now, such as a program that has the file open. */
class Passing extends Refusal {}
/** The file is no longer where it was left. Confirming can't help, and no other step has to wait for it. */
class Missing extends Refusal {}

type StepOf<Kind> = Extract<SavedStep, { kind: Kind }>;
type Numbered<Step = SavedStep> = { index: number; step: Step };
type Move = Numbered<StepOf<'move' | 'delete'>> & Leg;

export interface Blocked extends Obstacle {
  kind: 'conflict' | 'failure';
  /** Trying again won't help, unless the files are put back or the user confirms. */
  lasting: boolean;
  checkpoint: Checkpoint;
  step: string;
  paths: string[];
}

interface Options {
  direction: Direction;
  /** Go ahead with files that have changed, keeping both versions. */
  force?: boolean;
  /** The ids of the only steps to take. */
  only?: string[];
}

const pathsOf = (step: SavedStep): string[] => ('to' in step ? [step.path, step.to] : [step.path]);

function obstacleTo(work: () => unknown): unknown {
  try {
    return void work();
  } catch (error) {
    return error;
  }
}

export class Replay {
  readonly draft: Draft;
  readonly calls: Turnover[] = [];
  /** A sentence for each thing that it does. */
  readonly done: Msg[] = [];
  readonly blocked: Blocked[] = [];
  /** Contents that the journal will need, and that an older checkpoint lacks. */
  readonly contents: { callId: string; bytes: Buffer }[] = [];
  private readonly held = new Held();
  /** What came back under another name. Further steps follow it there, and leave the file that took its name alone. */
  private readonly renamed = new Map<string, string>();
  private readonly undoing: boolean;
  private readonly pace = new Pace();
  private call!: { checkpoint: Checkpoint; bounds: Bounds; undone: Set<number>; amended: Record<number, SavedStep> };

  private constructor(
    private readonly store: Checkpoints,
    checkpoints: Checkpoint[],
    private readonly options: Options,
  ) {
    this.draft = new Draft([...new Set(checkpoints.flatMap(({ folders }) => folders)), dirname(store.deleted)]);
    this.undoing = options.direction === 'undo';
  }

  /** `checkpoints` are newest first. */
  static async of(store: Checkpoints, checkpoints: Checkpoint[], options: Options): Promise<Replay> {
    const replay = new Replay(store, checkpoints, options);
    for (const checkpoint of replay.undoing ? checkpoints : checkpoints.toReversed()) await replay.take(checkpoint);
    return replay;
  }

  private async take(checkpoint: Checkpoint): Promise<void> {
    const { callId, folders, steps } = checkpoint;
    const before = this.store.stateOf(checkpoint);
    const [undone, amended] = [new Set(before.undone), { ...before.amended }];
    this.call = { checkpoint, bounds: Bounds.ofReal(folders), undone, amended };
    const only = this.options.only && new Set(this.options.only);
    const open = steps
      .map((step, index) => ({ index, step: this.followed(amended[index] ?? step) }))
      .filter(({ index }) => undone.has(index) !== this.undoing);
    if (this.undoing) open.reverse();
    const chosen = open.filter(({ index }) => only?.has(idOfStep(callId, index)) ?? true);
    if (only && chosen.length === 0) return;
    const ready = chosen.filter(({ step }) => step.kind !== 'mkdir' && !this.held.delays(pathsOf(step)));

    const moves = ready.flatMap(({ index, step }): Move[] => {
      if (!('to' in step)) return [];
      return [{ index, step, ...(this.undoing ? { from: step.to, to: step.path } : { from: step.path, to: step.to }) }];
    });
    for (const [move, from] of this.draft.inOrder(moves, (one) => !obstacleTo(() => this.source(one, one.from)))) {
      if (this.pace.due) await this.pace.rest();
      this.attempt(move, () => this.move(move, from));
    }
    for (const { index, step } of ready)
      if (step.kind === 'write') this.attempt({ index, step }, () => this.write(step, index));
    const isOver = steps.every(({ kind }, index) => kind === 'mkdir' || undone.has(index) === this.undoing);
    for (const one of open)
      if (one.step.kind === 'mkdir') this.folder(one, isOver && (!only || chosen.includes(one) || ready.length > 0));

    const isTried = this.undoing && !only && undone.size < steps.length;
    const after: State = {
      undone: [...undone],
      at: undone.size === before.undone.length ? before.at : Date.now(),
      ...(isTried && { tried: true }),
      ...(Object.keys(amended).length > 0 && { amended }),
    };
    if (!this.store.unsettled.has(callId)) this.calls.push({ callId, before, after });
  }

  private followed(step: SavedStep): SavedStep {
    if (this.renamed.size === 0) return step;
    const follow = (path: string): string =>
      [...this.renamed].reduce(
        (now, [old, other]) => (contains(old, now) ? join(other, relative(old, now)) : now),
        path,
      );
    const moved = { ...step, path: follow(step.path), ...('to' in step && { to: follow(step.to) }) };
    return pathsOf(moved).join() === pathsOf(step).join() ? step : moved;
  }

  /** `work` gives the step as it was taken, and a sentence if it did anything. */
  private attempt({ index, step }: Numbered, work: () => { taken?: SavedStep; said?: Msg }): void {
    const { checkpoint, bounds, undone, amended } = this.call;
    try {
      const unsettled = this.store.unsettled.get(checkpoint.callId);
      if (unsettled) throw new Passing(msg('changes.interruptedUnsettled', { unsettled }));
      if (!this.draft.sketch.at(bounds.folderOf(step.path) ?? ''))
        throw new Refusal(msg('changes.folderGoneName', { name: bounds.short(step.path) }));
      const { taken = step, said } = work();
      if (said) this.done.push(said);
      if (taken !== checkpoint.steps[index]) amended[index] = taken;
      undone[this.undoing ? 'add' : 'delete'](index);
    } catch (error) {
      const path = (error instanceof Conflict && error.file) || bounds.short(step.path);
      if (!(error instanceof Missing)) this.held.add(pathsOf(step));
      this.blocked.push({
        kind: error instanceof Conflict ? 'conflict' : 'failure',
        ...withCodes({ why: error instanceof Conflict ? error.msg : explainFault(error, path) }),
        lasting: !(error instanceof Passing),
        path,
        checkpoint,
        step: idOfStep(checkpoint.callId, index),
        paths: pathsOf(step),
      });
    }
  }

  private refuseIfOpen(path: string): void {
    const real = this.draft.sketch.at(path)?.real?.path;
    const refusal = real && obstacleTo(() => refuseIfOpen(real, this.call.bounds.namesIn));
    if (refusal) throw new Passing(msgOf(refusal));
  }

  /** Gives the mark of what is to be moved. */
  private source({ step, from: place }: Move, from: string): Move['step']['mark'] {
    const { sketch } = this.draft;
    const [item, name] = [sketch.at(from), this.call.bounds.short(place)];
    if (!item)
      throw new Missing(this.undoing ? msg('changes.noLongerThere', { name }) : msg('changes.doesNotExist', { name }));
    const mark = sketch.markOf(item);
    if (step.mark && !isSame(step.mark, mark) && !this.options.force)
      throw new Conflict(msg('changes.editedReplacedSince', { name }), name);
    this.refuseIfOpen(from);
    return mark;
  }

  private move(move: Move, from: string): { taken?: SavedStep; said?: Msg } {
    const { draft, undoing, options } = this;
    const { sketch } = draft;
    const { bounds, checkpoint } = this.call;
    const { step, index } = move;
    let { to } = move;
    const there = sketch.at(from) ? undefined : sketch.at(to);
    if (there && (!step.mark || isSame(step.mark, sketch.markOf(there)))) return {};
    const mark = this.source(move, from);
    if (!draft.isFree({ from, to })) {
      const name = bounds.short(move.from);
      const waits = msg('changes.hasToWait', { name, other: bounds.short(to) });
      if (this.held.covers(to)) throw options.force ? new Passing(waits) : new Conflict(waits, name);
      if (!options.force) throw new Conflict(msg('changes.anotherFileName'));
      to = besideOf(to, 'restored', (path) => sketch.at(path));
      this.renamed.set(move.to, to);
    }
    draft.move({ from, to }, idOfStep(checkpoint.callId, index), mark);
    if (undoing && step.kind === 'delete')
      for (let bin = dirname(from); bin !== this.store.deleted && draft.removeFolder(bin);) bin = dirname(bin);

    const isAsSaved = to === move.to && step.mark && mark && isSame(step.mark, mark);
    const taken = isAsSaved ? step : { ...step, mark, [undoing ? 'path' : 'to']: to };
    const [source, target] = [bounds.short(move.from), bounds.short(to)];
    if (step.kind === 'delete')
      return {
        taken,
        said: undoing ? msg('changes.restored', { name: target }) : msg('labels.deleted', { name: source }),
      };
    return {
      taken,
      said: undoing
        ? msg('labels.movedBackTo', { source, target })
        : msg('labels.movedTo', { source, destination: target }),
    };
  }

  private write(step: StepOf<'write'>, index: number): { taken?: SavedStep; said?: Msg } {
    const { draft, store, undoing } = this;
    const { sketch } = draft;
    const { bounds, checkpoint } = this.call;
    const { callId } = checkpoint;
    const { path } = step;
    const name = bounds.short(path);
    const old = step.before === undefined ? undefined : { hash: step.before, time: step.times?.before };
    const fresh = { hash: step.after, time: step.times?.after };
    const [expected, wanted] = undoing ? [fresh, old] : [old, fresh];
    const item = sketch.at(path);
    // An encoding may take twice the room of the text that was limited.
    const now = item?.kind === 'file' ? sketch.contentOf(item, 4 * MAX_TEXT_BYTES) : item && { hash: '' };
    if (now?.hash === wanted?.hash) return {};
    const isAsLeft = now?.hash === expected?.hash;
    if (!isAsLeft && !this.options.force)
      throw new Conflict(
        !now
          ? msg('changes.movedDeletedSince')
          : expected
            ? msg('changes.editedSince')
            : msg('changes.anotherFileNameNow'),
      );
    this.refuseIfOpen(path);
    const bytes = wanted && store.content(callId, wanted.hash, name);
    const mode = item?.kind === 'file' ? (item.real?.stats.mode ?? step.mode) : step.mode;
    let kept = '';
    if (now && !isAsLeft) {
      const to = besideOf(store.binOf(callId)(bounds.folderOf(path) ?? '', path), 'later version', (other) =>
        sketch.at(other),
      );
      draft.move({ from: path, to });
      kept = to;
    } else if (now && 'bytes' in now && now.bytes) this.contents.push({ callId, bytes: now.bytes });
    if (wanted) draft.makeFolder(dirname(path));
    if (wanted || isAsLeft)
      draft.write(
        { path, before: isAsLeft ? expected : undefined, after: wanted, mode },
        bytes,
        idOfStep(callId, index),
      );
    const said = !wanted
      ? msg('changes.removed', { name })
      : undoing
        ? msg('changes.restored', { name })
        : msg('labels.wrote', { path: name });
    return { said: kept ? msg('changes.laterVersionKept', { done: said, path: kept }) : said };
  }

  /** A new folder goes with the last file in it and returns with the first. One that has been put to use since stays. */
  private folder(numbered: Numbered, isDue: boolean): void {
    const { draft, undoing } = this;
    const { path } = numbered.step;
    const name = this.call.bounds.short(path);
    if (this.held.covers(path)) return;
    const item = draft.sketch.at(path);
    const isEmptied = item?.kind === 'folder' && item.inside && draft.sketch.namesIn(item).length === 0;
    if (!isDue && !(undoing ? isEmptied : item?.kind === 'folder')) return;
    if (undoing && this.held.isAbove(path) && !isEmptied) return;
    this.attempt(numbered, () => {
      if (undoing) return draft.removeFolder(path) ? { said: msg('changes.removedFolder', { name }) } : {};
      return draft.makeFolder(path).length > 0 ? { said: msg('labels.madeFolder', { path: name }) } : {};
    });
  }
}
