import { useEffect, useRef, useState, type RefObject } from 'react';
import { hasCode, problemOf, type Problem } from '../../shared/errors';
import type { JobProgress } from '../../shared/models';

export interface Job {
  running: boolean;
  progress?: JobProgress;
  problem?: Problem;
  run(work: (options: { signal: AbortSignal; onUpdate(progress: JobProgress): void }) => Promise<unknown>): void;
  cancel(): void;
}

/** Work that the user started, with its progress and its failure. It is cancelled when its screen goes away. */
export function useJob(): Job {
  const [state, setState] = useState<Pick<Job, 'running' | 'progress' | 'problem'>>({ running: false });
  const control = useRef<AbortController>(undefined);
  useEffect(() => () => control.current?.abort(), []);
  return {
    ...state,
    cancel: () => control.current?.abort(),
    run(work) {
      control.current = new AbortController();
      setState({ running: true });
      work({ signal: control.current.signal, onUpdate: (progress) => setState({ running: true, progress }) }).then(
        () => setState({ running: false }),
        (error: unknown) =>
          setState({ running: false, problem: hasCode(error, 'cancelled') ? undefined : problemOf(error) }),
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

/** Keeps a scrolling box at its end as its one child grows, unless the user has scrolled up. */
export function useFollowEnd<Box extends HTMLElement>(resetKey?: unknown): RefObject<Box | null> {
  const ref = useRef<Box>(null);
  useEffect(() => {
    const box = ref.current;
    if (!box?.firstElementChild) return;
    let following = true;
    let lastTop = box.scrollTop;
    const onScroll = (): void => {
      const atEnd = box.scrollHeight - box.scrollTop - box.clientHeight < 24;
      following = atEnd || (following && box.scrollTop >= lastTop);
      lastTop = box.scrollTop;
    };
    const observer = new ResizeObserver(() => following && box.scrollTo({ top: box.scrollHeight }));
    observer.observe(box.firstElementChild);
    observer.observe(box);
    box.addEventListener('scroll', onScroll);
    return () => (observer.disconnect(), box.removeEventListener('scroll', onScroll));
  }, [resetKey]);
  return ref;
}
