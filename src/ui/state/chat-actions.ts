/** What the user can do with whole chats. */
import type { Chat } from '../../shared/chat';
import { t } from '../../shared/i18n';
import { clip } from '../../shared/text';
import { api } from '../api';
import { openDialog, OWN_CHAT } from './app';
import { newChat, openChat, refreshChats, useChats } from './chats';
import { inform } from './notices';

/** The ways back for the chats that this window deleted, newest last. */
const deleted = new Set<() => Promise<void>>();

export async function restoreChat(): Promise<void> {
  await [...deleted].at(-1)?.();
}

export async function removeChat({ id, title }: Pick<Chat, 'id' | 'title'>): Promise<void> {
  const wasOpen = useChats.getState().open.id === id;
  const restore = async (): Promise<void> => {
    deleted.delete(restore);
    await api('chats.restore', { id });
    await Promise.all([refreshChats(), (wasOpen || id === OWN_CHAT) && openChat(id)]);
  };
  await api('chats.remove', { id });
  deleted.add(restore);
  inform(t('sidebar.deleted', { title: clip(title, 40) }), { label: t('common.undo'), run: () => void restore() });
  await Promise.all([wasOpen && newChat(), refreshChats()]);
}

export async function stepChat(by: 1 | -1): Promise<void> {
  openDialog(undefined);
  const { chats, open } = useChats.getState();
  const next = chats[chats.findIndex(({ id }) => id === open.id) + by];
  if (next) await openChat(next.id);
}

/** Without an id, all chats. */
export async function exportChats(format: 'markdown' | 'json', id?: string): Promise<void> {
  const result = await api('app.export', { id, format });
  if (result) inform(t('sidebar.exportedChats', { count: result.exported }));
}

export async function importChats(): Promise<void> {
  const result = await api('app.import');
  if (!result) return;
  const imported = t('sidebar.importedChats', { count: result.imported });
  const skipped = t('sidebar.wereHereAlready', { count: result.skipped });
  inform(result.skipped > 0 ? `${imported} ${skipped}` : imported);
}
