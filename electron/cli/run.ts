import { badInput } from '../../src/shared/errors';
import { msg } from '../../src/shared/i18n';
import { blanksOf, requestOf } from '../../src/shared/routines';
import { checkWeb } from '../routines/unattended';
import { named } from '../store/project-store';
import { ask, type AskOptions } from './ask';
import type { Session } from './session';

export interface RunOptions extends Omit<AskOptions, 'tools'> {
  set?: string[];
}

export async function runRoutine(session: Session, name: string, options: RunOptions): Promise<number> {
  const { routines, settings } = session.services;
  const routine = named(routines.list(), name, 'routine');
  const blanks = blanksOf({ ...routine, watches: '' });
  const values = (options.set ?? []).map((pair) => {
    const [, key = '', value = ''] = /^([^=]*)=([^]*)$/.exec(pair) ?? [];
    if (key === 'date' || blanks.includes(key)) return [key, value] as const;
    throw badInput(msg('cli.fillsNoBlank', { pair, blanks: blanks.join(', ') || 'none' }));
  });
  checkWeb(routine, !!options.web || settings.get().web);
  session.own.web = routine.usesWeb;
  return ask(session, requestOf(routine, Object.fromEntries(values)), { ...options, tools: true }, routine);
}
