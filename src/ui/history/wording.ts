import type { ChangedFile, HistoryEntry } from '../../shared/changes';
import { language, t } from '../../shared/i18n';

export function summaryOf({ counts: { create, edit, move, delete: deleted, mkdir } }: HistoryEntry): string {
  return [
    create && t('{{count}} new file|{{count}} new files', { count: create }),
    edit && t('{{count}} edit|{{count}} edits', { count: edit }),
    move && t('{{count}} file moved|{{count}} files moved', { count: move }),
    deleted && t('{{count}} file deleted|{{count}} files deleted', { count: deleted }),
    mkdir && t('{{count}} new folder|{{count}} new folders', { count: mkdir }),
  ]
    .filter(Boolean)
    .join(', ');
}

export function verbOf({ kind }: ChangedFile): string {
  return { create: t('Created'), edit: t('Edited'), move: t('Moved'), delete: t('Deleted'), mkdir: t('New folder') }[
    kind
  ];
}

/** The request or, for a change from outside any chat, what it did to its first file. */
export function titleOf({ request, files: [first] }: HistoryEntry): string {
  return request || (first ? `${verbOf(first)}: ${first.path}` : '');
}

/** Nothing for a change that stands. */
export function stateOf({ state }: HistoryEntry): string | undefined {
  return { made: undefined, 'partly-undone': t('Partly undone'), undone: t('Undone'), interrupted: t('Interrupted') }[
    state
  ];
}

export function timeOf({ at }: HistoryEntry): string {
  return new Date(at).toLocaleString(language(), { dateStyle: 'medium', timeStyle: 'short' });
}
