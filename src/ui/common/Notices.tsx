import type { ReactNode } from 'react';
import { t } from '../../shared/i18n';
import { dismiss, useNotices } from '../state/notices';
import { Icon, IconButton } from './controls';

/** Its live regions are always there, since a screen reader ignores one that appears along with its text. */
export function Notices(): ReactNode {
  const { toasts, spoken } = useNotices();
  return (
    <aside className="toasts" aria-label={t('common.notifications')} aria-live="polite">
      {toasts.map((toast, index) => (
        <div
          key={`${index} ${toast.text}`}
          className={`toast card row ${toast.tone}`}
          role={toast.tone === 'error' ? 'alert' : undefined}
        >
          <Icon name={toast.tone === 'error' ? 'exclamation-circle' : 'check-circle'} />
          <span className="grow">{toast.text}</span>
          {toast.action && (
            <button type="button" className="text-button" onClick={() => (dismiss(toast), toast.action?.run())}>
              {toast.action.label}
            </button>
          )}
          <IconButton icon="times" label={t('common.dismiss')} onClick={() => dismiss(toast)} />
        </div>
      ))}
      <div className="unseen" key={spoken.serial}>
        {spoken.text}
      </div>
    </aside>
  );
}
