import { Toast, type ToastMessage } from 'primereact/toast';
import { useEffect, useRef, type ReactNode } from 'react';
import { t } from '../../shared/i18n';
import { dismiss, useNotices, type Notification } from '../state/notices';
import { IconButton, LinkButton } from './buttons';
import { Icon } from './Icon';
import { AT_ONCE } from './popups';

function messageFor(notification: Notification): ToastMessage {
  const { id, text, tone, action } = notification;
  const content = (
    <>
      <Icon name={tone === 'error' ? 'exclamation-circle' : 'check-circle'} />
      <span className="grow">{text}</span>
      {action && <LinkButton label={action.label} onClick={() => (dismiss(notification), action.run())} />}
      <IconButton icon="times" label={t('common.dismiss')} onClick={() => dismiss(notification)} />
    </>
  );
  const root = { role: tone === 'error' ? 'alert' : undefined, 'aria-live': undefined };
  // The store says when each one goes.
  return { id, severity: tone, sticky: true, closable: false, content, pt: { root } };
}

export default function Toasts(): ReactNode {
  const toast = useRef<Toast>(null);
  const shown = useRef(new Map<Notification, ToastMessage>());
  const wanted = useNotices((state) => state.toasts);
  useEffect(() => {
    for (const [one, message] of shown.current)
      if (!wanted.includes(one) && shown.current.delete(one)) toast.current?.remove(message);
    for (const one of wanted)
      if (!shown.current.has(one)) toast.current?.show(shown.current.set(one, messageFor(one)).get(one)!);
  }, [wanted]);
  return <Toast ref={toast} appendTo="self" position="top-right" transitionOptions={AT_ONCE} />;
}
