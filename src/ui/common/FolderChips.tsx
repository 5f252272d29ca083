import type { ReactNode } from 'react';
import { t } from '../../shared/i18n';
import { baseName } from '../../shared/text';
import { Icon } from './Icon';
import { RemovableChip } from './RemovableChip';
import { useApp } from '../state/app';
import { removeFolders, useFolders } from '../state/projects';

export function FolderChips(): ReactNode {
  const overview = useApp((state) => state.overview);
  return useFolders().map((folder) => {
    const missing = overview.missingFolders.includes(folder);
    const name = baseName(folder);
    return (
      <RemovableChip
        key={folder}
        className={missing ? 'missing' : ''}
        name={missing ? t('chat.missing', { name }) : name}
        title={missing ? t('chat.noLongerExists', { folder }) : folder}
        icon={<Icon name={missing ? 'exclamation-circle' : 'folder'} />}
        removeLabel={t('common.removeName', { name })}
        onRemove={() => void removeFolders([folder])}
      />
    );
  });
}
