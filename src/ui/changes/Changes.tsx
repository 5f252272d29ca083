import type { ReactNode } from 'react';
import { changesIn, isToolPart, type Change, type Part, type ToolPart } from '../../shared/chat';
import { isMsg, msgIn, t, translate } from '../../shared/i18n';
import { LinkButton } from '../common/buttons';
import { showFile } from '../state/preview';
import { useUndo } from './undo';

/** A change that went into a copy names that copy in its label. */
function writtenBy(call: ToolPart): string[] {
  const {
    name,
    status,
    arguments: { path },
  } = call;
  const [, done] = msgIn(call, 'label');
  if (status.state !== 'done' || !/^(write|edit)_(file|document)$/.test(name) || typeof path !== 'string') return [];
  return [name === 'edit_document' && isMsg(done, 'labels.wrote') ? String(done.values?.path) : path];
}

function ChangeList({ turnId, parts, changes }: { turnId: string; parts: Part[]; changes: Change[] }): ReactNode {
  const { states, button, trouble } = useUndo({ turnId });
  const callIds = new Map(parts.filter(isToolPart).map(({ id, status }) => [id, 'callId' in status && status.callId]));
  const written = new Map(parts.filter(isToolPart).flatMap((call) => writtenBy(call).map((path) => [call.id, path])));
  const standing = states.filter(({ undone }) => !undone);

  // A call that was stopped or interrupted has a checkpoint, but no id to find it by.
  const needsAll = standing.length > 1 || standing.some(({ callId }) => ![...callIds.values()].includes(callId));

  return (
    <div className="stack tight">
      <ul className="changes" aria-label={t('changes.whatChanged')}>
        {changes.map(({ id, made, verdict, text }) => {
          const state = states.find(({ callId }) => callId === callIds.get(id));
          return (
            <li key={id} className={state?.undone ? 'undone' : made ? 'made' : 'not-made'}>
              <span>
                <strong>{state?.undone ? t('common.undone') : t(`changes.${verdict}`)}</strong> {translate(text)}
              </span>
              {written.has(id) && !state?.undone && (
                <LinkButton
                  label={t('common.show')}
                  onClick={() => showFile({ path: written.get(id)!, file: written.get(id)! })}
                />
              )}
              {state && button({ callId: state.callId }, state.undone)}
            </li>
          );
        })}
        {needsAll && <li>{button({ turnId }, false, t('changes.undoAll'))}</li>}
      </ul>
      {trouble}
    </div>
  );
}

/** What a turn changed, by its calls and not by the model's words, with the way to take it back. */
export function Changes({ turnId, parts }: { turnId: string; parts: Part[] }): ReactNode {
  const changes = changesIn(parts);
  return changes.length > 0 && <ChangeList turnId={turnId} parts={parts} changes={changes} />;
}
