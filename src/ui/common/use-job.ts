import { useEffect, useId } from 'react';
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
