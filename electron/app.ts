import { app, dialog, powerMonitor } from 'electron';
import { messageOf } from '../src/shared/errors';
import { setLanguage, t } from '../src/shared/i18n';
import type { Settings } from '../src/shared/settings';
import { openGate } from './ipc';
import { installMenu } from './menu';
import { ScratchFolder } from './scratch-folder';
import { openServices, type ServiceOptions, type Services } from './services';
import { backUp, lastBackup, recoverDatabase } from './store/backups';
import { DamagedDatabase } from './store/faults';
import { databasePath } from './system/paths';
import type { Windows } from './window';

const UPKEEP_MS = { first: 20_000, then: 600_000 };

/** Resolves with nothing when the database is damaged and the user would rather quit. */
async function openOrRecover(options: ServiceOptions): Promise<Services | undefined> {
  try {
    return await openServices(options);
  } catch (error) {
    if (!(error instanceof DamagedDatabase)) throw error;
  }
  const path = databasePath(options.home);
  const backup = lastBackup(path);
  await setLanguage('system', app.getLocale());
  const choices = [...(backup ? [t('Restore the backup')] : []), t('Start without it'), t('Quit')];
  const { response } = await dialog.showMessageBox({
    type: 'warning',
    message: t("Wrenchy's file of chats and settings is damaged"),
    detail: [
      t('It will be set aside in {{folder}}, and never deleted.', { folder: options.home }),
      backup
        ? t('The last backup is from {{date}}.', { date: new Date(backup.at).toLocaleString(app.getLocale()) })
        : t('There is no backup yet.'),
    ].join(' '),
    buttons: choices,
    cancelId: choices.length - 1,
  });
  if (response === choices.length - 1) return undefined;
  recoverDatabase(path, { restore: backup !== undefined && response === 0 });
  return openOrRecover(options);
}

/** Opens the services and joins them to the windows. */
export async function runApp(options: ServiceOptions, windows: Windows): Promise<void> {
  const services = await openOrRecover(options);
  if (!services) return app.exit(1);
  const { hub, settings, chats } = services;
  const scratch = new ScratchFolder(options.build);
  openGate(windows.gate, services, scratch, (chatId) => windows.show(chatId));
  app.once('will-quit', (event) => {
    event.preventDefault();
    void Promise.allSettled([services.close(), scratch.reset()]).then(() => app.exit());
  });

  let menuLanguage: string | undefined;
  const follow = async ({ theme, language }: Settings): Promise<void> => {
    windows.setTheme(theme);
    if (language === menuLanguage) return;
    await setLanguage((menuLanguage = language), app.getLocale());
    installMenu((command) => windows.command(command));
  };
  settings.changed.on((all) => void follow(all));
  await follow(settings.get());

  hub.start();
  powerMonitor.on('resume', () => void hub.wake());
  const upkeep = async (): Promise<void> => {
    await chats.purge();
    await backUp({ build: options.build, databasePath: databasePath(options.home) }).catch((error: unknown) =>
      windows.gate.relay('trouble', messageOf(error)),
    );
    setTimeout(() => void upkeep(), UPKEEP_MS.then);
  };
  setTimeout(() => void upkeep(), UPKEEP_MS.first);
}
