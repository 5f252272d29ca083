import { Button } from 'primereact/button';
import { InputText } from 'primereact/inputtext';
import { ProgressBar } from 'primereact/progressbar';
import { useEffect, useRef, useState, type KeyboardEvent, type ReactNode } from 'react';
import { hasOwnLabel, type ToolPart, type ToolStatus } from '../../shared/chat';
import { clip, formatDuration } from '../../shared/text';
import { Disclosure, Icon } from '../common/controls';
import { Plain, Result, Values } from '../common/Result';
import { Replay } from '../servers/TryTool';
import { answerApproval } from '../state/turns';

const LOOKS: Record<ToolStatus['state'], { icon: string; word?: string }> = {
  'awaiting-approval': { icon: 'question-circle' },
  running: { icon: 'spinner' },
  done: { icon: 'check' },
  failed: { icon: 'times-circle', word: 'Failed' },
  invalid: { icon: 'times-circle', word: 'Not run' },
  denied: { icon: 'ban', word: 'Denied' },
  stopped: { icon: 'stop-circle', word: 'Stopped' },
  interrupted: { icon: 'stop-circle', word: 'Interrupted' },
};

function Approval({ call }: { call: ToolPart }): ReactNode {
  const [reason, setReason] = useState('');
  const box = useRef<HTMLDivElement>(null);
  const deny = (): void => answerApproval(call.id, { choice: 'deny', reason: reason.trim() || undefined });
  useEffect(() => {
    // The group takes the focus and not a button, so that a stray Enter approves nothing. Someone typing keeps theirs.
    if (!(document.activeElement as HTMLInputElement | null)?.value) box.current?.focus();
  }, []);
  const onKeyDown = (event: KeyboardEvent): void => {
    if (
      event.key === 'Escape' ||
      (event.key === 'Enter' && event.target instanceof HTMLInputElement && !event.nativeEvent.isComposing)
    )
      deny();
    else if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) answerApproval(call.id, { choice: 'once' });
  };
  return (
    <div
      className="approval stack"
      ref={box}
      tabIndex={-1}
      role="group"
      aria-label={`Approve ${call.name}`}
      onKeyDown={onKeyDown}
    >
      <div>
        Allow <code>{call.name}</code> to run with these values?
      </div>
      <Values values={call.arguments} />
      <div className="row wrap">
        <Button label="Allow once" title="Ctrl+Enter" onClick={() => answerApproval(call.id, { choice: 'once' })} />
        <Button label="Always allow" outlined onClick={() => answerApproval(call.id, { choice: 'always' })} />
        <Button label="Deny" title="Esc" outlined onClick={deny} />
        <InputText
          className="grow"
          aria-label="Reason for denying"
          placeholder="Reason for denying (optional)"
          value={reason}
          onChange={(event) => setReason(event.target.value)}
        />
      </div>
    </div>
  );
}

function Outcome({ status }: { status: ToolStatus }): ReactNode {
  if (status.state === 'denied') return status.reason && <div className="hint">{`Your reason: ${status.reason}`}</div>;
  if (status.state === 'invalid') return <Plain text={status.fault} />;
  if (!('result' in status)) return null;
  return (
    <>
      <h4>Result</h4>
      {status.callId ? <Result callId={status.callId} /> : <Plain text={status.result} />}
      {!status.whole && (
        <div className="hint">This is too long for the model, which was given the parts that match the question.</div>
      )}
    </>
  );
}

export function ToolRow({ call }: { call: ToolPart }): ReactNode {
  const { status, label, name, server } = call;
  const { icon, word } = LOOKS[status.state];
  const cause = status.state === 'failed' ? status.result : status.state === 'invalid' && status.fault;
  const progress = status.state === 'running' ? status.progress : undefined;
  const duration = 'durationMs' in status && (status.reused ? 'unchanged' : formatDuration(status.durationMs));
  const hasLabel = hasOwnLabel(call);
  const summary = (
    <>
      <Icon name={icon} className={status.state === 'running' ? 'state pi-spin' : 'state'} />
      <span className="ellipsis grow">{word && !hasLabel ? name : label[status.state === 'done' ? 1 : 0]}</span>
      <span className="hint">{[word, hasLabel && name, server, duration].filter(Boolean).join(' · ')}</span>
    </>
  );
  return (
    <div className={`tool-row card ${status.state}`}>
      <Disclosure summary={summary}>
        <h4>Arguments</h4>
        <Values values={call.arguments} />
        <Outcome status={status} />
        {'callId' in status && <Replay server={server} tool={name} values={call.arguments} />}
      </Disclosure>
      {cause && <div className="cause">{clip(cause, 240)}</div>}
      {progress && (
        <div className="tool-progress">
          <ProgressBar
            aria-label="Progress"
            mode={progress.total ? 'determinate' : 'indeterminate'}
            value={Math.round((100 * progress.progress) / (progress.total || 1))}
            showValue={false}
          />
          <span className="hint">
            {progress.message ?? `${progress.progress}${progress.total ? ` of ${progress.total}` : ''}`}
          </span>
        </div>
      )}
      {status.state === 'awaiting-approval' && <Approval call={call} />}
    </div>
  );
}
