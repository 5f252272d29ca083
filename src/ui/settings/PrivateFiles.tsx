import type { ReactNode } from 'react';
import { t } from '../../shared/i18n';
import { baseName } from '../../shared/text';
import { Toggle } from '../common/Toggle';
import { updateSettings, useApp } from '../state/app';

export function PrivateFiles(): ReactNode {
  const { folders, projects, privateAllowed } = useApp((state) => state.settings);
  const all = [...new Set([...folders, ...projects.flatMap((project) => project.folders), ...privateAllowed])];
  const allow = (folder: string, on: boolean): void =>
    void updateSettings({
      privateAllowed: [...privateAllowed.filter((other) => other !== folder), ...(on ? [folder] : [])],
    });
  return (
    all.length > 0 && (
      <section className="stack tight">
        <h3>{t('settings.hiddenSecretFiles')}</h3>
        <p className="hint">{t('settings.hiddenFilesKeys')}</p>
        {all.map((folder) => (
          <Toggle
            key={folder}
            label={t('settings.allowThemIn', { folder: baseName(folder) })}
            hint={folder}
            checked={privateAllowed.includes(folder)}
            onChange={(on) => allow(folder, on)}
          />
        ))}
      </section>
    )
  );
}
