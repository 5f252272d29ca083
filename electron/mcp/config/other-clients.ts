import { existsSync, readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { msgOf } from '../../../src/shared/errors';
import { withCodes } from '../../../src/shared/i18n';
import type { ImportSource } from '../../../src/shared/servers';
import { isFolder } from '../../system/files';
import { readText } from '../../system/text';
import { appDataFolder } from '../../system/paths';
import { parseConfig } from './parse';

const CLAUDE_FILE = join('Claude', 'claude_desktop_config.json');

function candidates(): [app: string, path: string][] {
  const packages = join(process.env.LOCALAPPDATA ?? join(homedir(), 'AppData', 'Local'), 'Packages');
  const storeInstalls = isFolder(packages) ? readdirSync(packages).filter((name) => name.startsWith('Claude_')) : [];
  return [
    ['Claude Desktop', join(appDataFolder(), CLAUDE_FILE)],
    ...storeInstalls.map((name): [string, string] => [
      'Claude Desktop',
      join(packages, name, 'LocalCache', 'Roaming', CLAUDE_FILE),
    ]),
    ['Cursor', join(homedir(), '.cursor', 'mcp.json')],
    ['VS Code', join(appDataFolder(), 'Code', 'User', 'mcp.json')],
    ['VS Code', join(homedir(), '.copilot', 'mcp-config.json')],
    ['LM Studio', join(homedir(), '.lmstudio', 'mcp.json')],
    ['LM Studio', join(homedir(), '.cache', 'lm-studio', 'mcp.json')],
  ];
}

/** The servers that other clients on this machine are set up with. Their files are only read. */
export function readOtherClients(): ImportSource[] {
  return candidates()
    .filter(([, path]) => existsSync(path))
    .map(([app, path]): ImportSource => {
      try {
        const { items } = parseConfig(readText(path), `${app}'s file`);
        const problems = items.flatMap((item) => ('problem' in item ? [item.problem] : []));
        return { app, path, drafts: items.filter((item) => 'entry' in item), ...withCodes({ problems }) };
      } catch (error) {
        return { app, path, drafts: [], ...withCodes({ problems: [msgOf(error)] }) };
      }
    })
    .filter((source) => source.drafts.length + source.problems.length > 0);
}
