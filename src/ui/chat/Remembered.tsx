import { Button } from 'primereact/button';
import type { ReactNode } from 'react';
import { t } from '../../shared/i18n';
import { api } from '../api';
import { Icon } from '../common/controls';
import { useLoaded, useLookAgain } from '../common/use-loaded';
import { openAssistant, useApp } from '../state/app';

/** A memory in the reply that saved it. The notice's `text` has the fact after a colon. */
export function Remembered({ id, text }: { id: string; text: string }): ReactNode {
  const [key, lookAgain] = useLookAgain();
  const dialog = useApp((state) => state.dialog);
  const { value: all } = useLoaded(() => api('memory.list'), `${key} ${dialog}`);
  const kept = all?.find((memory) => memory.id === id);
  const fact = kept?.text ?? text.slice(text.indexOf(': ') + 2);
  return (
    <div className="notice row remembered">
      <Icon name="bookmark" />
      <span className="grow" dir="auto">
        {all && !kept ? t('chat.forgotten', { fact }) : t('common.remembered', { fact })}
      </span>
      {kept && <Button label={t('common.edit')} text size="small" onClick={() => openAssistant('memory')} />}
      {kept && (
        <Button
          label={t('common.forget')}
          text
          size="small"
          onClick={() => void api('memory.remove', { id }).then(lookAgain)}
        />
      )}
    </div>
  );
}
