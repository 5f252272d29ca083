import { join } from 'node:path';
import type { ServerEntry } from '../src/shared/servers';
import { Checkpoints } from './changes/checkpoints';
import { recover } from './changes/journal/journal';
import { AttachedCopies } from './documents/attached';
import { ocrFolderOf } from './documents/ocr/languages';
import { DocumentReader } from './documents/reader';
import { Recall } from './knowledge/recall';
import { Skills } from './knowledge/skills';
import { folderServers, webServer } from './mcp/bundled';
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
import { Openings } from './tools/file-openings';
import { withOwnTools } from './tools/profiles';
import { ToolRunner } from './tools/runner';
import { Toolsets, type Toolset } from './tools/toolsets';

export interface ServiceOptions {
  home: string;
  /** The folder with the built servers and workers. */
  build: string;
  /** These replace what is stored, for one run. */
  host?: string;
  configPath?: string;
  folders?: (stored: string[]) => string[];
  web?: (stored: boolean) => boolean;
  /** Example servers that are added for one run. */
  examples?: ExampleName[];
  timing?: Partial<Timing>;
  vault?: Vault;
}

/** The hub is not started: a command that needs no tools starts no server. */
export interface Services extends Stores, Toolset {
  options: ServiceOptions;
  secrets: Secrets;
  config: ConfigFile;
  editor: ConfigEditor;
  bundles: Bundles;
  toolsets: Toolsets;
  recall: Recall;
  skills: Skills;
  shortcuts: ShortcutFile;
  checkpoints: Checkpoints;
  documents: DocumentReader;
  attached: AttachedCopies;
  models: Models;
  program: OllamaProgram;
}

/** Everything behind the window, the command, the tests and the benchmarks. */
export async function openServices(options: ServiceOptions, opened?: Stores): Promise<Services> {
  const { home, build, timing, folders = (stored): string[] => stored, web = (stored): boolean => stored } = options;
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
    toolsOf: withOwnTools,
    config,
    secrets,
    timing,
    own: { build, home },
    examples: options.examples,
    bundled: (chosen) => folderServers({ build, home, ollamaHost: embeddingsHost() }, chosen),
    folders: () => folders(settings.get().folders),
    unbound: (): Record<string, ServerEntry> =>
      web(settings.get().web) ? { web: webServer(build, settings.get().webSearch) } : {},
  });
  const documents = new DocumentReader(build, () => models.local.host, ocrFolderOf(home));
  const attached = new AttachedCopies(home);
  const checkpoints = new Checkpoints(home);
  const editor = new ConfigEditor(config, secrets);
  const toolsetOn = (own: Hub): Toolset => {
    const catalog = new Catalog(own, policies, settings);
    const runner = new ToolRunner(own, catalog, calls, secrets, checkpoints, documents);
    return { hub: own, catalog, runner, openings: new Openings(own, catalog, documents, secrets) };
  };
  const main = toolsetOn(hub);
  const toolsets = new Toolsets(main, toolsetOn, () => stores.turns.running().length > 0);
  settings.changed.on(() => toolsets.hubs.forEach((one) => one.sync()));
  await recover(checkpoints);
  return {
    ...stores,
    options,
    secrets,
    config,
    editor,
    bundles: new Bundles({ home, config, editor, secrets, policies, hub }),
    ...main,
    toolsets,
    recall: new Recall(stores, documents),
    skills: new Skills(join(home, 'skills')),
    shortcuts: new ShortcutFile(join(home, 'shortcuts.json'), () => hub.exampleShortcuts()),
    checkpoints,
    documents,
    attached,
    models,
    program: new OllamaProgram(home, models.local),
    async close() {
      await toolsets.close();
      documents.close();
      attached.clear();
      await stores.close();
    },
  };
}
