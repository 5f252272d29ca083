import { homedir } from 'node:os';
import { join, resolve } from 'node:path';

/** Where this system's programs keep their settings. */
export function appDataFolder(): string {
  if (process.platform === 'darwin') return join(homedir(), 'Library', 'Application Support');
  if (process.platform === 'win32') return process.env.APPDATA ?? join(homedir(), 'AppData', 'Roaming');
  return process.env.XDG_CONFIG_HOME || join(homedir(), '.config');
}

export function expandHome(path: string): string {
  return path.replace(/^~(?=$|[\\/])/, () => homedir());
}

/** Everything that Wrenchy stores is in here. */
export function homeFolder(): string {
  const chosen = process.env.WRENCHY_HOME;
  return chosen ? resolve(expandHome(chosen)) : join(appDataFolder(), 'Wrenchy');
}

export function databasePath(home: string): string {
  return join(home, 'wrenchy.db');
}
