import { spawn } from 'node:child_process';
import { once } from 'node:events';

export interface Display {
  env: { DISPLAY?: string };
  close(): void;
}

/** The machine's display, or a virtual one where there is none. */
export async function openDisplay(): Promise<Display> {
  if (process.platform !== 'linux' || process.env.DISPLAY) return { env: {}, close: () => undefined };
  const child = spawn('Xvfb', ['-displayfd', '1', '-screen', '0', '1400x1000x24', '-nolisten', 'tcp'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  return { env: { DISPLAY: `:${String(await once(child.stdout, 'data')).trim()}` }, close: () => void child.kill() };
}
