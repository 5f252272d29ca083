import { spawn as spawnPlain, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { once } from 'node:events';
import spawn from 'cross-spawn';
import { watchdogFor } from './watchdog';

/** Windows notes a process's start by a coarse clock. */
const CLOCK_SLACK_MS = 100;

export interface ProcessGroup {
  child: ChildProcessWithoutNullStreams;
  /** Ends the child and all that it started, in stages: stdin closes, SIGTERM, SIGKILL. */
  stop(): Promise<void>;
}

/**
 * Starts a program so that neither it nor its descendants can outlive the app. cross-spawn handles `.cmd` shims. execa
 * and tree-kill end a tree only while the app is alive to ask them.
 */
export async function startGroup(
  command: string,
  args: string[],
  options: { env: NodeJS.ProcessEnv; cwd?: string },
): Promise<ProcessGroup> {
  const since = Date.now() - CLOCK_SLACK_MS;
  const child = spawn(command, args, {
    ...options,
    detached: process.platform !== 'win32',
    windowsHide: true,
  }) as ChildProcessWithoutNullStreams;
  // Writing to a child that has died is reported by its exit.
  child.stdin.on('error', () => undefined);
  if (child.pid === undefined) throw (await once(child, 'error'))[0];
  child.on('error', () => undefined);

  const guard = watchdogFor(child.pid, since);
  const watchdog = spawnPlain(guard.command, guard.args, {
    env: guard.env,
    detached: true,
    windowsHide: true,
    stdio: ['pipe', 'pipe', 'ignore'],
  });
  watchdog.stdin.on('error', () => undefined);
  watchdog.stdout.once('data', () => child.stdin.end());
  const finished = new Promise<void>((resolve) => {
    watchdog.on('exit', () => resolve()).on('error', () => resolve());
  });
  const stop = async (): Promise<void> => {
    watchdog.stdin.end();
    await finished;
    child.kill('SIGKILL');
  };
  child.once('exit', () => void stop());
  return { child, stop };
}
