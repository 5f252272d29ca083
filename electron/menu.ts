import { Menu, type ContextMenuParams, type MenuItemConstructorOptions as Item } from 'electron';
import { t } from '../src/shared/i18n';
import type { MenuCommand } from '../src/shared/ipc';

const separator: Item = { type: 'separator' };

const clipboardItems = (): Item[] => [
  { role: 'cut', label: t('menu.cut') },
  { role: 'copy', label: t('common.copy') },
  { role: 'paste', label: t('common.paste') },
  { role: 'selectAll', label: t('menu.selectAll') },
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
      label: t('menu.file'),
      submenu: [
        item(t('menu.newChat'), 'new-chat', 'CmdOrCtrl+N'),
        item(t('menu.attachFiles'), 'attach', 'CmdOrCtrl+O'),
        item(t('menu.addFolder'), 'folder', 'CmdOrCtrl+Shift+O'),
        separator,
        item(t('menu.importChats'), 'import'),
        item(t('menu.exportAllChats'), 'export'),
        separator,
        item(t('menu.settings'), 'settings', 'CmdOrCtrl+,'),
        separator,
        { role: 'close', label: t('menu.closeWindow') },
        ...(mac ? [] : [{ role: 'quit', label: t('common.quit') } as const]),
      ],
    },
    {
      label: t('menu.edit'),
      submenu: [
        { role: 'undo', label: t('common.undo') },
        { role: 'redo', label: t('common.redo') },
        separator,
        ...clipboardItems(),
      ],
    },
    {
      label: t('menu.chat'),
      submenu: [
        item(t('menu.searchChats'), 'search', 'CmdOrCtrl+K'),
        item(t('menu.chatOptions'), 'options', 'CmdOrCtrl+.'),
        item(t('menu.writeMessage'), 'composer', 'CmdOrCtrl+L'),
        separator,
        item(t('menu.nextChat'), 'next-chat', 'Ctrl+Tab'),
        item(t('menu.previousChat'), 'previous-chat', 'Ctrl+Shift+Tab'),
        item(t('menu.restoreDeletedChat'), 'restore', 'CmdOrCtrl+Shift+T'),
      ],
    },
    {
      label: t('menu.view'),
      submenu: [
        item(t('common.sidebar'), 'sidebar', 'CmdOrCtrl+B'),
        item(t('menu.historyOfChanges'), 'history', 'CmdOrCtrl+Shift+H'),
        item(t('common.console'), 'console', 'CmdOrCtrl+J'),
        { role: 'toggleDevTools', label: t('menu.developerTools'), accelerator: mac ? 'Alt+Cmd+I' : 'Ctrl+Shift+I' },
        { role: 'reload', label: t('common.reload') },
        separator,
        { role: 'resetZoom', label: t('menu.actualSize') },
        { role: 'zoomIn', label: t('menu.zoomIn') },
        { role: 'zoomOut', label: t('menu.zoomOut') },
        { role: 'togglefullscreen', label: t('menu.fullScreen') },
      ],
    },
  ];
  Menu.setApplicationMenu(
    Menu.buildFromTemplate(mac ? [{ role: 'appMenu' }, ...template, { role: 'windowMenu' }] : template),
  );
}
