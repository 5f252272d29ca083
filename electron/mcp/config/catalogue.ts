import { join } from 'node:path';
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
      title: 'Filesystem',
      about: 'Read and edit files in a folder of its own.',
      takesFolder: true,
      ...npx('filesystem'),
    },
    // Left to itself it stores its graph inside npx's cache, which gets emptied.
    {
      id: 'memory',
      title: 'Memory',
      about: 'Remember facts between chats.',
      ...npx('memory', { MEMORY_FILE_PATH: join(home, 'memory.jsonl') }),
    },
    { id: 'fetch', title: 'Fetch', about: 'Read web pages. It uses the network.', ...uvx('fetch') },
    {
      id: 'git',
      title: 'Git',
      about: 'Read and change a Git repository.',
      takesFolder: true,
      ...uvx('git', '--repository'),
    },
    { id: 'time', title: 'Time', about: 'Tell the time and convert time zones.', ...uvx('time') },
    {
      id: 'sequential-thinking',
      title: 'Sequential thinking',
      about: 'Work through a problem in steps.',
      ...npx('sequential-thinking'),
    },
  ];
  const official = await Promise.all(
    items.map(async (item) =>
      (await findCommand(item.entry.command)) ? item : { ...item, missing: howToGet(item.entry.command) },
    ),
  );
  return [...official, ...exampleItems()];
}
