import { Button } from 'primereact/button';
import type { ReactNode } from 'react';
import type { Direction, HistoryEntry, HistoryFilter, ReplayRequest } from '../../shared/changes';
import { t } from '../../shared/i18n';
import { baseName } from '../../shared/text';
import { api } from '../api';
import { listOf, useChangesKey, useReplay } from '../changes/use-replay';
import { Banner, ProblemBanner } from '../common/Banner';
import { useLoaded } from '../state/use-loaded';
import { openDialog } from '../state/app';
import { openChat } from '../state/chats';
import { FileList } from './FileList';
import { timeOf, titleOf } from './wording';

interface Props {
  filter: HistoryFilter;
  /** Goes to the turn with this id. */
  onShow(id: string): void;
}

/** What stands in the way, before the user tries. */
function Obstacles({ request, onShow }: { request: ReplayRequest } & Pick<Props, 'onShow'>): ReactNode {
  const { value } = useLoaded(() => api('changes.foresee', request), JSON.stringify([request, useChangesKey()]));
  const all = [...(value?.failures ?? []), ...(value?.conflicts ?? [])];
  const own = 'turnId' in request.target ? request.target.turnId : request.target.callId;
  const cause = all.find(({ by }) => by && by.id !== own)?.by;
  if (all.length === 0) return null;
  const lines = [
    request.direction === 'undo' ? t('history.undoWouldLeave') : t('history.redoWouldLeave'),
    listOf(all),
    ...(cause ? [cause.first === 'undo' ? t('history.laterChangeWay') : t('history.buildsEarlierChange')] : []),
  ];
  return (
    <Banner
      tone="info"
      actions={cause && <Button label={t('history.showThatChange')} outlined onClick={() => onShow(cause.id)} />}
    >
      {lines.join('\n')}
    </Banner>
  );
}

function goToChat({ id, chat }: HistoryEntry): void {
  openDialog(undefined);
  if (chat) void openChat(chat.id, { id, why: 'found' });
}

export function TurnChanges({ filter, onShow }: Props): ReactNode {
  const { value, problem } = useLoaded(() => api('changes.history', filter), JSON.stringify([filter, useChangesKey()]));
  const { busy, run, trouble, isAsking } = useReplay();
  const [entry] = value?.entries ?? [];
  if (!entry)
    return (
      <div className="history-turn">
        <ProblemBanner problem={problem} />
      </div>
    );

  const { target, files, state, chat } = entry;
  // A filter hides files, and a button must not act on what is hidden.
  const only = files.length < entry.total ? files.map(({ id }) => id) : undefined;
  const directions = (['undo', 'redo'] as const).filter((one) =>
    files.some(({ undone }) => undone === (one === 'redo')),
  );
  const labels: Record<Direction, string> = only
    ? { undo: t('history.undoTheseFiles'), redo: t('history.redoTheseFiles') }
    : { undo: t('common.undo'), redo: t('common.redo') };
  return (
    <section className="history-turn stack" tabIndex={-1} aria-label={t('history.chosenChange')}>
      <div>
        <h3 dir="auto">{titleOf(entry)}</h3>
        <div className="hint" title={entry.folders.join('\n')}>
          {[timeOf(entry), entry.folders.map(baseName).join(', '), ...(chat ? [] : [t('history.notChat')])].join(' · ')}
        </div>
      </div>
      <div className="row wrap">
        {directions.map((direction, index) => (
          <Button
            key={index}
            label={labels[direction]}
            icon={direction === 'undo' ? 'pi pi-undo' : 'pi pi-refresh'}
            outlined={index > 0}
            disabled={busy}
            onClick={() => run({ target, direction, only })}
          />
        ))}
        {chat && (
          <Button
            label={t('history.openChat')}
            icon="pi pi-comment"
            title={chat.title}
            text
            onClick={() => goToChat(entry)}
          />
        )}
      </div>
      {state === 'interrupted' && <Banner tone="info">{t('history.wrenchyClosedMiddle')}</Banner>}
      {trouble}
      {!isAsking && directions[0] && <Obstacles request={{ target, direction: directions[0], only }} onShow={onShow} />}
      <FileList
        files={files}
        busy={busy}
        onReplay={({ id, undone }) => run({ target, direction: undone ? 'redo' : 'undo', only: [id] })}
      />
    </section>
  );
}
