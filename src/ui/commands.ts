import type { MenuCommand } from '../shared/ipc';
import { focusComposer } from './common/keyboard';
import { openDialog, openSettings, useApp } from './state/app';
import { chooseFolder } from './state/projects';
import { pickFiles } from './state/attachments';
import { exportChats, importChats, restoreChat, stepChat } from './state/chat-actions';
import { newChat } from './state/chats';

const COMMANDS: Record<MenuCommand, () => unknown> = {
  'new-chat': () => (openDialog(undefined), newChat()),
  settings: () => openSettings('General'),
  console: () => useApp.setState(({ consoleOpen }) => ({ consoleOpen: !consoleOpen })),
  sidebar: () => useApp.setState(({ sidebarOpen }) => ({ sidebarOpen: !sidebarOpen })),
  search: () => openDialog('search'),
  history: () => openDialog('history'),
  options: () => openDialog('options'),
  attach: pickFiles,
  folder: chooseFolder,
  composer: focusComposer,
  restore: restoreChat,
  'next-chat': () => stepChat(1),
  'previous-chat': () => stepChat(-1),
  import: importChats,
  export: () => exportChats('json'),
};

/** What the native menu asks for. */
export function runCommand(command: MenuCommand): void {
  COMMANDS[command]();
}
