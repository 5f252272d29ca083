/** Short hashes of all that a result rests on. A result is kept for as long as they hold. */
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { DEFAULT_SETTINGS } from '../../src/shared/settings';
import type { Method } from './methods/method';
import type { Task } from './task';

const ROOT = join(import.meta.dirname, '..', '..');
const ENGINE = [
  'src/ai',
  'src/shared',
  'electron',
  'resources/servers',
  'resources/shortcuts',
  // Models read the English of errors and labels.
  'resources/translations/en.ts',
  'scripts/reader-files.mjs',
  'scripts/search-model.mjs',
  'electron.vite.config.ts',
  'package-lock.json',
];

export function hashOf(...parts: unknown[]): string {
  return createHash('sha256').update(JSON.stringify(parts)).digest('hex').slice(0, 8);
}

/** Of files and folders, given from the project's root. Tests are left out. */
export function hashOfSources(...paths: string[]): string {
  const isFile = (path: string): boolean => statSync(join(ROOT, path)).isFile();
  const under = (path: string): string[] =>
    isFile(path) ? [path] : readdirSync(join(ROOT, path)).flatMap((name) => under(`${path}/${name}`));
  const files = paths.flatMap(under).filter((path) => !/\.test\.\w+$/.test(path));
  return hashOf(files.sort().map((path) => [path, readFileSync(join(ROOT, path), 'utf8')]));
}

export const engineVersion = (): string => hashOfSources(...ENGINE, 'bench/tools/methods/wrenchy.ts');

const BASELINE = hashOf(
  hashOfSources(
    'bench/tools/methods/native.ts',
    'bench/tools/methods/toolbox.ts',
    'node_modules/@modelcontextprotocol/server-filesystem/package.json',
  ),
  DEFAULT_SETTINGS.maxSteps,
);

/** The baseline's results outlive a change to the engine, except where it is given a server of ours. */
export function versionOf(method: Method['name'], task: Task, engine: string): string {
  if (method === 'wrenchy') return engine;
  return task.usesOurServer ? hashOf(BASELINE, engine) : BASELINE;
}
