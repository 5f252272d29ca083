import { Button } from 'primereact/button';
import { useState, type ReactNode } from 'react';
import { create } from 'zustand';
import type { Obstacle, ReplayRequest, UndoResult } from '../../shared/changes';
import { msgIn, t, translate, translated } from '../../shared/i18n';
import { api } from '../api';
import { Banner, ProblemBanner } from '../common/Banner';
import { useJob } from '../common/use-job';
import { useLookAgain } from '../state/use-loaded';
import { useIsBusy } from '../state/chats';
import { announce } from '../state/notices';

const MAX_NAMED = 8;

const useReplays = create(() => 0);

/** A key for `useLoaded` that changes whenever something may have been undone or redone, here or elsewhere. */
export function useChangesKey(): number {
  return useLookAgain()[0] + useReplays();
}

function lines(all: string[]): string {
  const more = all.length - MAX_NAMED;
  return [...all.slice(0, MAX_NAMED), ...(more > 0 ? [t('changes.moreNotShown', { more })] : [])].join('\n');
}

export function listOf(items: Obstacle[]): string {
  return lines(items.map((one) => (one.why.includes(one.path) ? '' : `${one.path}: `) + translated(one, 'why')));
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
      if (result.conflicts.length + result.failures.length > 0) announce(t('changes.someLeft'));
      else announce(request.direction === 'undo' ? t('changes.changeTakenBack') : t('changes.changeMadeAgain'));
    });
  const choices = last && (
    <>
      <Button label={t('changes.keepThem')} onClick={() => setLast(undefined)} />
      <Button
        label={last.request.direction === 'undo' ? t('changes.undoThemAnyway') : t('changes.redoThemAnyway')}
        outlined
        disabled={busy}
        onClick={() => run({ ...last.request, force: true })}
      />
    </>
  );
  const whereabouts = last?.request.force && last.restored.length > 0 && (
    <Banner
      tone="info"
      actions={<Button label={t('common.showDeletedFiles')} outlined onClick={() => void api('changes.showDeleted')} />}
    >
      {lines(msgIn(last, 'restored').map(translate))}
    </Banner>
  );
  return {
    busy,
    run,
    isAsking: !!last && last.conflicts.length + last.failures.length > 0,
    trouble: (
      <>
        <ProblemBanner problem={job.problem} />
        {!!last?.failures.length && <Banner>{listOf(last.failures)}</Banner>}
        {!!last?.conflicts.length && (
          <Banner tone="info" actions={choices}>
            {`${t('changes.conflicts')}\n${listOf(last.conflicts)}\n${t('changes.ifYouGoAhead')}`}
          </Banner>
        )}
        {whereabouts}
      </>
    ),
  };
}
