import { readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { shellEnv } from 'shell-env';
import which from 'which';
import { msg, type Msg } from '../../src/shared/i18n';
import { isFolder } from './files';

const SHELL_TIMEOUT_MS = 5000;
let fullPath: Promise<string> | undefined;

/** Such a PATH has only Apple's folders, whose old python3 must not come before the user's own. */
export function isFromFinder(path = process.env.PATH ?? '', platform: string = process.platform): boolean {
  return platform === 'darwin' && path.split(':').every((folder) => /^(\/usr)?\/s?bin$/.test(folder));
}

/** winget and the Store's programs are aliases that Windows starts but won't describe, so `which` passes over them. */
export function findAlias(command: string, folders: string[], platform: string = process.platform): string | undefined {
  if (platform !== 'win32') return undefined;
  const name = `${command.replace(/\.exe$/i, '')}.exe`.toLowerCase();
  const has = (folder: string): boolean =>
    isFolder(folder) && readdirSync(folder).some((one) => one.toLowerCase() === name);
  const folder = folders.find((one) => /Microsoft[\\/]WindowsApps[\\/]?$/i.test(one) && has(one));
  return folder && join(folder, name);
}

/** A desktop icon starts the app without the PATH that nvm or Homebrew set up in the login shell. */
function searchPath(): Promise<string> {
  fullPath ??= (async () => {
    const fromShell = shellEnv().then(
      (env) => env.PATH,
      () => undefined,
    );
    const login = await Promise.race([fromShell, delay(SHELL_TIMEOUT_MS, undefined, { ref: false })]);
    const usual = [join(homedir(), '.local', 'bin'), '/opt/homebrew/bin', '/usr/local/bin'];
    const ordered = isFromFinder() ? [login, process.env.PATH] : [process.env.PATH, login];
    const folders = ordered.flatMap((path) => path?.split(delimiter) ?? []);
    return [...new Set([...folders, ...usual])].filter(Boolean).join(delimiter);
  })();
  return fullPath;
}

export interface FoundCommand {
  file: string;
  /** The PATH it was found on, which it needs in turn: npx starts node. */
  path: string;
}

/** The login shell is slow to ask, so it is asked only when the app's own PATH lacks the command. */
export async function findCommand(command: string, ownPath?: string): Promise<FoundCommand | undefined> {
  const look = async (path: string): Promise<FoundCommand | undefined> => {
    const file = (await which(command, { path, nothrow: true })) ?? findAlias(command, path.split(delimiter));
    return file ? { file, path } : undefined;
  };
  if (ownPath) return look(ownPath);
  // A script given by its full path, such as nvm's npx, still finds its interpreter through PATH.
  const needsLogin = command !== process.execPath && (/[\\/]/.test(command) || isFromFinder());
  return (needsLogin ? undefined : await look(process.env.PATH ?? '')) ?? look(await searchPath());
}

const NODE = msg('servers.installNodeJs');
const UV = msg('servers.installUvFrom');
const PYTHON = msg('servers.installPythonFrom');
const SOURCES: Record<string, Msg> = {
  npx: NODE,
  npm: NODE,
  node: NODE,
  uvx: UV,
  uv: UV,
  python: PYTHON,
  python3: PYTHON,
  docker: msg('servers.installDockerFrom'),
  bunx: msg('servers.installBunFrom'),
  deno: msg('servers.installDenoFrom'),
};

export function howToGet(command: string): Msg {
  return SOURCES[command.replace(/\.(cmd|exe)$/i, '')] ?? msg('servers.installGiveFullPath');
}
