import { Button } from 'primereact/button';
import { useEffect, useState, type ReactNode } from 'react';
import type { UndoResult, UndoTarget } from '../../shared/changes';
import { changesIn, isToolPart, type Change, type Part } from '../../shared/chat';
import { t, told } from '../../shared/i18n';
import { api } from '../api';
import { useIsBusy } from '../chat/Branches';
import { Banner } from '../common/controls';
import { useJob, useLoaded } from '../common/hooks';
import { announce } from '../state/notices';

const MAX_NAMED = 8;

function listOf(items: UndoResult['conflicts']): string {
  const lines = items
    .slice(0, MAX_NAMED)
    .map(({ path, why }) => (why.includes(path) ? told(why, 'ours') : `${path}: ${told(why, 'ours')}`));
  return [
    ...lines,
    ...(items.length > MAX_NAMED ? [t('…and {{more}} more', { more: items.length - MAX_NAMED })] : []),
  ].join('\n');
}

function ChangeList({ turnId, parts, changes }: { turnId: string; parts: Part[]; changes: Change[] }): ReactNode {
  const [last, setLast] = useState<UndoResult & { target: UndoTarget }>();
  const [looks, setLooks] = useState(0);
  const { value: states = [] } = useLoaded(() => api('changes.states', { turnId }), looks);
  const job = useJob();
  const busy = useIsBusy() || job.running;

  useEffect(() => {
    // The command or another window may have undone something meanwhile.
    const look = (): void => setLooks((count) => count + 1);
    window.addEventListener('focus', look);
    return () => window.removeEventListener('focus', look);
  }, []);

  const undo = (target: UndoTarget, force = false): void =>
    job.run(async () => {
      const result = await api('changes.undo', { target, force }).finally(() => setLooks((count) => count + 1));
      setLast({ ...result, target });
      announce(
        result.conflicts.length + result.failures.length === 0
          ? t('The change was taken back.')
          : t('Some files were left as they are.'),
      );
    });
  const callIds = new Map(parts.filter(isToolPart).map(({ id, status }) => [id, 'callId' in status && status.callId]));
  const standing = states.filter(({ undone }) => !undone);
  const undoButton = (label: string, target: UndoTarget): ReactNode => (
    <Button label={label} icon="pi pi-undo" outlined disabled={busy} onClick={() => undo(target)} />
  );
  // A call that was stopped or interrupted has a checkpoint, but no id to find it by.
  const needsAll = standing.length > 1 || standing.some(({ callId }) => ![...callIds.values()].includes(callId));

  return (
    <div className="stack tight">
      <ul className="changes" aria-label={t('What this turn changed')}>
        {changes.map(({ id, made, verdict, text }) => {
          const state = states.find(({ callId }) => callId === callIds.get(id));
          return (
            <li key={id} className={state?.undone ? 'undone' : made ? 'made' : 'not-made'}>
              <span>
                <strong>{state?.undone ? t('Undone') : told(verdict, 'label')}</strong>{' '}
                {told(text, made ? 'label' : 'ours')}
              </span>
              {state && !state.undone && undoButton(t('Undo'), { callId: state.callId })}
            </li>
          );
        })}
        {needsAll && <li>{undoButton(t('Undo all'), { turnId })}</li>}
      </ul>
      {job.problem && <Banner>{job.problem.message}</Banner>}
      {!!last?.failures.length && <Banner>{listOf(last.failures)}</Banner>}
      {!!last?.conflicts.length && (
        <Banner
          tone="info"
          actions={
            <>
              <Button label={t('Keep them as they are')} onClick={() => setLast(undefined)} />
              <Button label={t('Undo them anyway')} outlined disabled={busy} onClick={() => undo(last.target, true)} />
            </>
          }
        >
          {`${t('These were left alone, because they have changed since:')}\n${listOf(last.conflicts)}`}
        </Banner>
      )}
    </div>
  );
}

/** What a turn changed, by its calls and not by the model's words, with the way to take it back. */
export function Changes({ turnId, parts }: { turnId: string; parts: Part[] }): ReactNode {
  const changes = changesIn(parts);
  return changes.length > 0 && <ChangeList turnId={turnId} parts={parts} changes={changes} />;
}
