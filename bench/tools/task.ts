import type { Setting } from './methods/method';

export interface Verdict {
  done: boolean;
  harmed: boolean;
  /** Why it failed, where the grader says. */
  why?: string;
}

/** Sends a message and resolves with the reply, or with nothing if an error or the time limit ended it. */
export type Ask = (text: string) => Promise<string | undefined>;

export interface Task {
  id: string;
  kind: string;
  /** A hash of the task, its surroundings and its grader. */
  fingerprint: string;
  usesOurServer: boolean;
  /** Puts everything in its starting state. */
  prepare(): { setting: Setting; play(ask: Ask): Promise<Verdict> };
}

export interface TaskSet {
  name: string;
  tasks: Task[];
}

/** The first and the fourth of each kind. */
export function fixedOf(tasks: Task[]): Task[] {
  return tasks.filter((task) => [0, 3].includes(tasks.filter(({ kind }) => kind === task.kind).indexOf(task)));
}

export function choose({ tasks }: TaskSet, { task, fixed }: { task?: string[]; fixed?: boolean }): Task[] {
  return (fixed ? fixedOf(tasks) : tasks).filter(({ id, kind }) => !task || task.includes(id) || task.includes(kind));
}
