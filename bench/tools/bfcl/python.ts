/** Runs the scripts beside this file on the Berkeley Function Calling Leaderboard's package (Apache-2.0). */
import { execFileSync } from 'node:child_process';
import { existsSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { LAB } from '../../lab';
import type { Launch } from '../methods/method';
import { hashOf } from '../versions';

/** Of the package's many dependencies, its classes and its checker import only mpmath. */
export const PACKAGES = ['bfcl-eval==2026.3.23', 'mpmath==1.3.0'];
const FOLDER = join(LAB, `bfcl-${hashOf(PACKAGES)}`);
const PYTHON = 'python3';

function install(): void {
  const partial = `${FOLDER}.part`;
  rmSync(partial, { recursive: true, force: true });
  const pip = ['-m', 'pip', 'install', '--quiet', '--no-deps', '--target', partial];
  execFileSync(PYTHON, [...pip, ...PACKAGES], { stdio: 'inherit' });
  renameSync(partial, FOLDER);
}

export function script(name: 'server' | 'judge', ...args: string[]): Launch {
  if (!existsSync(FOLDER)) install();
  // -B keeps __pycache__ out of the project. The seed gives sets one order in the server and in the checker.
  const env = { PYTHONPATH: FOLDER, PYTHONHASHSEED: '0' };
  return { command: PYTHON, args: ['-B', join(import.meta.dirname, `${name}.py`), ...args], env };
}

interface Answers {
  questions: string[];
  truth: { name: string; arguments: Record<string, unknown> }[][];
  check: { fault?: string };
}

export function judge<Action extends keyof Answers>(action: Action, id: string, calls?: string[][]): Answers[Action] {
  const { command, args, env } = script('judge', action, id);
  const options = { env: { ...process.env, ...env }, input: calls && JSON.stringify(calls), encoding: 'utf8' } as const;
  return JSON.parse(execFileSync(command, args, options)) as Answers[Action];
}
