import { join } from 'node:path';
import { app, BrowserWindow, dialog, nativeTheme, powerMonitor } from 'electron';
import { messageOf } from '../src/shared/errors';
import { openGate } from './ipc';
import { installMenu } from './menu';
import { ScratchFolder } from './scratch-folder';
import { openServices } from './services';
import { homeFolder } from './system/paths';
import { createWindow } from './window';

async function start(home: string): Promise<void> {
  const build = import.meta.dirname;
  const [services] = await Promise.all([openServices({ home, build }), app.whenReady()]);
  const scratch = new ScratchFolder(build);
  const gate = openGate(services, scratch);
  nativeTheme.themeSource = services.settings.get().theme;
  installMenu((command) => gate.broadcast('menu', command));

  const show = (): void => {
    const [open] = BrowserWindow.getAllWindows();
    if (open?.isMinimized()) open.restore();
    if (open) return open.focus();
    const { webContents } = createWindow(join(import.meta.dirname, '..'));
    const { id } = webContents;
    gate.admit(webContents, () => services.turns.abandon(id));
  };
  show();
  services.hub.start();
  app.on('activate', show).on('second-instance', show);
  app.on('window-all-closed', () => process.platform === 'darwin' || app.quit());
  powerMonitor.on('resume', () => void services.hub.wake());
  app.once('will-quit', (event) => {
    event.preventDefault();
    void Promise.allSettled([services.close(), scratch.reset()]).then(() => app.exit());
  });
}

const home = homeFolder();
app.setPath('userData', join(home, 'window'));
if (!app.requestSingleInstanceLock()) app.quit();
else {
  start(home).catch(async (error: unknown) => {
    console.error(messageOf(error));
    await app.whenReady();
    dialog.showErrorBox("Wrenchy can't start", messageOf(error));
    app.exit(1);
  });
}
