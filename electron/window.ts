import { join } from 'node:path';

import { BrowserWindow, Menu, nativeTheme, screen, shell, type WebContents } from 'electron';
import { QUICK_ASK, type MenuCommand } from '../src/shared/ipc';
import type { Settings } from '../src/shared/settings';
import { broadcast, Gate } from './ipc/gate';
import { PAGE_URL } from './page';
import { placeOn, readState, writeState, type WindowState } from './window-state';

const MAIN = '';
const SAVE_AFTER_MS = 500;

function openInBrowser(url: string): void {
  if (/^https?:\/\//i.test(url)) shell.openExternal(url).catch(console.error);
}

/** The page gets no permission, no network, and no other page. */
function confine(contents: WebContents): void {
  const { session } = contents;
  session.setPermissionRequestHandler((_contents, _permission, grant) => grant(false));
  session.setPermissionCheckHandler(() => false);
  if (process.platform !== 'darwin') session.setSpellCheckerLanguages([]);
  // A content security policy does not cover this way out of a server's interface.
  contents.setWebRTCIPHandlingPolicy('disable_non_proxied_udp');
  contents.setWindowOpenHandler(({ url }) => (openInBrowser(url), { action: 'deny' }));
  contents.on('will-navigate', (event) => {
    if (event.url === contents.getURL()) return;
    event.preventDefault();
    openInBrowser(event.url);
  });
}

function reloadAfterCrash(window: BrowserWindow): void {
  let crashedAt = 0;
  window.webContents.on('render-process-gone', (_event, { reason }) => {
    // A page that crashes as it loads would otherwise do so for ever.
    if (reason !== 'clean-exit' && Date.now() - crashedAt > 5000)
      setImmediate(() => window.isDestroyed() || window.reload());
    crashedAt = Date.now();
  });
}

/** The main window, the small one of the hotkey, and one for each chat that was opened on its own. */
export class Windows {
  readonly gate = new Gate(PAGE_URL);
  private readonly open = new Map<string, BrowserWindow>();

  private readonly statePath: string;
  private readonly state: WindowState;

  /** `build` is the folder that holds `main`, `preload` and `renderer`. */
  constructor(
    private readonly build: string,
    home: string,
  ) {
    this.statePath = join(home, 'window.json');
    this.state = readState(this.statePath);
    // Electron would otherwise build a menu of its own first.
    Menu.setApplicationMenu(null);
  }

  show(chatId = MAIN): void {
    const existing = this.open.get(chatId);
    const window = existing ?? this.create(chatId);
    if (existing && chatId !== MAIN) broadcast(window.webContents, 'open', chatId);
    if (window.isMinimized()) window.restore();
    window.focus();
  }

  setTheme(theme: Settings['theme']): void {
    if (theme === (this.state.theme ?? 'system')) return;
    nativeTheme.themeSource = theme;
    writeState(this.statePath, Object.assign(this.state, { theme }));
  }

  command(command: MenuCommand): void {
    const window = BrowserWindow.getFocusedWindow() ?? this.open.get(MAIN);
    if (!window) return this.show();
    // A page may open a file chooser only after a user's gesture, and a click in the menu doesn't count as one.
    void window.webContents.executeJavaScript('0', true).then(() => broadcast(window.webContents, 'menu', command));
  }

  private create(chatId: string): BrowserWindow {
    const { bounds, maximized, theme = 'system' } = this.state;
    const isMain = chatId === MAIN;
    nativeTheme.themeSource = theme;
    const window = new BrowserWindow({
      title: 'Wrenchy',
      icon: process.platform === 'linux' ? join(this.build, 'icon.png') : undefined,
      width: isMain ? 1180 : 820,
      height: 800,
      ...(chatId === QUICK_ASK && { width: 620, height: 520, alwaysOnTop: true, autoHideMenuBar: true }),
      ...(isMain &&
        bounds &&
        placeOn(
          screen.getAllDisplays().map(({ workArea }) => workArea),
          bounds,
        )),
      minWidth: 560,
      minHeight: 480,
      backgroundColor: nativeTheme.shouldUseDarkColors ? '#1b1b1d' : '#ffffff',
      webPreferences: {
        preload: join(this.build, 'preload', 'preload.cjs'),
        sandbox: true,
        contextIsolation: true,
        // Turns run in the window, and must keep going behind another one.
        backgroundThrottling: false,
        // On Windows and Linux it downloads its dictionaries from Google.
        spellcheck: process.platform === 'darwin',
      },
    });
    const { webContents } = window;
    confine(webContents);
    this.gate.admit(webContents);
    void window.loadURL(isMain ? PAGE_URL : `${PAGE_URL}#${encodeURIComponent(chatId)}`);
    reloadAfterCrash(window);
    webContents.on(
      'context-menu',
      (_event, place) => void import('./menu').then(({ showEditMenu }) => showEditMenu(place)),
    );
    this.open.set(
      chatId,
      window.on('closed', () => this.open.delete(chatId)),
    );
    if (isMain && maximized) window.maximize();
    if (isMain) this.remember(window);
    return window;
  }

  private remember(window: BrowserWindow): void {
    let timer: NodeJS.Timeout | undefined;
    const save = (): void => {
      clearTimeout(timer);
      if (!window.isDestroyed())
        writeState(
          this.statePath,
          Object.assign(this.state, { bounds: window.getNormalBounds(), maximized: window.isMaximized() }),
        );
    };
    const saveSoon = (): void => (clearTimeout(timer), void (timer = setTimeout(save, SAVE_AFTER_MS)));
    window.on('resize', saveSoon).on('move', saveSoon).on('close', save);
  }
}
