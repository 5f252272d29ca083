import type { ChangedFile, HistoryEntry } from '../../shared/changes';
import { language, t } from '../../shared/i18n';

export function summaryOf({ counts: { create, edit, move, delete: deleted, mkdir } }: HistoryEntry): string {
  return [
    create && t('history.newFiles', { count: create }),
    edit && t('history.edits', { count: edit }),
    move && t('history.filesMoved', { count: move }),
    deleted && t('history.filesDeleted', { count: deleted }),
    mkdir && t('history.newFolders', { count: mkdir }),
  ]
    .filter(Boolean)
    .join(', ');
}

export function verbOf({ kind }: ChangedFile): string {
  return {
    create: t('history.created'),
    edit: t('history.edited'),
    move: t('history.moved'),
    delete: t('history.deleted'),
    mkdir: t('history.newFolder'),
  }[kind];
}

/** The request or, for a change from outside any chat, what it did to its first file. */
export function titleOf({ request, files: [first] }: HistoryEntry): string {
  return request || (first ? `${verbOf(first)}: ${first.path}` : '');
}

/** Nothing for a change that stands. */
export function stateOf({ state }: HistoryEntry): string | undefined {
  return {
    made: undefined,
    'partly-undone': t('history.partlyUndone'),
    undone: t('common.undone'),
    interrupted: t('common.interrupted'),
  }[state];
}

export function timeOf({ at }: HistoryEntry): string {
  return new Date(at).toLocaleString(language(), { dateStyle: 'medium', timeStyle: 'short' });
}
