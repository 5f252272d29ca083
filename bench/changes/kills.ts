/** Kills real processes at random moments of changes, undos and redos, and looks at what the next start makes of it. */
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Checkpoints, hashOf } from '../../electron/changes/checkpoints';
import { recover } from '../../electron/changes/journal/journal';
import { act, type Action } from './actions';

const FILES = 300;

export interface Kills {
  kills: number;
  /** Those that left a plan under way. */
  midPlan: number;
  /** Those after which the folder was neither as before nor as after. */
  wrong: number;
}

function stateOf(folder: string): string {
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort();
  const sumOf = (path: string): string => (statSync(path).isFile() ? hashOf(readFileSync(path)) : '');
  return hashOf(names.map((name) => `${name} ${sumOf(join(folder, name))}`).join('\n'));
}

/** `home` on another drive makes each deletion a move between drives. */
export async function measureKills(folder: string, home: string, wanted: number): Promise<Kills> {
  const at = (name: string | number): string => join(folder, `${name}.txt`);
  const numbers = Array.from({ length: FILES }, (_, number) => number);
  mkdirSync(folder);
  for (const number of numbers) writeFileSync(at(number), `file ${number}`.padEnd(10));
  writeFileSync(at('large'), 'a line of text\n'.repeat(100_000));
  const renamed = (to: (number: number) => number): { moves: object[] } => ({
    moves: numbers.map((number) => ({ source: at(number), destination: at(to(number)) })),
  });
  const changes = [
    { kind: 'move-many', values: renamed((number) => number + 1) },
    { kind: 'move-many', values: renamed((number) => number ^ 1) },
    { kind: 'move-many', values: { pattern: '*', to: join(folder, 'New', 'Inner') } },
    { kind: 'delete', values: { pattern: '1?.txt' } },
    { kind: 'write', values: { path: at('large'), content: 'another line\n'.repeat(90_000) } },
  ] as const;

  /** Resolves with how long the action took, or with nothing if the kill came first. */
  async function run(action: Action, killAfterMs: number): Promise<number | undefined> {
    const victim = fork(join(import.meta.dirname, 'victim.ts'), [home, folder]);
    await once(victim, 'message');
    const started = performance.now();
    let took: number | undefined;
    victim.on('message', () => ((took = performance.now() - started), victim.kill('SIGKILL'))).send(action);
    const timer = setTimeout(() => victim.kill('SIGKILL'), killAfterMs);
    const [code] = (await once(victim, 'close')) as [number | null];
    clearTimeout(timer);
    if (code) throw new Error(`The action failed: ${JSON.stringify(action).slice(0, 200)}`);
    return took;
  }

  const result = { kills: 0, midPlan: 0, wrong: 0 };
  const original = stateOf(folder);
  for (let round = 0; result.kills < wanted && result.wrong === 0; round++) {
    const change = changes[round % changes.length] as (typeof changes)[number];
    const store = (): Checkpoints => new Checkpoints(home);
    const ms = (await run({ ...change, turnId: `${round}` }, 60_000)) ?? 0;
    const changed = stateOf(folder);
    let turnId = `${round}`;
    for (let tries = 0; tries < 50 && result.kills < wanted; tries++) {
      const isChanged = stateOf(folder) === changed;
      const isNew = !isChanged && Math.random() < 0.5;
      const own = isNew ? `${round}.${tries}` : turnId;
      const action: Action = isNew ? { ...change, turnId: own } : { turnId, direction: isChanged ? 'undo' : 'redo' };
      if ((await run(action, Math.random() * ms * 1.1)) === undefined) result.kills++;
      const { journal } = store();
      if (existsSync(journal) && readdirSync(journal).some((name) => name.endsWith('.plan'))) result.midPlan++;
      await recover(store());
      const now = stateOf(folder);
      if (now === changed) turnId = own;
      else if (now !== original) result.wrong++;
    }
    await act(store(), folder, { turnId, direction: 'undo' });
    if (stateOf(folder) !== original) result.wrong++;
  }
  return result;
}
