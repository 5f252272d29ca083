import { Button } from 'primereact/button';
import type { ReactNode } from 'react';
import type { Notice } from '../../shared/chat';
import { isMsg, msgIn, t } from '../../shared/i18n';
import { api } from '../api';
import { Icon } from '../common/Icon';
import { useLoaded, useLookAgain } from '../state/use-loaded';
import { openAssistant, useApp } from '../state/app';

/** A memory in the reply that saved it.  */
export function Remembered({ id, notice }: { id: string; notice: Notice }): ReactNode {
  const saved = msgIn(notice, 'text');
  const [key, lookAgain] = useLookAgain();
  const dialog = useApp((state) => state.dialog);
  const { value: all } = useLoaded(() => api('memory.list'), `${key} ${dialog}`);
  const kept = all?.find((memory) => memory.id === id);
  const fact = kept?.text ?? (isMsg(saved, 'common.remembered') ? String(saved.values?.fact) : notice.text);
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
