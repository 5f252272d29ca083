import { memo, useReducer, useState, type KeyboardEvent, type ReactNode } from 'react';
import { useShallow } from 'zustand/react/shallow';
import type { Chat } from '../../shared/chat';
import { t } from '../../shared/i18n';
import { runCommand } from '../commands';
import { Icon } from '../common/Icon';
import { moveFocus } from '../common/keyboard';
import { openDialog, useApp } from '../state/app';
import { removeChat } from '../state/chat-actions';
import { openChat, refreshChats, useChats } from '../state/chats';
import { ChatMenu, TitleInput } from './ChatMenu';
import { NavButton } from './NavButton';
import { ProjectList } from './ProjectList';

const ChatRow = memo(function ChatRow({
  chat,
  active,
  isTabStop,
}: {
  chat: Chat;
  active: boolean;
  isTabStop: boolean;
}): ReactNode {
  const [renaming, setRenaming] = useState(false);
  // A menu button for each of fifty rows would hold up the first frame.
  const [wasReached, reach] = useReducer(() => true, false);
  const activity = useChats(({ live }) => {
    const last = live[chat.id]?.reply.parts.at(-1);
    return last?.type === 'tool' && last.status.state === 'awaiting-approval' ? 'asks' : live[chat.id] && 'runs';
  });
  const onKeyDown = ({ key, currentTarget: { parentElement: row } }: KeyboardEvent): void => {
    if (key === 'F2') setRenaming(true);
    if (key !== 'Delete') return;
    (row?.nextElementSibling ?? row?.previousElementSibling)?.querySelector('a')?.focus();
    void removeChat(chat);
  };
  if (renaming)
    return (
      <li>
        <TitleInput chat={chat} onDone={() => setRenaming(false)} />
      </li>
    );
  return (
    <li
      className={active ? 'active' : ''}
      onPointerEnter={reach}
      onFocus={reach}
      onContextMenu={(event) => event.currentTarget.querySelector('button')?.click()}
    >
      <a
        href="#"
        className="nav-item"
        aria-current={active}
        title={chat.title}
        tabIndex={isTabStop ? 0 : -1}
        onClick={(event) => (event.preventDefault(), void openChat(chat.id))}
        onKeyDown={onKeyDown}
      >
        {activity === 'runs' && <Icon name="spinner" className="pi-spin" />}
        {activity === 'asks' && <span className="dot" role="img" aria-label={t('sidebar.needsYourApproval')} />}
        {!activity && chat.pinned && <Icon name="thumbtack" />}
        <span className="ellipsis" dir="auto">
          {chat.title}
        </span>
      </a>
      {wasReached && <ChatMenu chat={chat} label={t('sidebar.chatMenu')} onRename={() => setRenaming(true)} />}
    </li>
  );
});

export function Sidebar(): ReactNode {
  const { chats, activeId, hasMoreChats } = useChats(
    useShallow(({ chats, open, hasMoreChats }) => ({ chats, activeId: open.id, hasMoreChats })),
  );
  const consoleOpen = useApp((state) => state.consoleOpen);
  const tabStop = chats.find(({ id }) => id === activeId) ?? chats[0];
  return (
    <nav className="sidebar" aria-label={t('sidebar.chats')}>
      <div className="brand">Wrenchy</div>
      <NavButton icon="pen-to-square" label={t('sidebar.newChat')} onClick={() => runCommand('new-chat')} />
      <NavButton icon="search" label={t('sidebar.search')} onClick={() => runCommand('search')} />
      <ProjectList />
      <ul className="chat-list" onKeyDown={(event) => moveFocus(event, '.nav-item')}>
        {chats.length === 0 && <li className="hint">{t('sidebar.yourChatsWillKept')}</li>}
        {chats.map((chat) => (
          <ChatRow key={chat.id} chat={chat} active={chat.id === activeId} isTabStop={chat === tabStop} />
        ))}
        {hasMoreChats && (
          <li>
            <NavButton
              icon="chevron-down"
              label={t('sidebar.showOlderChats')}
              onClick={() => void refreshChats(true)}
            />
          </li>
        )}
      </ul>
      <NavButton icon="sparkles" label={t('common.assistant')} onClick={() => openDialog('assistant')} />
      <NavButton icon="history" label={t('common.history')} onClick={() => runCommand('history')} />
      <NavButton
        icon="code"
        label={t('common.console')}
        aria-expanded={consoleOpen}
        onClick={() => runCommand('console')}
      />
      <NavButton icon="cog" label={t('common.settings')} onClick={() => runCommand('settings')} />
    </nav>
  );
}
