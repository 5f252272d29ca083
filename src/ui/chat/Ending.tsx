import { Button } from 'primereact/button';
import type { ReactNode } from 'react';
import type { Message } from '../../shared/chat';
import { Banner } from '../common/controls';
import { openSettings, refreshOllama, removeFolders, useApp } from '../state/app';
import { send } from '../state/turns';

const ENDINGS: Partial<Record<Message['state'], [text: string, action: string]>> = {
  'step-limit': ['The model reached the limit on rounds of tool calls, and answered from what it had.', 'Continue'],
  repeating: ['The model kept making the same call, so it was asked to answer from what it had.', 'Continue'],
  stopped: ['You stopped this reply.', 'Retry'],
  interrupted: ['This reply was interrupted when the window closed. Nothing was run again.', 'Retry'],
};

/** The button for the next step that an error calls for. */
function Remedy({ message }: { message: Message }): ReactNode {
  const { ollama, ollamaStarting, overview } = useApp();
  const thenRetry = (first: Promise<void>): void => void first.then(() => send([]));
  const code = message.error?.code;
  if (ollama?.state === 'stopped')
    return (
      <Button label="Start Ollama" outlined loading={ollamaStarting} onClick={() => thenRetry(refreshOllama(true))} />
    );
  if (code === 'folder-missing' && overview.missingFolders.length > 0)
    return <Button label="Remove the folder" outlined onClick={() => void removeFolders(overview.missingFolders)} />;
  if (code === 'model-missing' || code === 'out-of-memory')
    return <Button label="Get a model" outlined onClick={() => openSettings('Models')} />;
  if (code === 'ollama-down')
    return <Button label="Check the address" outlined onClick={() => openSettings('Models')} />;
  return null;
}

/** Why a reply ended as it did, when it wasn't simply answered. */
export function Ending({ message, isLast }: { message: Message; isLast: boolean }): ReactNode {
  const [text, action] = message.error ? [message.error.message, 'Retry'] : (ENDINGS[message.state] ?? []);
  if (!text) return null;
  if (!isLast) return <div className="notice">{text}</div>;
  const actions = (
    <>
      <Button label={action} onClick={() => void send([])} />
      {message.error && <Remedy message={message} />}
    </>
  );
  return (
    <Banner tone={message.error ? 'error' : 'info'} actions={actions}>
      {text}
    </Banner>
  );
}
