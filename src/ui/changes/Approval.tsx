import { Button } from 'primereact/button';
import { InputText } from 'primereact/inputtext';
import { useEffect, useRef, useState, type KeyboardEvent, type ReactNode } from 'react';
import type { Preview } from '../../shared/changes';
import type { ToolPart } from '../../shared/chat';
import { t } from '../../shared/i18n';
import { isComposing } from '../common/hooks';
import { useApp } from '../state/app';
import { answerApproval } from '../state/turns';
import { PreviewView } from './PreviewView';

export function Approval({ call, preview }: { call: ToolPart; preview?: Preview }): ReactNode {
  const [reason, setReason] = useState('');
  const [skip, setSkip] = useState<number[]>([]);
  const box = useRef<HTMLDivElement>(null);
  const noneLeft = skip.length > 0 && skip.length === preview?.steps.length;
  const deny = (): void => answerApproval(call.id, { choice: 'deny', reason: reason.trim() || undefined });
  const allow = (choice: 'once' | 'always'): void => void (noneLeft || answerApproval(call.id, { choice, skip }));

  useEffect(() => {
    // The group takes the focus and not a button, so that a stray Enter approves nothing. Someone typing keeps theirs.
    if (!(document.activeElement as HTMLInputElement | null)?.value && !useApp.getState().dialog) box.current?.focus();
  }, []);

  const onKeyDown = (event: KeyboardEvent): void => {
    const isReason = event.target instanceof HTMLInputElement && event.target.type !== 'checkbox';
    if (isComposing(event)) return;
    if (event.key === 'Escape' || (event.key === 'Enter' && isReason)) deny();
    else if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) allow('once');
  };
  return (
    <div
      className="approval stack"
      ref={box}
      tabIndex={-1}
      role="group"
      aria-label={t('Approve {{name}}', { name: call.name })}
      onKeyDown={onKeyDown}
    >
      <PreviewView name={call.name} values={call.arguments} preview={preview} skip={skip} onSkip={setSkip} />
      <div className="row wrap">
        <Button label={t('Allow once')} title="Ctrl+Enter" disabled={noneLeft} onClick={() => allow('once')} />
        <Button label={t('Always allow')} outlined disabled={noneLeft} onClick={() => allow('always')} />
        <Button label={t('Deny')} title="Esc" outlined onClick={deny} />
        <InputText
          className="grow"
          aria-label={t('Reason for denying')}
          placeholder={t('Reason for denying (optional)')}
          value={reason}
          onChange={(event) => setReason(event.target.value)}
        />
      </div>
    </div>
  );
}
