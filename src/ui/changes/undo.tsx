import { Button } from 'primereact/button';
import { useState, type ReactNode } from 'react';
import type { CheckpointState, UndoResult, UndoTarget } from '../../shared/changes';
import { t, told } from '../../shared/i18n';
import { api } from '../api';
import { Banner } from '../common/controls';
import { useJob } from '../common/use-job';
import { useLoaded, useLookAgain } from '../common/use-loaded';
import { useIsBusy } from '../state/chats';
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

interface Undoing {
  states: CheckpointState[];
  button(label: string, target: UndoTarget): ReactNode;
  /** What the last try left undone, and the question about it. */
  trouble: ReactNode;
}

/** The way to take back the changes of a turn or a call. */
export function useUndo(scope: UndoTarget): Undoing {
  const [last, setLast] = useState<UndoResult & { target: UndoTarget }>();
  const [looks, look] = useLookAgain();
  const { value: states = [] } = useLoaded(() => api('changes.states', scope), looks);
  const job = useJob();
  const busy = useIsBusy() || job.running;
  const undo = (target: UndoTarget, force = false): void =>
    job.run(async () => {
      // The button is about to go, and the focus would go with it.
      document.activeElement?.parentElement?.closest<HTMLElement>('[tabindex="-1"]')?.focus({ preventScroll: true });
      const result = await api('changes.undo', { target, force }).finally(look);
      setLast({ ...result, target });
      announce(
        result.conflicts.length + result.failures.length === 0
          ? t('The change was taken back.')
          : t('Some files were left as they are.'),
      );
    });
  const choices = last && (
    <>
      <Button label={t('Keep them as they are')} onClick={() => setLast(undefined)} />
      <Button label={t('Undo them anyway')} outlined disabled={busy} onClick={() => undo(last.target, true)} />
    </>
  );
  return {
    states,
    button: (label, target) => (
      <Button label={label} icon="pi pi-undo" outlined disabled={busy} onClick={() => undo(target)} />
    ),
    trouble: (
      <>
        {job.problem && <Banner>{job.problem.message}</Banner>}
        {!!last?.failures.length && <Banner>{listOf(last.failures)}</Banner>}
        {!!last?.conflicts.length && (
          <Banner
            tone="info"
            actions={choices}
          >{`${t('These were left alone, because they have changed since:')}\n${listOf(last.conflicts)}`}</Banner>
        )}
      </>
    ),
  };
}

/** For a call that was made by hand, outside any turn. */
export function CallUndo({ callId }: { callId: string }): ReactNode {
  const {
    states: [state],
    button,
    trouble,
  } = useUndo({ callId });
  return (
    state && (
      <div className="stack tight" tabIndex={-1}>
        <div className="row">{state.undone ? t('Undone') : button(t('Undo'), { callId })}</div>
        {trouble}
      </div>
    )
  );
}
