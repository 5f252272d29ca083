import type { ChangeKind, Preview } from '../../src/shared/changes';
import { msg } from '../../src/shared/i18n';
import type { JsonObject } from '../../src/shared/json';
import type { DocumentReader } from '../documents/reader';
import { Refusal } from '../folders/refusal';
import { entryAt, isFolder } from '../system/files';
import { Bounds } from '../folders/bounds';
import { hashOf, type Checkpoints } from './checkpoints';
import { explainFault } from './disk-errors';
import { make, type Made, type Making } from './make';
import { planDocument, planDocumentEdit } from './plan-document';
import { planDeletes, planMoveMany, planMoves, type Move } from './plan-files';
import { planEdit, planWrite } from './plan-text';
import { previewOf } from './preview';
import type { Plan, Step } from './step';

async function planOf(kind: ChangeKind, values: JsonObject, bounds: Bounds, documents: DocumentReader): Promise<Plan> {
  const only = (step: Step): Plan => ({ steps: [step], skipped: [] });
  const written = String(values.path);
  switch (kind) {
    case 'write':
      return only(await planWrite(bounds, written, String(values.content)));
    case 'edit':
      return only(await planEdit(bounds, written, values.edits as Parameters<typeof planEdit>[2]));
    case 'write-document':
      return only(await planDocument(documents, bounds, written, String(values.markdown)));
    case 'edit-document':
      return only(await planDocumentEdit(documents, bounds, written, values));
    case 'mkdir': {
      const path = bounds.target(written);
      if (!isFolder(path) && entryAt(path)) throw new Refusal(msg('changes.isFile', { name: bounds.short(path) }));
      bounds.refuseIfUnfit(path);
      return only({ kind: 'mkdir', path });
    }
    case 'move':
      return planMoves(bounds, [values as unknown as Move]);
    case 'move-many':
      return planMoveMany(bounds, values);
    case 'delete':
      return planDeletes(bounds, values);
  }
}

/** One call's effect on the files: worked out, shown, checkpointed, and then made exactly as shown. */
export class Change {
  private constructor(
    readonly plan: Plan,
    readonly bounds: Bounds,
  ) {}

  /** Throws a `Refusal` when it can't be made. */
  static async plan(
    kind: ChangeKind,
    values: JsonObject,
    folders: string[],
    documents: DocumentReader,
  ): Promise<Change> {
    const bounds = Bounds.of(folders);
    try {
      return new Change(await planOf(kind, values, bounds, documents), bounds);
    } catch (error) {
      throw new Refusal(explainFault(error, bounds.short(String(values.path ?? values.source ?? 'The file'))));
    }
  }

  get undoable(): boolean {
    return !this.plan.steps.some((step) => step.kind === 'write' && step.tooLarge);
  }

  preview(): Preview {
    const { steps, skipped } = this.plan;
    return { steps: steps.map((step) => previewOf(step, this.bounds)), skipped, undoable: this.undoable };
  }

  /** Differs when the same call would now do something else, or do it to other contents. */
  fingerprint(): string {
    const states = this.plan.steps.map((step) => {
      if (step.kind === 'write' && step.before && !step.tooLarge) return `${step.path} ${hashOf(step.before)}`;
      const stats = entryAt(step.path);
      return `${step.path} ${'to' in step && step.to} ${stats?.size} ${stats?.mtimeMs}`;
    });
    return hashOf(states.join('\0'));
  }

  /** Makes the steps that are not in `skip`, all or none. To be called within `exclusively`, as `plan` was. */
  make(
    store: Checkpoints,
    ids: { callId: string; turnId?: string },
    { skip, ...making }: Making & { skip?: number[] },
  ): Promise<Made> {
    const skipped = new Set(skip);
    return make(
      store,
      { ...ids, bounds: this.bounds, steps: this.plan.steps.filter((_, at) => !skipped.has(at)) },
      making,
    );
  }
}
