import { Button } from 'primereact/button';
import { useState, type ReactNode } from 'react';
import type { Approval as Answer } from '../../shared/chat';
import { t } from '../../shared/i18n';
import { Approval } from '../changes/Approval';
import { addToDraft } from '../state/drafts';
import type { AppRequest } from './host';

/** What an app asks for is shown outside its frame, where it can't change it. */
export function AppRequestView({
  request,
  onAnswer,
}: {
  request: AppRequest;
  onAnswer(answer: Answer): void;
}): ReactNode {
  const [unticked, setUnticked] = useState<string[]>([]);
  if (request.kind === 'call')
    return (
      <div className="tool-row card awaiting-approval">
        <div className="app-request">{t('servers.interfaceWantsRun', { name: request.name })}</div>
        <Approval
          call={{ name: request.name, arguments: request.outcome.arguments }}
          preview={request.outcome.preview}
          unticked={unticked}
          onUntick={setUnticked}
          onAnswer={onAnswer}
        />
      </div>
    );
  const isLink = request.kind === 'link';
  const grant = (): void => {
    if (isLink) window.open(request.url);
    else addToDraft(request.text);
    onAnswer({ choice: 'once' });
  };
  return (
    <div className="card question stack" role="group">
      <div>{isLink ? t('servers.interfaceWantsOpenAddress') : t('servers.interfaceSuggestsMessage')}</div>
      <pre className="app-text">{isLink ? request.url : request.text}</pre>
      <div className="row">
        <Button label={isLink ? t('servers.openBrowser') : t('servers.putMyMessage')} onClick={grant} />
        <Button label={t('common.deny')} outlined onClick={() => onAnswer({ choice: 'deny' })} />
      </div>
    </div>
  );
}
