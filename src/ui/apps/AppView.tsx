import { useEffect, useRef, useState, type ReactNode } from 'react';
import type { AppPage } from '../../shared/apps';
import type { Approval, ToolPart } from '../../shared/chat';
import { t, translated } from '../../shared/i18n';
import type { ToolResult } from '../../shared/tools';
import { api } from '../api';
import { Banner } from '../common/Banner';
import { useLoaded } from '../state/use-loaded';
import { useApp } from '../state/app';
import './apps.css';
import { host, type AppRequest } from './host';
import { AppRequestView } from './AppRequestView';

const FIRST_HEIGHT = 240;

function AppFrame({ call, page, result }: { call: ToolPart; page: AppPage; result: ToolResult }): ReactNode {
  const element = useRef<HTMLIFrameElement>(null);
  const [first] = useState(call);
  const [height, resize] = useState(FIRST_HEIGHT);
  const [asked, setAsked] = useState<{ id: string; request: AppRequest; settle(answer: Approval): void }>();
  useEffect(() => {
    const frame = element.current;
    if (!frame?.contentWindow) return;
    const ask = (request: AppRequest): Promise<Approval> =>
      new Promise((settle) => setAsked({ id: crypto.randomUUID(), request, settle }));
    const end = host({ window: frame.contentWindow, call: first, result, ask, resize });
    frame.src = page.url;
    return end;
  }, [first, page, result]);
  return (
    <>
      <iframe
        ref={element}
        className={page.hasBorder ? 'app-frame card' : 'app-frame'}
        title={t('servers.interfaceOf', { name: call.name })}
        // The same origin is the server's own, which is not the window's.
        sandbox="allow-scripts allow-same-origin allow-forms"
        style={{ height }}
      />
      {page.reaches.length > 0 && (
        <div className="hint">{t('servers.interfaceMayContact', { hosts: page.reaches.join(', ') })}</div>
      )}
      {asked && (
        <AppRequestView
          key={asked.id}
          request={asked.request}
          onAnswer={(answer) => (setAsked(undefined), asked.settle(answer))}
        />
      )}
    </>
  );
}

/** A tool's own interface. Its page comes from the server each time, and the call's result from the store. */
export default function AppView({ call, uri, callId }: { call: ToolPart; uri: string; callId: string }): ReactNode {
  const status = useApp(({ overview }) => overview.servers.find(({ id }) => id === call.server)?.state.status);
  // It loads again once its server runs, and stays as it is while that restarts.
  const [hasRun, setHasRun] = useState(status === 'ready');
  if (status === 'ready' && !hasRun) setHasRun(true);
  const { value, problem } = useLoaded(
    () => Promise.all([api('apps.open', { server: call.server, uri }), api('tools.result', { id: callId })]),
    hasRun,
  );
  if (value) return <AppFrame key={value[0].url} call={call} page={value[0]} result={value[1]} />;
  if (!problem) return <div className="hint pulse">{t('servers.loadingInterface')}</div>;
  return (
    <Banner tone="info">
      <span>{`${t('servers.toolInterfaceCannotShown')} ${translated(problem, 'message')}`}</span>
    </Banner>
  );
}
