/** What an entry's command line says about folders and downloads. */
import { isAbsolute, resolve } from 'node:path';
import type { StdioEntry } from '../../src/shared/servers';
import { baseName } from '../../src/shared/text';
import { isFolder } from '../system/files';

/** These say where the server's code is, not what it works on. */
const CODE_FLAGS = /^(--directory|--project|--prefix|--cwd|--from|-C)$/;

function folderArguments({ args, cwd }: StdioEntry, ofCode: boolean): string[] {
  // Without a working folder, a bare word would be looked up wherever the app happened to be started.
  const isPath = (arg: string): boolean => isAbsolute(arg) || arg.startsWith('.') || (arg !== '' && cwd !== undefined);
  return args
    .filter((arg, index) => isPath(arg) && CODE_FLAGS.test(args[index - 1] ?? '') === ofCode)
    .map((arg) => resolve(cwd ?? '', arg))
    .filter(isFolder);
}

/** Roots would replace these, so a server that was given folders of its own gets them back as its roots. */
export function ownFolders(entry: StdioEntry): string[] {
  return folderArguments(entry, false);
}

export function codeFolder(entry: StdioEntry): string | undefined {
  return folderArguments(entry, true)[0];
}

/** These fetch the server the first time they run it, which can take minutes. */
export function mayDownload({ command, args }: StdioEntry): boolean {
  return [command, ...args.slice(0, 2)].some((word) =>
    /^(npx|uvx|uv|bunx|pnpm|pipx|docker|podman)(\.\w+)?$/i.test(baseName(word)),
  );
}
