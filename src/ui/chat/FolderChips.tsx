import type { ReactNode } from 'react';
import { t } from '../../shared/i18n';
import { baseName } from '../../shared/text';
import { Icon, IconButton } from '../common/controls';
import { useApp } from '../state/app';
import { removeFolders, useFolders } from '../state/projects';

export function FolderChips(): ReactNode {
  const overview = useApp((state) => state.overview);
  return useFolders().map((folder) => {
    const missing = overview.missingFolders.includes(folder);
    const name = baseName(folder);
    return (
      <span
        key={folder}
        className={missing ? 'chip missing' : 'chip'}
        title={missing ? t('chat.noLongerExists', { folder }) : folder}
      >
        <Icon name={missing ? 'exclamation-circle' : 'folder'} />
        <span className="ellipsis">{missing ? t('chat.missing', { name }) : name}</span>
        <IconButton
          icon="times"
          label={t('common.removeName', { name })}
          onClick={() => void removeFolders([folder])}
        />
      </span>
    );
  });
}
