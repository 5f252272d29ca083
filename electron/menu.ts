import { Menu, type ContextMenuParams, type MenuItemConstructorOptions as Item } from 'electron';
import { t } from '../src/shared/i18n';
import type { MenuCommand } from '../src/shared/ipc';

const separator: Item = { type: 'separator' };

const clipboardItems = (): Item[] => [
  { role: 'cut', label: t('Cut') },
  { role: 'copy', label: t('Copy') },
  { role: 'paste', label: t('Paste') },
  { role: 'selectAll', label: t('Select All') },
];

export function showEditMenu({ isEditable, selectionText }: ContextMenuParams): void {
  if (isEditable || selectionText)
    Menu.buildFromTemplate(clipboardItems().filter(({ role }) => isEditable || role === 'copy')).popup();
}

/** Set explicitly, so that packaged builds have the developer tools too. */
export function installMenu(run: (command: MenuCommand) => void): void {
  const mac = process.platform === 'darwin';
  const item = (label: string, id: MenuCommand, accelerator?: string): Item => ({
    id,
    label,
    accelerator,
    click: () => run(id),
  });
  const template: Item[] = [
    {
      label: t('&File'),
      submenu: [
        item(t('New Chat'), 'new-chat', 'CmdOrCtrl+N'),
        item(t('Attach Files…'), 'attach', 'CmdOrCtrl+O'),
        item(t('Add a Folder…'), 'folder', 'CmdOrCtrl+Shift+O'),
        separator,
        item(t('Import Chats…'), 'import'),
        item(t('Export All Chats…'), 'export'),
        separator,
        item(t('Settings…'), 'settings', 'CmdOrCtrl+,'),
        separator,
        { role: 'close', label: t('Close Window') },
        ...(mac ? [] : [{ role: 'quit', label: t('Quit') } as const]),
      ],
    },
    {
      label: t('&Edit'),
      submenu: [{ role: 'undo', label: t('Undo') }, { role: 'redo', label: t('Redo') }, separator, ...clipboardItems()],
    },
    {
      label: t('&Chat'),
      submenu: [
        item(t('Search Chats…'), 'search', 'CmdOrCtrl+K'),
        item(t('Chat Options…'), 'options', 'CmdOrCtrl+.'),
        item(t('Write a Message'), 'composer', 'CmdOrCtrl+L'),
        separator,
        item(t('Next Chat'), 'next-chat', 'Ctrl+Tab'),
        item(t('Previous Chat'), 'previous-chat', 'Ctrl+Shift+Tab'),
        item(t('Restore Deleted Chat'), 'restore', 'CmdOrCtrl+Shift+T'),
      ],
    },
    {
      label: t('&View'),
      submenu: [
        item(t('Sidebar'), 'sidebar', 'CmdOrCtrl+B'),
        item(t('History of Changes'), 'history', 'CmdOrCtrl+Shift+H'),
        item(t('Console'), 'console', 'CmdOrCtrl+J'),
        { role: 'toggleDevTools', label: t('Developer Tools'), accelerator: mac ? 'Alt+Cmd+I' : 'Ctrl+Shift+I' },
        { role: 'reload', label: t('Reload') },
        separator,
        { role: 'resetZoom', label: t('Actual Size') },
        { role: 'zoomIn', label: t('Zoom In') },
        { role: 'zoomOut', label: t('Zoom Out') },
        { role: 'togglefullscreen', label: t('Full Screen') },
      ],
    },
  ];
  Menu.setApplicationMenu(
    Menu.buildFromTemplate(mac ? [{ role: 'appMenu' }, ...template, { role: 'windowMenu' }] : template),
  );
}
