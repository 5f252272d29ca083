/** Changes to files, as they are shown before they are made and taken back after. */

/** What a tool does to files, which tells Wrenchy how to preview and undo it. */
export type ChangeKind = 'write' | 'edit' | 'mkdir' | 'move' | 'move-many' | 'delete';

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
}

export interface Preview {
  /** Empty when Wrenchy doesn't know what the tool will do. */
  steps: PreviewStep[];
  skipped: Skipped[];
  undoable: boolean;
  /** An earlier preview was approved, but the files have changed since. */
  stale?: boolean;
}

export type UndoTarget = { turnId: string } | { callId: string };

export interface CheckpointState {
  callId: string;
  undone: boolean;
}

export interface UndoResult {
  /** A sentence for each thing that was put back. */
  restored: string[];
  /** Changed since, and left alone. Undoing them needs `force`. */
  conflicts: Skipped[];
  failures: Skipped[];
}

/** Formats that are not text, whatever their bytes look like. */
const BINARY = /\.(pdf|docx?|xls[xm]?|pptx?|od[tsp]|pages|numbers|epub|png|jpe?g|gif|webp|heic|zip|mp[34])$/i;

export function isBinaryName(path: string): boolean {
  return BINARY.test(path);
}
