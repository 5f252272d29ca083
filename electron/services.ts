import { join } from 'node:path';
import { Checkpoints } from './changes/checkpoints';
import { recover } from './changes/journal/journal';
import { AttachedCopies } from './documents/attached';
import { ocrFolderOf } from './documents/ocr/languages';
import { DocumentReader } from './documents/reader';
import { folderServers } from './mcp/bundled';
import { Bundles } from './mcp/bundles/bundles';
import { ConfigFile } from './mcp/config/config-file';
import { ConfigEditor } from './mcp/config/editor';
import type { ExampleName } from './mcp/examples';
import { Hub } from './mcp/hub';
import type { Timing } from './mcp/supervisor';
import { Models } from './models/models';
import { OllamaProgram } from './models/ollama-program';
import { ShortcutFile } from './shortcuts/shortcut-file';
import { openStores, type Stores } from './store/stores';
import { Secrets, type Vault } from './system/secrets';
import { Catalog } from './tools/catalog';
import { Openings } from './tools/openings';
import { ToolRunner } from './tools/runner';

export interface ServiceOptions {
  home: string;
  /** The folder with the built servers and workers. */
  build: string;
  /** These replace what is stored, for one run. */
  host?: string;
  configPath?: string;
  folders?: (stored: string[]) => string[];
  /** Example servers that are added for one run. */
  examples?: ExampleName[];
  timing?: Partial<Timing>;
  vault?: Vault;
}

export interface Services extends Stores {
  options: ServiceOptions;
  secrets: Secrets;
  config: ConfigFile;
  editor: ConfigEditor;
  bundles: Bundles;
  /** Not started: a command that needs no tools starts no server. */
  hub: Hub;
  catalog: Catalog;
  runner: ToolRunner;
  openings: Openings;
  shortcuts: ShortcutFile;
  checkpoints: Checkpoints;
  documents: DocumentReader;
  attached: AttachedCopies;
  models: Models;
  program: OllamaProgram;
}

/** Everything behind the window, the command, the tests and the benchmarks. */
export async function openServices(options: ServiceOptions, opened?: Stores): Promise<Services> {
  const { home, build, timing, folders = (stored): string[] => stored } = options;
  const stores = opened ?? (await openStores(home));
  const { settings, calls, policies } = stores;

  const secrets = new Secrets(home, options.vault);
  const models = new Models({ settings, secrets, host: options.host });
  const config = new ConfigFile(options.configPath ?? join(home, 'mcp.json'));
  const embeddingsHost = (): string => {
    try {
      return models.local.host;
    } catch {
      // A misspelt address is reported where a model is needed. Search works without one.
      return '';
    }
  };
  const hub = new Hub({
    config,
    secrets,
    timing,
    own: { build, home },
    examples: options.examples,
    bundled: (chosen) => folderServers({ build, home, ollamaHost: embeddingsHost() }, chosen),
    folders: () => folders(settings.get().folders),
  });
  const catalog = new Catalog(hub, policies, settings);
  settings.changed.on(() => hub.sync());
  const documents = new DocumentReader(build, () => models.local.host, ocrFolderOf(home));
  const attached = new AttachedCopies(home);
  const checkpoints = new Checkpoints(home);
  const editor = new ConfigEditor(config, secrets);
  await recover(checkpoints);
  return {
    ...stores,
    options,
    secrets,
    config,
    editor,
    bundles: new Bundles({ home, config, editor, secrets, policies, hub }),
    hub,
    catalog,
    runner: new ToolRunner(hub, catalog, calls, secrets, checkpoints, documents),
    openings: new Openings(hub, catalog, documents, secrets),
    shortcuts: new ShortcutFile(join(home, 'shortcuts.json'), () => hub.exampleShortcuts()),
    checkpoints,
    documents,
    attached,
    models,
    program: new OllamaProgram(home, models.local),
    async close() {
      await hub.close();
      documents.close();
      attached.clear();
      await stores.close();
    },
  };
}
