import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Launch } from './methods/method';
import type { ServerKind } from './suite';

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));
const official = (name: string): string =>
  here(`../../node_modules/@modelcontextprotocol/server-${name}/dist/index.js`);

export function launchOf(kind: ServerKind, folder: string): Launch {
  const launch = (args: string[], env: Launch['env'] = {}): Launch => ({ command: process.execPath, args, env });
  switch (kind) {
    case 'filesystem':
      return launch([official(kind), folder]);
    case 'documents':
      return launch([here('../../out/main/documents-server.js'), folder]);
    case 'memory':
      return launch([official(kind)], { MEMORY_FILE_PATH: join(folder, 'memory.jsonl') });
    case 'everything':
      // Its gzip tool downloads whatever URL a model makes up.
      return launch([official(kind)], { GZIP_ALLOWED_DOMAINS: 'none.invalid' });
    case 'crowd':
      return launch(['--import', import.meta.resolve('tsx'), here('crowd-server.ts')]);
  }
}
