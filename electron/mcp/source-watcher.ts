/** Development mode: notices when a server's source changes. */
import { readdir, stat } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import type { StdioEntry } from '../../src/shared/servers';
import { codeFolder } from './server-folders';

const SKIPPED = /^(\..*|node_modules|venv|__pycache__)$/;
/** Data that a server writes beside its code must not restart it. */
const SOURCE = /\.([cm]?[jt]sx?|py|go|rs|rb|php|java|jar|cs|dll|exe|sh|toml)$/;
const MAX_ENTRIES = 5000;
const POLL_MS = 500;

async function fingerprint(root: string, program: string | undefined): Promise<string> {
  const files = program ? [program] : [];
  const folders = [root];
  let seen = 0;
  for (const folder of folders) {
    for (const item of await readdir(folder, { withFileTypes: true }).catch(() => [])) {
      if (++seen > MAX_ENTRIES) break;
      if (item.isDirectory() && !SKIPPED.test(item.name)) folders.push(join(folder, item.name));
      else if (SOURCE.test(item.name)) files.push(join(folder, item.name));
    }
    if (seen > MAX_ENTRIES) break;
  }
  const stamps = files.map(async (file) => `${file} ${(await stat(file).catch(() => undefined))?.mtimeMs}`);
  return (await Promise.all(stamps)).join('\n');
}

/**
 * Polls, because a build may delete and remake the folder, and a recursive watch would take in node_modules.
 * Calls back once the files have stopped changing.
 */
export function watchSource(entry: StdioEntry, onChange: () => void): { folder: string; close(): void } | undefined {
  const script = entry.args.find((arg) => SOURCE.test(arg) && !arg.startsWith('-'));
  const program = /[\\/]/.test(entry.command) ? resolve(entry.cwd ?? '', entry.command) : undefined;
  const base = codeFolder(entry) ?? entry.cwd;
  const folder = script ? dirname(resolve(base ?? '', script)) : (base ?? (program && dirname(program)));
  if (!folder) return undefined;
  let closed = false;
  let started: string | undefined;
  let previous: string | undefined;
  const look = async (): Promise<void> => {
    const now = await fingerprint(folder, program);
    if (closed) return;
    started ??= now;
    if (now !== started && now === previous) return onChange();
    previous = now;
    setTimeout(() => void look(), POLL_MS).unref();
  };
  void look();
  return { folder, close: () => void (closed = true) };
}
