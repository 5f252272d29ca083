/** Changes to files, as they are shown before they are made and taken back after. */
import type { Msg } from './i18n';

/** What a tool does to files, which tells Wrenchy how to preview and undo it. */
export type ChangeKind =
  'write' | 'edit' | 'write-document' | 'edit-document' | 'mkdir' | 'move' | 'move-many' | 'delete';

/** Paths are relative to the chosen folder. */
export type PreviewStep =
  | {
      kind: 'create' | 'overwrite' | 'edit';
      path: string;
      /** The lines of a unified diff, each starting with `+`, `-`, a space or `@@`. */
      diff: string[];
      hiddenLines: number;
      /** The percentage of the file that goes, when that is most of it. */
      drops?: number;
    }
  | { kind: 'mkdir'; path: string }
  | { kind: 'move'; path: string; to: string }
  | { kind: 'delete'; path: string; folder: boolean };

export interface Skipped {
  path: string;
  why: string;
  coded?: { why: Msg };
}

export interface Preview {
  /** Empty when Wrenchy doesn't know what the tool will do. */
  steps: PreviewStep[];
  skipped: Skipped[];
  undoable: boolean;
  /** An earlier preview was approved, but the files have changed since. */
  stale?: boolean;
  /** Why it asks, and always will: the model wrote the address, or the fact is not in the user's words. */
  caution?: 'address' | 'memory';
  /** The hidden or secret files that the call names, and the chosen folders that they are in. */
  private?: { paths: string[]; folders: string[] };
}

export type UndoTarget = { turnId: string } | { callId: string };

export interface CheckpointState {
  callId: string;
  undone: boolean;
}

export type Direction = 'undo' | 'redo';

export interface ReplayRequest {
  target: UndoTarget;
  direction: Direction;
  /** Also take the files that have changed since, keeping both versions. */
  force?: boolean;
  /** The ids of the only files to take. */
  only?: string[];
}

export interface Obstacle extends Skipped {
  /** The turn of Wrenchy's that is in the way, and what has to be done with it first. */
  by?: { id: string; first: Direction };
}

export interface UndoResult {
  /** A sentence for each thing that was undone or redone. */
  restored: string[];
  coded?: { restored: Msg[] };
  /** Changed since, and left alone. Taking them needs `force`. */
  conflicts: Obstacle[];
  failures: Obstacle[];
}

export interface ChangedFile {
  id: string;
  kind: 'create' | 'edit' | 'move' | 'delete' | 'mkdir';
  path: string;
  to?: string;
  undone: boolean;
}

/** A turn that changed files, or a call outside any turn. */
export interface HistoryEntry {
  id: string;
  target: UndoTarget;
  at: number;
  state: 'made' | 'partly-undone' | 'undone' | 'interrupted';
  /** The user's message and its chat, while that exists. */
  request?: string;
  chat?: { id: string; title: string };
  folders: string[];
  counts: Partial<Record<ChangedFile['kind'], number>>;
  files: ChangedFile[];
  /** The number of its files before any filter. */
  total: number;
}

export interface HistoryFilter {
  /** The full path of a folder or a file. */
  folder?: string;
  /** A part of a file's name or path. */
  text?: string;
  /** Only this turn. */
  id?: string;
  limit?: number;
  maxFiles?: number;
}

export interface History {
  entries: HistoryEntry[];
  /** Every folder that has been worked in. */
  folders: string[];
  more: boolean;
}

export interface UndoSpace {
  bytes: number;
  maxBytes: number;
  maxCalls: number;
  deletedBytes: number;
}

/** Formats that are not text, whatever their bytes look like. */
const BINARY =
  /\.(pdf|docx?|xls[xmb]?|pptx?|od[tsp]|pages|numbers|epub|msg|png|jpe?g|tiff?|bmp|gif|webp|heic|zip|mp[34])$/i;

export function isBinaryName(path: string): boolean {
  return BINARY.test(path);
}
