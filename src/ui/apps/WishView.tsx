import { Button } from 'primereact/button';
import { useState, type ReactNode } from 'react';
import type { Approval as Answer } from '../../shared/chat';
import { t } from '../../shared/i18n';
import { Approval } from '../changes/Approval';
import { addToDraft } from '../state/drafts';
import type { Wish } from './host';

/** What an app asks for is shown outside its frame, where it can't change it. */
export function WishView({ wish, onAnswer }: { wish: Wish; onAnswer(answer: Answer): void }): ReactNode {
  const [unticked, setUnticked] = useState<string[]>([]);
  if (wish.kind === 'call')
    return (
      <div className="tool-row card awaiting-approval">
        <div className="app-wish">{t('servers.interfaceWantsRun', { name: wish.name })}</div>
        <Approval
          call={{ name: wish.name, arguments: wish.outcome.arguments }}
          preview={wish.outcome.preview}
          unticked={unticked}
          onUntick={setUnticked}
          onAnswer={onAnswer}
        />
      </div>
    );
  const isLink = wish.kind === 'link';
  const grant = (): void => {
    if (isLink) window.open(wish.url);
    else addToDraft(wish.text);
    onAnswer({ choice: 'once' });
  };
  return (
    <div className="card question stack" role="group">
      <div>{isLink ? t('servers.interfaceWantsOpenAddress') : t('servers.interfaceSuggestsMessage')}</div>
      <pre className="app-text">{isLink ? wish.url : wish.text}</pre>
      <div className="row">
        <Button label={isLink ? t('servers.openBrowser') : t('servers.putMyMessage')} onClick={grant} />
        <Button label={t('common.deny')} outlined onClick={() => onAnswer({ choice: 'deny' })} />
      </div>
    </div>
  );
}
