import { Dialog } from 'primereact/dialog';
import type { ReactNode } from 'react';
import { t } from '../../shared/i18n';
import { openDialog } from '../state/app';

export function Modal({
  title,
  className,
  children,
}: {
  title: string;
  className: string;
  children: ReactNode;
}): ReactNode {
  return (
    <Dialog
      className={className}
      header={title}
      ariaCloseIconLabel={t('common.close')}
      visible
      draggable={false}
      resizable={false}
      onHide={() => openDialog(undefined)}
    >
      {children}
    </Dialog>
  );
}
