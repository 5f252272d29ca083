import { useState, type ReactNode } from 'react';
import { failureOf, hasOwnLabel, textIn, type ToolPart, type ToolStatus } from '../../shared/chat';
import { msgIn, t, translate, translated } from '../../shared/i18n';
import { clip, formatDuration } from '../../shared/text';
import { Approval } from '../changes/Approval';
import { Disclosure } from '../common/Disclosure';
import { Icon } from '../common/Icon';
import { Bar } from '../common/JobStatus';
import { Plain, Result, Values } from '../common/Result';
import { CallActions } from '../servers/CallActions';
import { answerApproval, questionOf } from '../state/turns';

const looks = (): Record<ToolStatus['state'], { icon: string; word?: string }> => ({
  'awaiting-approval': { icon: 'question-circle' },
  running: { icon: 'spinner' },
  done: { icon: 'check' },
  failed: { icon: 'times-circle', word: t('common.failed') },
  invalid: { icon: 'times-circle', word: t('chat.notRun') },
  denied: { icon: 'ban', word: t('chat.denied') },
  stopped: { icon: 'stop-circle', word: t('common.stopped') },
  interrupted: { icon: 'stop-circle', word: t('common.interrupted') },
});

function Outcome({ status }: { status: ToolStatus }): ReactNode {
  if (status.state === 'denied')
    return status.reason && <div className="hint">{t('chat.yourReason', { reason: status.reason })}</div>;
  if (status.state === 'invalid') return <Plain text={status.fault} />;
  if (!('result' in status)) return null;
  return (
    <>
      <div className="caption">{t('common.result')}</div>
      {status.callId ? <Result callId={status.callId} /> : <Plain text={status.result} />}
      {!status.whole && <div className="hint">{t('chat.tooLongModel')}</div>}
    </>
  );
}

export function ToolRow({ call, replyId }: { call: ToolPart; replyId: string }): ReactNode {
  const { status, name, server } = call;
  const { icon, word } = looks()[status.state];
  const cause = translate(failureOf(call) ?? '');
  const progress = status.state === 'running' ? status.progress : undefined;
  const duration = 'durationMs' in status && (status.reused ? t('chat.unchanged') : formatDuration(status.durationMs));
  // Kept here, since the approval goes away before it asks again about files that have changed.
  const [unticked, setUnticked] = useState<string[]>([]);
  const hasLabel = hasOwnLabel(call);
  const summary = (
    <>
      <Icon name={icon} className={status.state === 'running' ? 'state pi-spin' : 'state'} />
      <span className="ellipsis">
        {word && !hasLabel ? name : translate(msgIn(call, 'label')[status.state === 'done' ? 1 : 0])}
      </span>
      <span className="hint ellipsis">{[word, hasLabel && name, server, duration].filter(Boolean).join(' · ')}</span>
    </>
  );
  return (
    <div className={`tool-row card ${status.state}`}>
      <Disclosure summary={summary}>
        <div className="caption">{t('chat.arguments')}</div>
        <Values values={call.arguments} />
        <Outcome status={status} />
        {'callId' in status && (
          <CallActions call={call} question={async () => textIn((await questionOf(replyId))?.parts ?? [])} />
        )}
      </Disclosure>
      {cause && <div className="cause">{clip(cause, 240)}</div>}
      {progress && (
        <div className="tool-progress">
          <Bar label={t('chat.progress')} done={progress.progress} total={progress.total} />
          <span className="hint">
            {progress.message
              ? translated(progress, 'message')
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
