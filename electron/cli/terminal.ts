import { createInterface } from 'node:readline/promises';
import { cancelled } from '../../src/shared/errors';
import type { JobProgress } from '../../src/shared/models';
import { formatBytes } from '../../src/shared/text';

/** Text from models and tools must not be able to drive the terminal. */
function printable(text: string): string {
  // eslint-disable-next-line no-control-regex
  return text.replace(/[\x00-\x08\x0b-\x1f\x7f-\x9f]/g, '');
}

export function print(text: string): void {
  process.stdout.write(process.stdout.isTTY ? printable(text) : text);
}

/** Progress and questions go to stderr, so that stdout holds only the result. */
export function note(line: string): void {
  process.stderr.write(`${printable(line)}\n`);
}

export function hasTerminal(): boolean {
  return process.stdin.isTTY === true;
}

export async function prompt(question: string, isSecret = false): Promise<string> {
  if (isSecret) note(`${question} (what you type is not shown)`);
  const lines = createInterface({
    input: process.stdin,
    ...(isSecret ? { terminal: true } : { output: process.stderr }),
  });
  // Readline takes Ctrl+C for itself, and it must stop the whole command.
  const interrupted = new AbortController();
  lines.on('SIGINT', () => (process.emit('SIGINT'), interrupted.abort()));
  try {
    return (await lines.question(`${printable(question)} `, { signal: interrupted.signal })).trim();
  } catch {
    throw cancelled();
  } finally {
    lines.close();
  }
}

/** Without a terminal or `--yes`, the answer is no. */
export async function confirm(question: string, yes: boolean | undefined): Promise<boolean> {
  return yes === true || (hasTerminal() && /^y(es)?$/i.test(await prompt(`${question} [y/N]`)));
}

/** Prints a line when the status changes, and at each tenth. */
export function progressPrinter(): (progress: JobProgress) => void {
  let last = '';
  return ({ status, completed = 0, total, remark }) => {
    if (remark) note(remark);
    const line = total ? `${status}: ${Math.floor((10 * completed) / total) * 10}% of ${formatBytes(total)}` : status;
    if (line !== last) note((last = line));
  };
}
