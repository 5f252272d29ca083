import type { ReactNode } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { ConfirmButton, Icon } from '../common/controls';
import { openSettings, useApp } from '../state/app';
import { newChat, openChat, refreshChats, removeChat, useChats } from '../state/chats';

export function Sidebar(): ReactNode {
  const { chats, activeId, hasMoreChats } = useChats(
    useShallow(({ chats, activeId, hasMoreChats }) => ({ chats, activeId, hasMoreChats })),
  );
  const running = useChats(useShallow(({ live }) => Object.keys(live).filter((id) => live[id])));
  const consoleOpen = useApp((state) => state.consoleOpen);
  return (
    <nav className="sidebar" aria-label="Chats">
      <div className="brand">Wrenchy</div>
      <button type="button" className="nav-item" onClick={newChat}>
        <Icon name="pen-to-square" /> New chat
      </button>
      <ul className="chat-list">
        {chats.length === 0 && <li className="hint">Your chats will be kept here.</li>}
        {chats.map((chat) => (
          <li key={chat.id} className={chat.id === activeId ? 'active' : ''}>
            <a
              href="#"
              className="nav-item"
              aria-current={chat.id === activeId}
              title={chat.title}
              onClick={(event) => (event.preventDefault(), void openChat(chat))}
            >
              {running.includes(chat.id) && <Icon name="spinner" className="pi-spin" />}
              <span className="ellipsis">{chat.title}</span>
            </a>
            <ConfirmButton label="Delete chat" question="Delete?" onConfirm={() => void removeChat(chat.id)} />
          </li>
        ))}
        {hasMoreChats && (
          <li>
            <button type="button" className="nav-item hint" onClick={() => void refreshChats(true)}>
              Show older chats
            </button>
          </li>
        )}
      </ul>
      <button
        type="button"
        className="nav-item"
        aria-expanded={consoleOpen}
        onClick={() => useApp.setState({ consoleOpen: !consoleOpen })}
      >
        <Icon name="code" /> Console
      </button>
      <button type="button" className="nav-item" onClick={() => openSettings('General')}>
        <Icon name="cog" /> Settings
      </button>
    </nav>
  );
}
