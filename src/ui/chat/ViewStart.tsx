import { Button } from 'primereact/button';
import { InputTextarea } from 'primereact/inputtextarea';
import { useState, type ReactNode } from 'react';
import type { Message } from '../../shared/chat';
import { t } from '../../shared/i18n';
import { api } from '../api';
import { Disclosure } from '../common/Disclosure';
import { useChats, useIsBusy } from '../state/chats';

async function correct({ id: messageId, summary }: Message, text: string): Promise<void> {
  await api('chats.setSummary', { id: useChats.getState().open.id ?? '', messageId, text });
  useChats.setState(({ messages }) => ({
    messages: messages.map((one) =>
      one.id === messageId && summary ? { ...one, summary: { ...summary, text } } : one,
    ),
  }));
}

function Notes({ holder }: { holder: Message }): ReactNode {
  const stored = holder.summary?.text ?? '';
  const [text, setText] = useState(stored);
  const busy = useIsBusy();
  return (
    <Disclosure className="card" summary={<span className="grow">{t('chat.summaryEarlierMessages')}</span>}>
      <div className="stack">
        <InputTextarea
          aria-label={t('chat.summary')}
          dir="auto"
          autoResize
          maxLength={20_000}
          value={text}
          onChange={({ target }) => setText(target.value)}
        />
        <div className="row">
          <span className="hint grow">{t('chat.modelReadsPlace')}</span>
          <Button
            label={t('common.save')}
            disabled={busy || text === stored}
            onClick={() => void correct(holder, text)}
          />
        </div>
      </div>
    </Disclosure>
  );
}

/** Marks the oldest message that the model still sees. */
export function ViewStart(): ReactNode {
  const holder = useChats(({ messages }) => messages.findLast(({ summary }) => summary));
  return (
    <div className="stack tight">
      {holder && <Notes key={holder.id} holder={holder} />}
      <div className="view-start">{t('chat.modelViewStarts')}</div>
    </div>
  );
}
