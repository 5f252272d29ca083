import { Tag } from 'primereact/tag';

import type { ReactNode } from 'react';

import { t } from '../../shared/i18n';

import { IconButton } from './buttons';

interface Props {
  name: string;
  icon?: ReactNode;
  title?: string;
  className?: string;
  removeLabel?: string;
  onRemove(): void;
  /** Shown after the name. */
  children?: ReactNode;
}

/** It is a Tag, since PrimeReact's Chip is made anew at every render, and its button would lose the focus. */
export function RemovableChip({
  name,
  icon,
  title,
  className = '',
  removeLabel,
  onRemove,
  children,
}: Props): ReactNode {
  return (
    <Tag className={`chip ${className}`} title={title}>
      {icon}
      <span className="ellipsis">{name}</span>
      {children}
      <IconButton icon="times" label={removeLabel ?? t('common.removeName', { name })} onClick={onRemove} />
    </Tag>
  );
}
