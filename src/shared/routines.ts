import { badInput } from './errors';
import { msg } from './i18n';
import type { ModelRef } from './models';

/** A request that is run again: by its name, on a schedule, or when files arrive. */
export interface Routine {
  id: string;
  name: string;
  /** With blanks in braces. */
  request: string;
  /** What the blanks are filled with, unless a run gives them. */
  values: Record<string, string>;
  projectId?: string;
  /** Outside a project. */
  folders: string[];
  model: ModelRef | null;
  usesWeb: boolean;
  /** A cron pattern in local time, or empty. */
  schedule: string;
  /** The folder in which new files start it, or empty. */
  watches: string;
  /** Changes to files that can be undone are made without asking. */
  mayChange: boolean;
  lastRun?: { at: number; chatId: string };
}

export type RoutineDraft = Omit<Routine, 'id' | 'lastRun'> & { id?: string };

export const NEW_ROUTINE: RoutineDraft = {
  name: '',
  request: '',
  values: {},
  folders: [],
  model: null,
  usesWeb: false,
  schedule: '',
  watches: '',
  mayChange: false,
};

const BLANK = /\{(\p{L}[\p{L}\p{N} _-]*)\}/gu;

/** Those that need a value. Wrenchy fills in `date`, and `files` when files arrive. */
export function blanksOf({ request, watches }: Pick<Routine, 'request' | 'watches'>): string[] {
  const names = new Set([...request.matchAll(BLANK)].map(([, name = '']) => name));
  return [...names].filter((name) => name !== 'date' && !(name === 'files' && watches));
}

export function requestOf(routine: RoutineDraft, given: Record<string, string> = {}, now = new Date()): string {
  const values = new Map(Object.entries({ date: now.toLocaleDateString('sv'), ...routine.values, ...given }));
  return routine.request.replace(BLANK, (_, name: string) => {
    const value = values.get(name)?.trim();
    if (!value) throw badInput(msg('routines.routineNeedsValue', { name }));
    return value;
  });
}
