import { join } from 'node:path';
import { msg, withCodes } from '../../../src/shared/i18n';
import type { CatalogueItem, StdioEntry } from '../../../src/shared/servers';
import { findCommand, howToGet } from '../../system/search-path';
import { exampleItems } from '../examples';

const npx = (name: string, env: StdioEntry['env'] = {}): { needs: string; entry: StdioEntry } => ({
  needs: 'Node.js',
  entry: { command: 'npx', args: ['-y', `@modelcontextprotocol/server-${name}`], env },
});
const uvx = (name: string, ...args: string[]): { needs: string; entry: StdioEntry } => ({
  needs: 'uv',
  entry: { command: 'uvx', args: [`mcp-server-${name}`, ...args], env: {} },
});

/** The example servers and the official reference servers, and whether this machine can run each. */
export async function catalogue(home: string): Promise<CatalogueItem[]> {
  const items = [
    {
      id: 'filesystem',
      title: msg('servers.filesystem'),
      about: msg('servers.readEditFilesFolder'),
      takesFolder: true,
      ...npx('filesystem'),
    },
    // Left to itself it stores its graph inside npx's cache, which gets emptied.
    {
      id: 'memory',
      title: msg('common.memory'),
      about: msg('servers.rememberFactsBetweenChats'),
      ...npx('memory', { MEMORY_FILE_PATH: join(home, 'memory.jsonl') }),
    },
    { id: 'fetch', title: msg('servers.fetch'), about: msg('servers.readWebPages'), ...uvx('fetch') },
    {
      id: 'git',
      title: 'Git',
      about: msg('servers.readChangeGitRepository'),
      takesFolder: true,
      ...uvx('git', '--repository'),
    },
    { id: 'time', title: msg('common.time'), about: msg('servers.tellTimeConvertTime'), ...uvx('time') },
    {
      id: 'sequential-thinking',
      title: msg('servers.sequentialThinking'),
      about: msg('servers.workThroughProblemSteps'),
      ...npx('sequential-thinking'),
    },
  ];
  const official = await Promise.all(
    items.map(async ({ title, about, ...item }) => {
      const missing = (await findCommand(item.entry.command)) ? undefined : howToGet(item.entry.command);
      return { ...item, ...withCodes({ title, about, missing }) };
    }),
  );
  return [...official, ...exampleItems()];
}
