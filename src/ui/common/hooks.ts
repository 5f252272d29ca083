import { useEffect, useId, useRef, useState, type KeyboardEvent, type RefObject } from 'react';
import { create } from 'zustand';
import { hasCode, problemOf, type Problem } from '../../shared/errors';
import type { JobProgress } from '../../shared/models';

export interface Job {
  running: boolean;
  progress?: JobProgress;
  problem?: Problem;
  run(work: (options: { signal: AbortSignal; onUpdate(progress: JobProgress): void }) => Promise<unknown>): void;
  cancel(): void;
}

type JobState = Pick<Job, 'running' | 'progress' | 'problem'> & { control?: AbortController };

const IDLE: JobState = { running: false };
const useJobs = create<Record<string, JobState | undefined>>(() => ({}));

/**
 * Work that the user started, with its progress and its failure. It is cancelled when its screen goes away, unless it
 * has a `name`: a download goes on, and shows again wherever that name is used.
 */
export function useJob(name?: string): Job {
  const own = useId();
  const key = name ?? own;
  const { control, ...state } = useJobs((jobs) => jobs[key] ?? IDLE);
  useEffect(() => () => useJobs.getState()[own]?.control?.abort(), [own]);
  return {
    ...state,
    cancel: () => control?.abort(),
    run(work) {
      const running = { running: true, control: new AbortController() };
      const show = (next: JobState): void => useJobs.setState({ [key]: next });
      show(running);
      work({ signal: running.control.signal, onUpdate: (progress) => show({ ...running, progress }) }).then(
        () => show(IDLE),
        (error: unknown) => show(hasCode(error, 'cancelled') ? IDLE : { running: false, problem: problemOf(error) }),
      );
    },
  };
}

/** The result of `load`, which runs again when `key` changes. The last result stays until the next is there. */
export function useLoaded<T>(load: () => Promise<T>, key: unknown = ''): { value?: T; problem?: Problem } {
  const [state, setState] = useState<{ value?: T; problem?: Problem }>({});
  useEffect(() => {
    let current = true;
    load().then(
      (value) => current && setState({ value }),
      (error: unknown) => current && setState({ problem: problemOf(error) }),
    );
    return () => void (current = false);
    // eslint-disable-next-line react-hooks/exhaustive-deps -- `key` stands for what `load` depends on
  }, [key]);
  return state;
}

/** Keeps a scrolling box at its end as its one child grows, unless the user has scrolled up. A box marked
 * `data-goes-on` has more to load below, so reaching its end doesn't count. */
export function useFollowEnd<Box extends HTMLElement>(resetKey?: unknown, fromEnd = true): RefObject<Box | null> {
  const ref = useRef<Box>(null);
  useEffect(() => {
    const box = ref.current;
    if (!box?.firstElementChild) return;
    let following = fromEnd;
    let lastTop = box.scrollTop;
    const onScroll = (): void => {
      const atEnd = box.scrollHeight - box.scrollTop - box.clientHeight < 24;
      following = (atEnd && !box.dataset.goesOn) || (following && box.scrollTop >= lastTop);
      lastTop = box.scrollTop;
    };
    const observer = new ResizeObserver(() => following && box.scrollTo({ top: box.scrollHeight }));
    observer.observe(box.firstElementChild);
    observer.observe(box);
    box.addEventListener('scroll', onScroll);
    return () => (observer.disconnect(), box.removeEventListener('scroll', onScroll));
  }, [resetKey, fromEnd]);
  return ref;
}

/** Enter or Escape during composition belongs to the input method. Some end it just before the key arrives. */
export function isComposing({ nativeEvent, keyCode }: KeyboardEvent): boolean {
  return nativeEvent.isComposing || keyCode === 229;
}
