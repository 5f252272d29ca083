import { app, dialog } from 'electron';
import { setLanguage, t } from '../src/shared/i18n';
import { lastBackup, recoverDatabase } from './store/backups';
import { DamagedDatabase } from './store/faults';
import { openStores, type Stores } from './store/stores';
import { databasePath } from './system/paths';

/** Resolves with nothing when the database is damaged and the user would rather quit. */
export async function openOrRecover(home: string): Promise<Stores | undefined> {
  try {
    return await openStores(home);
  } catch (error) {
    if (!(error instanceof DamagedDatabase)) throw error;
  }
  const path = databasePath(home);
  const backup = lastBackup(path);
  await setLanguage('system', app.getLocale());
  const choices = [...(backup ? [t('Restore the backup')] : []), t('Start without it'), t('Quit')];
  const { response } = await dialog.showMessageBox({
    type: 'warning',
    message: t("Wrenchy's file of chats and settings is damaged"),
    detail: [
      t('It will be set aside in {{folder}}, and never deleted.', { folder: home }),
      backup
        ? t('The last backup is from {{date}}.', { date: new Date(backup.at).toLocaleString(app.getLocale()) })
        : t('There is no backup yet.'),
    ].join(' '),
    buttons: choices,
    cancelId: choices.length - 1,
  });
  if (response === choices.length - 1) return undefined;
  recoverDatabase(path, { restore: backup !== undefined && response === 0 });
  return openOrRecover(home);
}
