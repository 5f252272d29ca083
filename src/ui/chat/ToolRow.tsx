import { useState, type ReactNode } from 'react';
import { hasOwnLabel, textIn, type ToolPart, type ToolStatus } from '../../shared/chat';
import { t, told } from '../../shared/i18n';
import { clip, formatDuration } from '../../shared/text';
import { Approval } from '../changes/Approval';
import { Disclosure, Icon } from '../common/controls';
import { Bar } from '../common/JobStatus';
import { Plain, Result, Values } from '../common/Result';
import { CallActions } from '../servers/CallActions';
import { answerApproval, questionOf } from '../state/turns';

const looks = (): Record<ToolStatus['state'], { icon: string; word?: string }> => ({
  'awaiting-approval': { icon: 'question-circle' },
  running: { icon: 'spinner' },
  done: { icon: 'check' },
  failed: { icon: 'times-circle', word: t('Failed') },
  invalid: { icon: 'times-circle', word: t('Not run') },
  denied: { icon: 'ban', word: t('Denied') },
  stopped: { icon: 'stop-circle', word: t('Stopped') },
  interrupted: { icon: 'stop-circle', word: t('Interrupted') },
});

/** Why a call failed or didn't run. Only a tool with a profile fails in Wrenchy's words alone. */
export function causeOf(call: ToolPart): string | false {
  const { status } = call;
  const cause = status.state === 'failed' ? status.result : status.state === 'invalid' && status.fault;
  return cause && told(cause, hasOwnLabel(call) ? 'ours' : 'any');
}

function Outcome({ status }: { status: ToolStatus }): ReactNode {
  if (status.state === 'denied')
    return status.reason && <div className="hint">{t('Your reason: {{reason}}', { reason: status.reason })}</div>;
  if (status.state === 'invalid') return <Plain text={status.fault} />;
  if (!('result' in status)) return null;
  return (
    <>
      <div className="caption">{t('Result')}</div>
      {status.callId ? <Result callId={status.callId} /> : <Plain text={status.result} />}
      {!status.whole && (
        <div className="hint">
          {t('This is too long for the model, which was given the parts that match the question.')}
        </div>
      )}
    </>
  );
}

export function ToolRow({ call, replyId }: { call: ToolPart; replyId: string }): ReactNode {
  const { status, label, name, server } = call;
  const { icon, word } = looks()[status.state];
  const cause = causeOf(call);
  const progress = status.state === 'running' ? status.progress : undefined;
  const duration = 'durationMs' in status && (status.reused ? t('unchanged') : formatDuration(status.durationMs));
  // Kept here, since the approval goes away before it asks again about files that have changed.
  const [unticked, setUnticked] = useState<string[]>([]);
  const hasLabel = hasOwnLabel(call);
  const summary = (
    <>
      <Icon name={icon} className={status.state === 'running' ? 'state pi-spin' : 'state'} />
      <span className="ellipsis grow">
        {word && !hasLabel ? name : told(label[status.state === 'done' ? 1 : 0], 'label')}
      </span>
      <span className="hint">{[word, hasLabel && name, server, duration].filter(Boolean).join(' · ')}</span>
    </>
  );
  return (
    <div className={`tool-row card ${status.state}`}>
      <Disclosure summary={summary}>
        <div className="caption">{t('Arguments')}</div>
        <Values values={call.arguments} />
        <Outcome status={status} />
        {'callId' in status && (
          <CallActions call={call} question={async () => textIn((await questionOf(replyId))?.parts ?? [])} />
        )}
      </Disclosure>
      {cause && <div className="cause">{clip(cause, 240)}</div>}
      {progress && (
        <div className="tool-progress">
          <Bar label={t('Progress')} done={progress.progress} total={progress.total} />
          <span className="hint">
            {progress.message
              ? told(progress.message)
              : [progress.progress, progress.total].filter((part) => part !== undefined).join(' / ')}
          </span>
        </div>
      )}
      {status.state === 'awaiting-approval' && (
        <Approval
          call={call}
          preview={status.preview}
          unticked={unticked}
          onUntick={setUnticked}
          onAnswer={(answer) => answerApproval(call.id, answer)}
        />
      )}
    </div>
  );
}
