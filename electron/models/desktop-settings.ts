/** Ollama's desktop app keeps its settings to itself, and hands them to the server that it starts. */
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { isFolder } from '../system/files';
import { loadDriver, Sqlite } from '../system/sqlite';

export function desktopDatabase(platform: string = process.platform, env = process.env): string {
  if (platform === 'win32') return join(env.LOCALAPPDATA ?? '', 'Ollama', 'db.sqlite');
  const folder = platform === 'darwin' ? ['Library', 'Application Support', 'Ollama'] : ['.ollama'];
  return join(homedir(), ...folder, 'db.sqlite');
}

/** The folder to which the user has moved their models. The server reads the switch for cloud models by itself. */
export async function desktopEnvironment(path = desktopDatabase()): Promise<NodeJS.ProcessEnv> {
  if (!existsSync(path)) return {};
  let database: Sqlite | undefined;
  try {
    database = new Sqlite(await loadDriver(), path, { readOnly: true, busyMs: 0 });
    const row = database.get<{ models: string }>('SELECT models FROM settings');
    return row && isFolder(row.models) ? { OLLAMA_MODELS: row.models } : {};
  } catch {
    // It is another program's file, and may change its shape.
    return {};
  } finally {
    database?.close();
  }
}
