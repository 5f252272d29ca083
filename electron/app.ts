import { setImmediate } from 'node:timers/promises';
import { app, globalShortcut, powerMonitor, session } from 'electron';
import { msgOf } from '../src/shared/errors';
import { setLanguage, t, translate } from '../src/shared/i18n';
import { QUICK_ASK } from '../src/shared/ipc';
import type { Settings } from '../src/shared/settings';
import type { BackEnd } from './back-end';
import { dispatcher } from './ipc/dispatch';
import { storeRoutes } from './ipc/store-routes';
import { installMenu } from './menu';
import { openOrRecover } from './recovery';
import type { ServiceOptions } from './services';
import { backUp } from './store/backups';
import { databasePath } from './system/paths';
import { followSystemProxy } from './system/patient-fetch';
import type { Windows } from './window';

const UPKEEP_MS = { first: 20_000, then: 600_000 };

/** Opens the database for the windows, and the back end when one of them first needs it. */
export async function runApp(options: ServiceOptions, windows: Windows): Promise<void> {
  const stores = await openOrRecover(options.home);
  if (!stores) return app.exit(1);
  const { settings, chats, turns } = stores;
  const { gate } = windows;
  followSystemProxy((url) => session.defaultSession.resolveProxy(url));

  let starting: Promise<BackEnd> | undefined;
  let backEnd: BackEnd | undefined;
  const start = async (): Promise<BackEnd> => {
    backEnd = await (
      await import('./back-end')
    ).startBackEnd(options, stores, gate.relay, (chatId) => windows.show(chatId));
    powerMonitor.on('resume', () => void backEnd?.services.hub.wake());
    return backEnd;
  };
  gate.open({
    answer: dispatcher({
      early: storeRoutes(stores, gate.relay),
      rest: async () => (await (starting ??= start())).handlers,
      redact: (value) => backEnd?.services.secrets.redact(value) ?? value,
    }),
    gone: (id) => turns.abandon(id),
  });
  app.once('will-quit', (event) => {
    event.preventDefault();
    void Promise.resolve(starting ?? stores)
      .then((opened) => opened.close())
      .finally(() => app.exit());
  });

  let menuLanguage: string | undefined;
  let heldKey: string | undefined;
  const holdKey = (hotkey: string): void => {
    globalShortcut.unregisterAll();
    const isHeld = !hotkey || globalShortcut.register(hotkey, () => windows.show(QUICK_ASK));
    if (!isHeld && heldKey !== undefined) gate.relay('trouble', t('app.hotkeyTaken', { hotkey }));
    heldKey = hotkey;
  };
  const follow = async ({ theme, language, hotkey }: Settings): Promise<void> => {
    windows.setTheme(theme);
    if (hotkey !== heldKey) holdKey(hotkey);
    if (language === menuLanguage) return;
    await setLanguage((menuLanguage = language), app.getLocale());
    // The window's first requests are waiting, and go first.
    await setImmediate();
    installMenu((command) => windows.command(command));
  };
  settings.changed.on((all) => void follow(all));
  await follow(settings.get());

  const upkeep = async (): Promise<void> => {
    await chats.purge();
    await backUp({ build: options.build, databasePath: databasePath(options.home) }).catch((error: unknown) =>
      gate.relay('trouble', translate(msgOf(error))),
    );
    setTimeout(() => void upkeep(), UPKEEP_MS.then);
  };
  setTimeout(() => void upkeep(), UPKEEP_MS.first);
}
