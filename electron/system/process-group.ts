import { spawn as spawnPlain, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { once } from 'node:events';
import spawn from 'cross-spawn';

/**
 * Waits for its pipe from the app to close, which happens however the app ends. It then notes the process groups
 * of all the child's descendants, gives them a second to leave, sends SIGTERM, and two seconds later SIGKILL.
 */
const POSIX_WATCHDOG = `
trap '' PIPE HUP INT TERM
read _
groups=$({ ps -A -o pid= -o ppid= -o pgid= || true; } 2>/dev/null | awk -v root="$1" '
  { parent[$1] = $2; group[$1] = $3 }
  END { print root; for (p in parent) for (q = p; q > 1; q = parent[q]) if (group[q] == root) { print group[p]; break } }
' | sort -u)
groups=\${groups:-$1}
echo 2>/dev/null
signal() { found=1; for g in $groups; do kill -s "$1" -- "-$g" 2>/dev/null && found=0; done; return $found; }
settle() { n=0; while [ $n -lt "$1" ]; do signal 0 || exit 0; sleep 0.05; n=$((n + 1)); done; }
settle 20; signal TERM; settle 40; signal KILL
`;

export interface ProcessGroup {
  child: ChildProcessWithoutNullStreams;
  /** Ends the child and all that it started, in stages: stdin closes, SIGTERM, SIGKILL. */
  stop(): Promise<void>;
}

/** Starts a program so that neither it nor its descendants can outlive the app. cross-spawn handles `.cmd` shims. */
export async function startGroup(
  command: string,
  args: string[],
  options: { env: NodeJS.ProcessEnv; cwd?: string },
): Promise<ProcessGroup> {
  const windows = process.platform === 'win32';
  const child = spawn(command, args, {
    ...options,
    detached: !windows,
    windowsHide: true,
  }) as ChildProcessWithoutNullStreams;
  // Writing to a child that has died is reported by its exit.
  child.stdin.on('error', () => undefined);
  if (child.pid === undefined) throw (await once(child, 'error'))[0];
  child.on('error', () => undefined);

  const pid = String(child.pid);
  const [shell, script] = windows
    ? ['cmd.exe', ['/d', '/c', `set /p _= & echo. & taskkill /t /f /pid ${pid}`]]
    : ['/bin/sh', ['-c', POSIX_WATCHDOG, 'wrenchy-watchdog', pid]];
  const env = windows ? process.env : { PATH: `/usr/bin:/bin:${process.env.PATH ?? ''}` };
  const watchdog = spawnPlain(shell, script, {
    env,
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
