import { Button } from 'primereact/button';
import type { ReactNode } from 'react';
import type { CheckpointState, UndoTarget } from '../../shared/changes';
import { t } from '../../shared/i18n';
import { api } from '../api';
import { useLoaded } from '../state/use-loaded';
import { useChangesKey, useReplay } from './use-replay';

interface Undoing {
  states: CheckpointState[];
  /** Undoes what stands, or redoes what is undone. */
  button(target: UndoTarget, undone: boolean, label?: string): ReactNode;
  trouble: ReactNode;
}

/** The way to take back the changes of a turn or a call, and to make them again. */
export function useUndo(scope: UndoTarget): Undoing {
  const { value: states = [] } = useLoaded(() => api('changes.states', scope), useChangesKey());
  const { busy, run, trouble } = useReplay();
  return {
    states,
    trouble,
    button: (target, undone, label = undone ? t('common.redo') : t('common.undo')) => (
      <Button
        label={label}
        icon={undone ? 'pi pi-refresh' : 'pi pi-undo'}
        outlined
        disabled={busy}
        onClick={() => run({ target, direction: undone ? 'redo' : 'undo' })}
      />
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
        <div className="row">
          {state.undone && t('common.undone')}
          {button({ callId }, state.undone)}
        </div>
        {trouble}
      </div>
    )
  );
}
