import { useState, type ReactNode } from 'react';
import { t } from '../../shared/i18n';
import { CopyButton } from '../common/buttons';
import { Check } from '../common/Check';
import { useFollowEnd } from '../common/use-follow-end';
import { useServerLog } from '../state/server-log';

export function ServerLog({ server }: { server: string }): ReactNode {
  const [traffic, setTraffic] = useState(false);
  const lines = useServerLog(server).filter(({ kind }) => traffic || (kind !== 'sent' && kind !== 'received'));
  const box = useFollowEnd<HTMLDivElement>();
  return (
    <>
      <div className="log" ref={box} tabIndex={0} role="log" aria-label={t('servers.logOf', { name: server })}>
        <div>
          {lines.length === 0 && <span className="hint">{t('servers.nothingYet')}</span>}
          {lines.map(({ id, at, kind, text }) => (
            <div key={id} className={`log-line ${kind}`}>
              <span className="hint">{new Date(at).toLocaleTimeString('en-GB')}</span>
              <span className="kind">{kind}</span>
              <span>{text}</span>
            </div>
          ))}
        </div>
      </div>
      <div className="row">
        <Check checked={traffic} onChange={setTraffic}>
          {t('servers.showJsonRpcTraffic')}
        </Check>
        <span className="grow" />
        <CopyButton label={t('servers.copyLog')} text={lines.map(({ kind, text }) => `${kind} ${text}`).join('\n')} />
      </div>
    </>
  );
}
