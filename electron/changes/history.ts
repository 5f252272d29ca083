/** What Wrenchy has changed, by turn, for the History screen and the command. */
import { lstat, readdir } from 'node:fs/promises';
import { basename, join } from 'node:path';
import type {
  ChangedFile,
  History,
  HistoryEntry,
  HistoryFilter,
  PreviewStep,
  UndoSpace,
  UndoTarget,
} from '../../src/shared/changes';
import { badInput } from '../../src/shared/errors';
import { msg } from '../../src/shared/i18n';
import { fold } from '../../src/shared/text';
import type { ChatStore } from '../store/chat-store';
import { Bounds, contains } from '../folders/bounds';
import { idOfStep, partsOfStep, turnOf, type Checkpoint, type Checkpoints } from './checkpoints';
import { withTexts } from './plan-document';
import type { DocumentReader } from '../documents/reader';
import { previewOf } from './preview';
import { targetOf } from './undo';

export interface Records {
  checkpoints: Checkpoints;
  chats: Pick<ChatStore, 'requestOf'>;
}

type Listed = ChangedFile & { paths: string[] };

/** A folder that was made for a file comes and goes with that file, and is not listed. */
function filesOf(store: Checkpoints, checkpoint: Checkpoint): Listed[] {
  const { callId, steps } = checkpoint;
  const { undone, amended } = store.stateOf(checkpoint);
  const [bounds, isUndone] = [Bounds.ofReal(checkpoint.folders), new Set(undone)];
  return steps.flatMap((saved, index): Listed[] => {
    const step = amended?.[index] ?? saved;
    if (step.kind === 'mkdir' && index < steps.length - 1) return [];
    const paths = step.kind === 'move' ? [step.path, step.to] : [step.path];
    const [path = '', to] = paths.map((full) => bounds.short(full));
    const kind = step.kind === 'write' ? (step.before ? 'edit' : 'create') : step.kind;
    return [{ id: idOfStep(callId, index), kind, path, ...(to && { to }), undone: isUndone.has(index), paths }];
  });
}

/** `calls` are those of one turn, newest first. Nothing if none of its files matches. */
async function entryOf(
  { checkpoints: store, chats }: Records,
  calls: Checkpoint[],
  { folder, text = '', maxFiles }: HistoryFilter,
): Promise<HistoryEntry | undefined> {
  const [newest] = calls as [Checkpoint];
  const all = calls.toReversed().flatMap((call) => filesOf(store, call));
  const wanted = fold(text.trim());
  const files = all.filter(
    ({ paths, path, to = '' }) =>
      (!folder || paths.some((full) => contains(folder, full))) && (!wanted || fold(`${path}\n${to}`).includes(wanted)),
  );
  if (files.length === 0) return undefined;
  const isInterrupted = calls.some((call) => store.stateOf(call).interrupted);
  const undone = all.filter((file) => file.undone).length;
  const counts: HistoryEntry['counts'] = {};
  for (const { kind } of files) counts[kind] = (counts[kind] ?? 0) + 1;
  return {
    id: turnOf(newest),
    target: targetOf(newest),
    at: newest.at,
    state: isInterrupted ? 'interrupted' : undone === all.length ? 'undone' : undone > 0 ? 'partly-undone' : 'made',
    ...(newest.turnId && (await chats.requestOf(newest.turnId))),
    folders: [...new Set(calls.flatMap(({ folders }) => folders))],
    counts,
    files: files.slice(0, maxFiles).map(({ paths, ...file }) => file),
    total: all.length,
  };
}

/** Newest first. With a filter, each turn has only its files that match. */
export async function historyOf(records: Records, filter: HistoryFilter): Promise<History> {
  const { limit = Infinity, id } = filter;
  const all = await records.checkpoints.all();
  const turns = new Map<string, Checkpoint[]>();
  for (const call of all) turns.set(turnOf(call), [...(turns.get(turnOf(call)) ?? []), call]);
  const folders = [...new Set(all.flatMap((call) => call.folders))].sort();
  const entries: HistoryEntry[] = [];
  for (const [turn, calls] of turns) {
    if (id && id !== turn) continue;
    const entry = await entryOf(records, calls, filter);
    if (entry && entries.length === limit) return { entries, folders, more: true };
    if (entry) entries.push(entry);
  }
  return { entries, folders, more: false };
}

/** What the start of an id stands for: a turn, a call or, with a number after a colon, one file. */
export async function findById(store: Checkpoints, id: string): Promise<{ target: UndoTarget; only?: string[] }> {
  const { callId: start, index } = partsOfStep(id.trim());
  const all = start ? await store.all() : [];
  const turns = new Set(
    Number.isNaN(index) ? all.flatMap(({ turnId }) => (turnId?.startsWith(start) ? turnId : [])) : [],
  );
  const calls = all.filter(({ callId, steps }) => callId.startsWith(start) && (!id.includes(':') || steps[index]));
  const found = [
    ...[...turns].map((turnId) => ({ target: { turnId } })),
    ...calls.map(({ callId }) => ({ target: { callId }, ...(index >= 0 && { only: [idOfStep(callId, index)] }) })),
  ];
  if (found.length === 1 && found[0]) return found[0];
  const fault = found.length === 0 ? msg('changes.noChangeId', { id }) : msg('changes.idAmbiguous', { id });
  throw badInput(msg('changes.seeHistory', { fault }));
}

export async function diffOf(
  { checkpoints: store, documents }: { checkpoints: Checkpoints; documents: DocumentReader },
  id: string,
): Promise<PreviewStep> {
  const { callId, index } = partsOfStep(id);
  const [checkpoint] = await store.of({ callId });
  const step = checkpoint?.steps[index];
  if (!checkpoint || step?.kind !== 'write') throw badInput(msg('changes.noDiffFile'));
  const content = (hash: string): Buffer => {
    try {
      return store.content(callId, hash, basename(step.path));
    } catch {
      throw badInput(msg('changes.onlyOneVersion'));
    }
  };
  const before = step.before === undefined ? undefined : content(step.before);
  const change = { kind: 'write', path: step.path, before, after: content(step.after), isEdit: !!before } as const;
  return previewOf(await withTexts(documents, change), Bounds.ofReal(checkpoint.folders));
}

async function sizeOf(folder: string): Promise<number> {
  const entries = await readdir(folder, { withFileTypes: true }).catch(() => []);
  let bytes = 0;
  for (const entry of entries) {
    const path = join(folder, entry.name);
    bytes += entry.isDirectory() ? await sizeOf(path) : ((await lstat(path).catch(() => undefined))?.size ?? 0);
  }
  return bytes;
}

export async function spaceOf(store: Checkpoints): Promise<UndoSpace> {
  const [bytes, deletedBytes] = await Promise.all([sizeOf(store.root), sizeOf(store.deleted)]);
  return { bytes, deletedBytes, maxBytes: store.limits.bytes, maxCalls: store.limits.count };
}
