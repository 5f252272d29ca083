import { Button } from 'primereact/button';
import { useState, type ReactNode } from 'react';
import { create } from 'zustand';
import type { Obstacle, ReplayRequest, UndoResult } from '../../shared/changes';
import { t, told } from '../../shared/i18n';
import { api } from '../api';
import { Banner } from '../common/controls';
import { useJob } from '../common/use-job';
import { useLookAgain } from '../common/use-loaded';
import { useIsBusy } from '../state/chats';
import { announce } from '../state/notices';

const MAX_NAMED = 8;

const useReplays = create(() => 0);

/** A key for `useLoaded` that changes whenever something may have been undone or redone, here or elsewhere. */
export function useChangesKey(): number {
  return useLookAgain()[0] + useReplays();
}

export function listOf(items: Obstacle[]): string {
  const lines = items
    .slice(0, MAX_NAMED)
    .map(({ path, why }) => (why.includes(path) ? told(why, 'ours') : `${path}: ${told(why, 'ours')}`));
  return [
    ...lines,
    ...(items.length > MAX_NAMED ? [t('…and {{more}} more', { more: items.length - MAX_NAMED })] : []),
  ].join('\n');
}

export interface Replaying {
  busy: boolean;
  run(request: ReplayRequest): void;
  /** What the last try left as it was, and the question about it. */
  trouble: ReactNode;
  isAsking: boolean;
}

/** Undoes or redoes, and asks about the files that have changed since. */
export function useReplay(): Replaying {
  const [last, setLast] = useState<UndoResult & { request: ReplayRequest }>();
  const job = useJob();
  const busy = useIsBusy() || job.running;
  const run = (request: ReplayRequest): void =>
    job.run(async () => {
      // The button may be about to go, and the focus would go with it.
      document.activeElement?.parentElement?.closest<HTMLElement>('[tabindex="-1"]')?.focus({ preventScroll: true });
      const result = await api('changes.replay', request).finally(() => useReplays.setState((count) => count + 1));
      setLast({ ...result, request });
      if (result.conflicts.length + result.failures.length > 0) announce(t('Some files were left as they are.'));
      else announce(request.direction === 'undo' ? t('The change was taken back.') : t('The change was made again.'));
    });
  const choices = last && (
    <>
      <Button label={t('Keep them as they are')} onClick={() => setLast(undefined)} />
      <Button
        label={last.request.direction === 'undo' ? t('Undo them anyway') : t('Redo them anyway')}
        outlined
        disabled={busy}
        onClick={() => run({ ...last.request, force: true })}
      />
    </>
  );
  const whereabouts = last?.request.force && last.restored.length > 0 && (
    <Banner
      tone="info"
      actions={<Button label={t('Show deleted files')} outlined onClick={() => void api('changes.showDeleted')} />}
    >
      {listOf(last.restored.map((why) => ({ path: '', why })))}
    </Banner>
  );
  return {
    busy,
    run,
    isAsking: !!last && last.conflicts.length + last.failures.length > 0,
    trouble: (
      <>
        {job.problem && <Banner>{job.problem.message}</Banner>}
        {!!last?.failures.length && <Banner>{listOf(last.failures)}</Banner>}
        {!!last?.conflicts.length && (
          <Banner tone="info" actions={choices}>
            {`${t('These were left alone, because they have changed since:')}\n${listOf(last.conflicts)}\n${t('If you go ahead, no version is lost.')}`}
          </Banner>
        )}
        {whereabouts}
      </>
    ),
  };
}
