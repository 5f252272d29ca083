import { Button } from 'primereact/button';
import { InputText } from 'primereact/inputtext';
import { useEffect, useRef, useState, type KeyboardEvent, type ReactNode } from 'react';
import type { Preview } from '../../shared/changes';
import type { Approval as Answer, ToolPart } from '../../shared/chat';
import { t } from '../../shared/i18n';
import { baseName } from '../../shared/text';
import { focusComposer, isComposing } from '../common/keyboard';
import { useApp } from '../state/app';
import { PreviewView } from './PreviewView';

interface Props {
  call: Pick<ToolPart, 'name' | 'arguments'>;
  preview?: Preview;
  /** The paths that the user has left out of a plan. */
  unticked: string[];
  onUntick(paths: string[]): void;
  onAnswer(answer: Answer): void;
}

export function Approval({ call, preview, unticked, onUntick, onAnswer }: Props): ReactNode {
  const [reason, setReason] = useState('');
  const paths = preview?.steps.map(({ path }) => path) ?? [];
  const left = new Set(unticked);
  const skip = paths.flatMap((path, index) => (left.has(path) ? [index] : []));
  const keepers = preview?.private?.folders.map(baseName).join(', ');
  const box = useRef<HTMLDivElement>(null);
  const noneLeft = skip.length > 0 && skip.length === preview?.steps.length;
  const answer = (approval: Answer): void => (onAnswer(approval), focusComposer());
  const deny = (): void => answer({ choice: 'deny', reason: reason.trim() || undefined });
  const allow = (choice: 'once' | 'always'): void => void (noneLeft || answer({ choice, skip }));

  useEffect(() => {
    // The group takes the focus and not a button, so that a stray Enter approves nothing. Someone typing keeps theirs.
    if (!(document.activeElement as HTMLInputElement | null)?.value && !useApp.getState().dialog) box.current?.focus();
  }, []);

  const onKeyDown = (event: KeyboardEvent): void => {
    const isReason = event.target instanceof HTMLInputElement && event.target.type !== 'checkbox';
    if (isComposing(event)) return;
    if (event.key === 'Escape' || (event.key === 'Enter' && isReason)) deny();
    else if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) allow('once');
    else return;
    event.preventDefault();
  };
  return (
    <div
      className="approval stack"
      ref={box}
      tabIndex={-1}
      role="group"
      aria-label={t('changes.approve', { name: call.name })}
      onKeyDown={onKeyDown}
    >
      <PreviewView
        name={call.name}
        values={call.arguments}
        preview={preview}
        skip={skip}
        onSkip={(steps) => onUntick(steps.flatMap((index) => paths[index] ?? []))}
      />
      <div className="row wrap">
        <Button label={t('common.allowOnce')} title="Ctrl+Enter" disabled={noneLeft} onClick={() => allow('once')} />
        {!preview?.caution && (
          <Button
            label={keepers ? t('changes.alwaysAllowSuchFiles', { folder: keepers }) : t('changes.alwaysAllow')}
            outlined
            disabled={noneLeft}
            onClick={() => allow('always')}
          />
        )}
        <Button label={t('common.deny')} title="Esc" outlined onClick={deny} />
        <InputText
          className="grow"
          aria-label={t('changes.reasonForDenying')}
          placeholder={t('changes.reasonDenyingOptional')}
          value={reason}
          onChange={(event) => setReason(event.target.value)}
        />
      </div>
    </div>
  );
}
