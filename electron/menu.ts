import { Menu, type MenuItemConstructorOptions } from 'electron';
import type { MenuCommand } from '../src/shared/ipc';

/** Set explicitly, so that packaged builds have the developer tools too. */
export function installMenu(run: (command: MenuCommand) => void): void {
  const mac = process.platform === 'darwin';
  const item = (label: string, accelerator: string, command: MenuCommand): MenuItemConstructorOptions => ({
    label,
    accelerator,
    click: () => run(command),
  });
  const separator = { type: 'separator' } as const;
  const template: MenuItemConstructorOptions[] = [
    {
      label: '&File',
      submenu: [
        item('New Chat', 'CmdOrCtrl+N', 'new-chat'),
        item('Settings…', 'CmdOrCtrl+,', 'settings'),
        separator,
        { role: mac ? 'close' : 'quit' },
      ],
    },
    { role: 'editMenu' },
    {
      label: '&View',
      submenu: [
        item('Console', 'CmdOrCtrl+J', 'console'),
        { role: 'toggleDevTools', accelerator: mac ? 'Alt+Cmd+I' : 'Ctrl+Shift+I' },
        { role: 'reload' },
        separator,
        { role: 'resetZoom' },
        { role: 'zoomIn' },
        { role: 'zoomOut' },
        { role: 'togglefullscreen' },
      ],
    },
  ];
  Menu.setApplicationMenu(
    Menu.buildFromTemplate(mac ? [{ role: 'appMenu' }, ...template, { role: 'windowMenu' }] : template),
  );
}
