import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { electronRuntime } from './electron-runtime.mjs';

/**
 * Opens the app, and resolves with its exit code.
 * @param {string[]} args passed on to Electron
 * @param {string} command how this user runs `wrenchy`
 * @returns {Promise<number>}
 */
export async function launch(args, command) {
  if (process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY) {
    console.error(`There is no display, so the window can't open. Wrenchy also works in a terminal:

  ${command} setup
  ${command} ask "What does notes.txt say?" --folder .`);
    return 1;
  }
  let runtime;
  try {
    runtime = electronRuntime();
  } catch (error) {
    console.error(error.message);
    return 1;
  }
  // Terminals inside Electron editors set this, and it would make Electron run as plain Node.
  const { ELECTRON_RUN_AS_NODE, ...env } = process.env;
  const child = spawn(runtime.executable, [...runtime.flags, ...args, join(import.meta.dirname, '..')], {
    stdio: 'inherit',
    env,
  });
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => child.kill(signal));
  return new Promise((resolve) => {
    child.on('error', (error) => (console.error(`Electron could not be started: ${error.message}`), resolve(1)));
    child.on('exit', (code, signal) => {
      if (code === 127)
        console.error(
          'Electron needs system libraries. On Debian or Ubuntu: apt-get install libgtk-3-0 libnss3 libasound2 libgbm1',
        );
      if (signal === 'SIGTRAP')
        console.error("If Chromium's sandbox is the cause named above, see docs/getting-started.md.");
      resolve(code ?? 1);
    });
  });
}
