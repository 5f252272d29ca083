import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { badInput, WrenchyError } from '../../src/shared/errors';
import { english, msg } from '../../src/shared/i18n';
import { describeState } from '../../src/shared/servers';
import type { ExampleName } from '../mcp/examples';
import { openServices, type Services } from '../services';
import { isFolder } from '../system/files';
import { expandHome, homeFolder } from '../system/paths';
import { note } from './terminal';

export interface CommonOptions {
  host?: string;
  mcpConfig?: string;
  folder?: string[];
  example?: ExampleName[];
  web?: boolean;
  yes?: boolean;
  json?: boolean;
}

const INTERRUPTED = 130;

export interface Session {
  services: Services;
  /** Aborted by Ctrl+C. */
  signal: AbortSignal;
  /** A project's or a routine's, which take the place of the settings. They count if set before the servers start. */
  own: { folders?: string[]; web?: boolean };
}

/** Runs a command on the services, and ends its servers afterwards. Resolves with its exit code. */
export async function withSession(
  build: string,
  options: CommonOptions,
  command: (session: Session) => Promise<number>,
): Promise<number> {
  const configPath = options.mcpConfig && resolve(expandHome(options.mcpConfig));
  if (configPath && !existsSync(configPath)) throw badInput(msg('cli.configFileDoesNot', { configPath }));
  const added = (options.folder ?? []).map((folder) => resolve(expandHome(folder)));
  const missing = added.find((folder) => !isFolder(folder));
  if (missing) throw new WrenchyError('folder-missing', msg('cli.folderDoesNotExist', { missing }));
  // A folder on the command line is the one that is meant, and `--mcp-config` replaces all that is stored.
  const own: Session['own'] = {};
  const folders = (stored: string[]): string[] =>
    added.length > 0 ? [...new Set(added)] : (own.folders ?? (configPath ? [] : stored));
  const services = await openServices({
    home: homeFolder(),
    build,
    host: options.host,
    configPath,
    folders,
    web: () => !!(options.web || own.web),
    examples: options.example,
  });

  const control = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM'] as const) process.once(name, () => control.abort());
  // Nobody can fill in a form here, and the server is told so.
  services.hub.questions.changed.on(([question]) => {
    if (!question) return;
    note(`"${question.server}" asked: ${question.message} (Forms can be answered only in the app.)`);
    services.hub.questions.answer(question.id, { action: 'cancel' });
  });
  try {
    const code = await command({ services, signal: control.signal, own });
    return control.signal.aborted ? INTERRUPTED : code;
  } catch (error) {
    if (control.signal.aborted) return INTERRUPTED;
    throw error;
  } finally {
    await services.close();
  }
}

/** Starts the servers and waits for them. Resolves with a line for each one that isn't usable. */
export async function startServers({ services: { hub }, signal }: Session): Promise<string[]> {
  hub.start();
  const { configError, missingFolders } = hub.overview();
  if (configError) throw new WrenchyError('config-invalid', configError);
  const told = new Set<string>();
  const stop = hub.changed.on(() => {
    for (const { id, state } of hub.all()) {
      if (state.status === 'starting' && state.downloading && !told.has(id))
        note(`Waiting for "${id}", which is downloading for its first run…`);
      if (state.status === 'starting' && state.downloading) told.add(id);
    }
  });
  await new Promise((settle) => {
    signal.addEventListener('abort', settle);
    void hub.settled().then(settle);
  });
  stop();
  const failures = hub.overview().servers.flatMap(({ id, state }) => {
    if (state.status === 'ready' || state.status === 'off') return [];
    const cause =
      'cause' in state ? state.cause : `${english(describeState(state))}. Open it in the app's MCP Manager.`;
    return [
      [
        `The server "${id}" is not available. ${cause}`,
        ...('stderr' in state ? state.stderr.map((line) => `  ${line}`) : []),
      ].join('\n'),
    ];
  });
  return [...missingFolders.map((folder) => `The folder ${folder} no longer exists.`), ...failures];
}
