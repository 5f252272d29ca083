import { InputText } from 'primereact/inputtext';
import type { ReactNode } from 'react';
import type { Chat } from '../../shared/chat';
import { t } from '../../shared/i18n';
import { api } from '../api';
import { isComposing } from '../common/keyboard';
import { MenuButton, type MenuItem } from '../common/MenuButton';
import { OWN_CHAT, useApp } from '../state/app';
import { exportChats, removeChat } from '../state/chat-actions';
import { changeChat } from '../state/chats';

export type NamedChat = Pick<Chat, 'id' | 'title' | 'pinned' | 'projectId'>;

export function ChatMenu({ chat, label, onRename }: { chat: NamedChat; label: string; onRename(): void }): ReactNode {
  const { id, pinned, projectId } = chat;
  const items = (): MenuItem[] => [
    { icon: 'pencil', label: t('sidebar.rename'), run: onRename },
    {
      icon: 'thumbtack',
      label: pinned ? t('sidebar.unpin') : t('sidebar.pin'),
      run: () => changeChat(id, { pinned: !pinned }),
    },
    ...(id === OWN_CHAT
      ? []
      : [
          {
            icon: 'external-link',
            label: t('sidebar.openOwnWindow'),
            run: () => api('app.openWindow', { chatId: id }),
          },
        ]),
    ...useApp.getState().settings.projects.map(({ id: own, name }) => ({
      icon: 'briefcase',
      label: own === projectId ? t('sidebar.takeOutOf', { name }) : t('sidebar.moveTo', { name }),
      run: () => changeChat(id, { projectId: own === projectId ? null : own }),
    })),
    { icon: 'download', label: t('sidebar.exportAsMarkdown'), run: () => exportChats('markdown', id) },
    { icon: 'download', label: t('sidebar.exportAsJson'), run: () => exportChats('json', id) },
    { icon: 'trash', label: t('sidebar.delete'), danger: true, run: () => removeChat(chat) },
  ];
  return <MenuButton icon="ellipsis-h" label={label} items={items} />;
}

/** Enter or leaving it saves the title, and Escape keeps the old one. */
export function TitleInput({ chat, onDone }: { chat: NamedChat; onDone(): void }): ReactNode {
  const finish = (input: HTMLInputElement, title: string, refocus: boolean): void => {
    const row = input.parentElement;
    if (input.dataset.finished) return;
    input.dataset.finished = 'yes';
    if (title.trim() !== '' && title !== chat.title) void changeChat(chat.id, { title });
    onDone();
    if (refocus)
      setTimeout(() => (row?.querySelector<HTMLElement>('a') ?? document.getElementById('composer'))?.focus());
  };
  return (
    <InputText
      className="title-input"
      aria-label={t('sidebar.title')}
      dir="auto"
      maxLength={200}
      autoFocus
      defaultValue={chat.title}
      onFocus={(event) => event.target.select()}
      onBlur={({ target }) => finish(target, target.value, false)}
      onKeyDown={(event) => {
        const { key, currentTarget: input } = event;
        if (!isComposing(event) && (key === 'Enter' || key === 'Escape'))
          finish(input, key === 'Enter' ? input.value : chat.title, true);
      }}
    />
  );
}
