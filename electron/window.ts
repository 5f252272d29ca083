import { join } from 'node:path';
import { BrowserWindow, Menu, nativeTheme, shell } from 'electron';

function openInBrowser(url: string): void {
  if (/^https?:\/\//i.test(url)) shell.openExternal(url).catch(console.error);
}

/** `build` is the folder that holds `main`, `preload` and `renderer`. */
export function createWindow(build: string): BrowserWindow {
  const window = new BrowserWindow({
    title: 'Wrenchy',
    width: 1180,
    height: 800,
    minWidth: 720,
    minHeight: 520,
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#1b1b1d' : '#ffffff',
    webPreferences: {
      preload: join(build, 'preload', 'preload.cjs'),
      sandbox: true,
      contextIsolation: true,
      // Turns run in the window, and must keep going behind another one.
      backgroundThrottling: false,
      // On Windows and Linux it downloads its dictionaries from Google.
      spellcheck: process.platform === 'darwin',
    },
  });
  const { webContents } = window;
  webContents.session.setPermissionRequestHandler((_contents, _permission, grant) => grant(false));
  webContents.session.setPermissionCheckHandler(() => false);
  if (process.platform !== 'darwin') webContents.session.setSpellCheckerLanguages([]);
  webContents.setWindowOpenHandler(({ url }) => (openInBrowser(url), { action: 'deny' }));
  webContents.on('will-navigate', (event) => {
    if (event.url === webContents.getURL()) return;
    event.preventDefault();
    openInBrowser(event.url);
  });
  webContents.on('context-menu', (_event, { isEditable, selectionText }) => {
    if (isEditable)
      Menu.buildFromTemplate([{ role: 'cut' }, { role: 'copy' }, { role: 'paste' }, { role: 'selectAll' }]).popup();
    else if (selectionText) Menu.buildFromTemplate([{ role: 'copy' }]).popup();
  });
  let crashedAt = 0;
  webContents.on('render-process-gone', (_event, { reason }) => {
    // A page that crashes as it loads would otherwise do so for ever.
    if (reason !== 'clean-exit' && Date.now() - crashedAt > 5000)
      setImmediate(() => window.isDestroyed() || window.reload());
    crashedAt = Date.now();
  });
  void window.loadFile(join(build, 'renderer', 'index.html'));
  return window;
}
