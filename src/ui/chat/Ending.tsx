import { Button } from 'primereact/button';
import type { ReactNode } from 'react';
import type { Message } from '../../shared/chat';
import { t, translated } from '../../shared/i18n';
import { OLLAMA } from '../../shared/models';
import { Banner } from '../common/Banner';
import { openSettings, useApp } from '../state/app';
import { removeFolders } from '../state/projects';
import { refreshOllama } from '../state/ollama';
import { useChats } from '../state/chats';
import { regenerate, send } from '../state/turns';

const endings = (): Partial<Record<Message['state'], [text: string, action: string]>> => ({
  'step-limit': [t('chat.modelReachedLimit'), t('chat.continue')],
  repeating: [t('chat.modelKeptMaking'), t('chat.continue')],
  stopped: [t('chat.youStoppedReply'), t('common.retry')],
  interrupted: [t('chat.replyInterruptedWhen'), t('common.retry')],
});

/** The button for the next step that an error calls for. */
function Remedy({ message }: { message: Message }): ReactNode {
  const { ollama, ollamaStarting, overview } = useApp();
  const thenRetry = (first: Promise<void>): void =>
    void first.then(() => (useChats.getState().messages.at(-1)?.id === message.id ? send([]) : undefined));
  const code = message.error?.code;
  const isLocal = (message.model?.endpoint ?? OLLAMA) === OLLAMA;
  if (message.shortcut) return null;
  if (isLocal && ollama?.state === 'stopped')
    return (
      <Button
        label={t('common.startOllama')}
        outlined
        loading={ollamaStarting}
        onClick={() => thenRetry(refreshOllama(true))}
      />
    );
  if (code === 'folder-missing' && overview.missingFolders.length > 0)
    return (
      <Button label={t('chat.removeFolder')} outlined onClick={() => void removeFolders(overview.missingFolders)} />
    );
  if (!isLocal) return <Button label={t('chat.checkEndpoint')} outlined onClick={() => openSettings('Endpoints')} />;
  if (code === 'model-missing' || code === 'out-of-memory')
    return <Button label={t('common.getModel')} outlined onClick={() => openSettings('Models')} />;
  if (code === 'ollama-down')
    return <Button label={t('chat.checkAddress')} outlined onClick={() => openSettings('Models')} />;
  return null;
}

/** Why a reply ended as it did, when it wasn't simply answered. */
export function Ending({ message, isLast }: { message: Message; isLast: boolean }): ReactNode {
  const [text, action] = message.error
    ? [translated(message.error, 'message'), t('common.retry')]
    : (endings()[message.state] ?? []);
  if (!text) return null;
  if (!isLast) return <div className="notice">{text}</div>;
  const actions = (
    <>
      <Button
        label={action}
        onClick={() =>
          void (message.shortcut || !message.model ? regenerate(message, { skipShortcuts: false }) : send([]))
        }
      />
      {message.error && <Remedy message={message} />}
    </>
  );
  return (
    <Banner tone={message.error ? 'error' : 'info'} actions={actions}>
      {text}
    </Banner>
  );
}
