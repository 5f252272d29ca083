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
  const choices = [...(backup ? [t('app.restoreBackup')] : []), t('app.startWithoutIt'), t('common.quit')];
  const { response } = await dialog.showMessageBox({
    type: 'warning',
    message: t('app.databaseDamaged'),
    detail: [
      t('app.databaseSetAside', { folder: home }),
      backup
        ? t('app.lastBackup', { date: new Date(backup.at).toLocaleString(app.getLocale()) })
        : t('app.noBackupYet'),
    ].join(' '),
    buttons: choices,
    cancelId: choices.length - 1,
  });
  if (response === choices.length - 1) return undefined;
  recoverDatabase(path, { restore: backup !== undefined && response === 0 });
  return openOrRecover(home);
}
