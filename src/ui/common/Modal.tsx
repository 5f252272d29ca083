import { Dialog } from 'primereact/dialog';
import { useEffect, useState, type ReactNode } from 'react';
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
  // PrimeReact gives the focus back as a dialog fades out, and ours go at once.
  const [opener] = useState(document.activeElement as HTMLElement | null);
  useEffect(() => () => void (document.activeElement === document.body && opener?.focus()), [opener]);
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
