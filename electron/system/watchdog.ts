/** The process that ends a child and its descendants, however the app ends. It prints a line when the child's stdin is to close. */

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

/**
 * Windows has no process groups, but a process keeps the id of its parent even when that has gone. Ids are used again, so
 * only a process that is younger than the child counts. They get two seconds to leave by themselves.
 */
const WINDOWS_WATCHDOG = `
const [root, since, [lister, ...args]] = JSON.parse(process.argv[1]);
const signal = (pid, name) => { try { return process.kill(pid, name); } catch { return false; } };
process.stdout.on('error', () => {});
process.stdin.on('error', () => {}).on('close', async () => {
  const { stdout } = require('child_process').spawnSync(lister, args, { windowsHide: true, timeout: 15000 });
  const all = String(stdout).split('\\n').map((line) => line.trim().split(' ').map(Number));
  const tree = new Set([root]);
  for (const pid of tree)
    for (const [id, parent, started] of all) if (parent === pid && started >= since) tree.add(id);
  console.log('');
  for (let n = 0; n < 40 && [...tree].some((pid) => signal(pid, 0)); n++) await new Promise((go) => setTimeout(go, 50));
  for (const pid of tree) signal(pid, 'SIGKILL');
}).resume();
`;

/** Prints each process's id, its parent's, and when it started. */
const WINDOWS_LISTER = [
  'powershell.exe',
  '-NoProfile',
  '-NonInteractive',
  '-Command',
  "Get-CimInstance Win32_Process | Where-Object CreationDate | ForEach-Object { '{0} {1} {2}' -f $_.ProcessId, $_.ParentProcessId, ([DateTimeOffset]$_.CreationDate).ToUnixTimeMilliseconds() }",
];

export interface Watchdog {
  command: string;
  args: string[];
  env: NodeJS.ProcessEnv;
}

/** On Windows it is the program that runs Wrenchy, because a detached `cmd.exe` opens a console. */
export function watchdogFor(
  pid: number,
  since: number,
  platform: string = process.platform,
  lister = WINDOWS_LISTER,
): Watchdog {
  return platform === 'win32'
    ? {
        command: process.execPath,
        args: ['-e', WINDOWS_WATCHDOG, JSON.stringify([pid, since, lister])],
        env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' },
      }
    : {
        command: '/bin/sh',
        args: ['-c', POSIX_WATCHDOG, 'wrenchy-watchdog', String(pid)],
        env: { PATH: `/usr/bin:/bin:${process.env.PATH ?? ''}` },
      };
}
