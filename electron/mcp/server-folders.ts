/** What an entry's command line says about folders and downloads. */
import { existsSync, watch, type FSWatcher } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { StdioEntry } from '../../src/shared/servers';
import { baseName } from '../../src/shared/text';
import { isFolder } from '../system/files';

/** These say where the server's code is, not what it works on. */
const CODE_FLAGS = /^(--directory|--project|--prefix|--cwd|--from|-C)$/;
const NOT_SOURCE = /(^|[\\/])(node_modules|\.git|\.venv|__pycache__)([\\/]|$)/;
const SOURCE = /\.([cm]?[jt]sx?|py|go|rs|rb|php|java|jar|cs|dll|exe|sh|toml)$/;
const SETTLE_MS = 300;

function pathArguments({ args, cwd }: StdioEntry): { path: string; isCode: boolean }[] {
  return args
    .filter(Boolean)
    .map((arg, index) => ({ path: resolve(cwd ?? '', arg), isCode: CODE_FLAGS.test(args[index - 1] ?? '') }));
}

/** Roots would replace these, so a server that was given folders of its own gets them back as its roots. */
export function ownFolders(entry: StdioEntry): string[] {
  return pathArguments(entry).flatMap(({ path, isCode }) => (!isCode && isFolder(path) ? [path] : []));
}

/** These fetch the server the first time they run it, which can take minutes. */
export function mayDownload({ command, args }: StdioEntry): boolean {
  return [command, ...args.slice(0, 2)].some((word) =>
    /^(npx|uvx|uv|bunx|pnpm|pipx|docker|podman)(\.\w+)?$/i.test(baseName(word)),
  );
}

/** Calls back when the server's source changes. Data that it writes beside its code doesn't count. */
export function watchSource(entry: StdioEntry, onChange: () => void): { folder: string; close(): void } | undefined {
  const paths = pathArguments(entry);
  const script = paths.find(({ path }) => SOURCE.test(path) && existsSync(path))?.path;
  const program = /[\\/]/.test(entry.command) ? resolve(entry.cwd ?? '', entry.command) : undefined;
  const folder = script
    ? dirname(script)
    : (paths.find(({ isCode }) => isCode)?.path ?? entry.cwd ?? (program && dirname(program)));
  if (!folder || !isFolder(folder)) return undefined;
  let timer: NodeJS.Timeout | undefined;
  const watcher: FSWatcher = watch(folder, { recursive: true, persistent: false }, (_event, name) => {
    if (!name || NOT_SOURCE.test(name) || !(SOURCE.test(name) || resolve(folder, name) === program)) return;
    clearTimeout(timer);
    timer = setTimeout(onChange, SETTLE_MS);
  }).on('error', () => watcher.close());
  return { folder, close: () => (clearTimeout(timer), watcher.close()) };
}
