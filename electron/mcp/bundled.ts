import { join } from 'node:path';
import { FILES_SERVER, type StdioEntry } from '../../src/shared/servers';
import { needsKey, type WebSearch } from '../../src/shared/web';
import { attachedFolderOf } from '../documents/attached';
import { ocrFolderOf } from '../documents/ocr/languages';

/** One of our own servers, run by the program that runs Wrenchy, so that it needs no Node. */
export function ownServer(build: string, name: string, args: string[], env: StdioEntry['env'] = {}): StdioEntry {
  return {
    command: process.execPath,
    args: [join(build, `${name}-server.js`), ...args],
    env: { ELECTRON_RUN_AS_NODE: '1', ...env },
    trusted: true,
  };
}

/** The servers that run while a folder is chosen. Their arguments are the folders. Attachments need only the second. */
export function folderServers(
  { build, home, ollamaHost }: { build: string; home: string; ollamaHost: string },
  folders: string[],
): Record<string, StdioEntry> {
  const { WRENCHY_SEARCH_MODEL } = process.env;
  const env = {
    WRENCHY_INDEX: join(home, 'documents.db'),
    WRENCHY_ATTACHED: attachedFolderOf(home),
    WRENCHY_OCR: ocrFolderOf(home),
    OLLAMA_HOST: ollamaHost,
    ...(WRENCHY_SEARCH_MODEL && { WRENCHY_SEARCH_MODEL }),
  };
  return {
    ...(folders.length > 0 && { [FILES_SERVER]: ownServer(build, FILES_SERVER, folders) }),
    documents: ownServer(build, 'documents', folders, env),
  };
}

export const searchKeyOf = (provider: WebSearch['provider']): string => `secret:wrenchy-web/${provider}`;

export function webServer(build: string, { provider, url }: WebSearch): StdioEntry {
  return ownServer(build, 'web', [], {
    WRENCHY_SEARCH: provider,
    ...(needsKey(provider) ? { WRENCHY_SEARCH_KEY: `\${${searchKeyOf(provider)}}` } : { WRENCHY_SEARCH_URL: url }),
  });
}
