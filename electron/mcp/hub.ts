import { dirname } from 'node:path';
import { Emitter } from '../../src/shared/async';
import { msgOf, WrenchyError } from '../../src/shared/errors';
import { msg, withCodes, type Msg } from '../../src/shared/i18n';
import { canonical } from '../../src/shared/json';
import { type ServerEntry, type ServersOverview, type ServerView } from '../../src/shared/servers';
import type { ShortcutList } from '../../src/shared/shortcuts';
import { isFolder } from '../system/files';
import type { Secrets } from '../system/secrets';
import type { ConfigFile } from './config/config-file';
import { freeName, type Config } from './config/parse';
import { protect } from './config/hide-secrets';
import { Connection } from './connection';
import { exampleShortcuts, withExamples, type ExampleName, type OwnPlaces } from './examples';
import { Questions } from './questions';
import { ServerLogs } from './server-log';
import { Supervisor, TIMING, type Timing } from './supervisor';

export interface HubOptions {
  /** All that a server offers, with what Wrenchy runs in its name. */
  toolsOf(connection: Connection, bundled: boolean): unknown[];
  config: ConfigFile;
  secrets: Secrets;
  /** The servers that run while there are folders. */
  bundled(folders: string[]): Record<string, ServerEntry>;
  folders(): string[];
  /** The bundled servers that need no folder. */
  unbound?(): Record<string, ServerEntry>;
  /** With one, this hub runs only bundled servers, and shares the others with it. */
  parent?: Hub;
  own: OwnPlaces;
  /** Added to those in the config. */
  examples?: ExampleName[];
  timing?: Partial<Timing>;
}

/** All the servers: those in `mcp.json`, and the bundled ones while a folder is chosen. */
export class Hub {
  readonly changed = new Emitter();
  readonly logs: ServerLogs;
  readonly questions: Questions;
  /** Once a chat has needed the tools for its attachments, they run without a folder too. */
  hasAttachments = false;
  private readonly supervisors = new Map<string, Supervisor>();
  private readonly stopping = new Set<Promise<void>>();
  private config: Config = { items: [], inputs: {} };
  private configError?: Msg;
  private folders: string[] = [];
  private missingFolders: string[] = [];
  private stopWatching?: () => void;
  private running = false;

  constructor(private readonly options: HubOptions) {
    this.logs = options.parent?.logs ?? new ServerLogs(options.secrets);
    this.questions = options.parent?.questions ?? new Questions();
  }

  /** A hub for other folders, which is not started. */
  branch(folders: string[]): Hub {
    return new Hub({ ...this.options, parent: this, folders: () => folders });
  }

  private shared(): Supervisor[] {
    return this.options.parent?.all().filter(({ bundled }) => !bundled) ?? [];
  }

  /** Returns at once; the servers start in the background. */
  start(): void {
    this.running = true;
    const { parent, config } = this.options;
    this.stopWatching = parent?.changed.on(() => this.changed.emit()) ?? config.watch(() => this.reload());
    if (parent) this.sync();
    else this.reload();
  }

  private readConfig(): void {
    try {
      this.config = this.options.config.read();
      this.configError = undefined;
    } catch (error) {
      this.configError = msgOf(error);
    }
    this.config = withExamples(this.config, this.options.examples ?? []);
  }

  reload(): void {
    this.readConfig();
    this.sync();
    this.changed.emit();
  }

  /** The rules that come with the configured example servers, whether or not they run. */
  exampleShortcuts(): ShortcutList['shortcuts'] {
    if (!this.running) this.readConfig();
    return exampleShortcuts(this.config);
  }

  /** Brings the running servers in line with the config and with which chosen folders exist now. */
  sync(): void {
    if (!this.running) return;
    const chosen = this.options.folders();
    const before = canonical([this.folders, this.missingFolders]);
    this.folders = chosen.filter(isFolder);
    this.missingFolders = chosen.filter((folder) => !this.folders.includes(folder));

    const wanted = new Map(
      this.config.items.flatMap((item) => ('entry' in item ? [[item.id, item.entry] as const] : [])),
    );
    const bundled = new Set<string>();
    const own = {
      ...((this.folders.length > 0 || this.hasAttachments) && this.options.bundled(this.folders)),
      ...this.options.unbound?.(),
    };
    for (const [name, entry] of Object.entries(own)) {
      // A user's own server may have the same name.
      const taken = [...wanted.keys(), ...this.shared().map(({ id }) => id)];
      const id = taken.includes(name) ? freeName(name, taken) : name;
      wanted.set(id, entry);
      bundled.add(id);
    }
    for (const [id, supervisor] of this.supervisors) {
      if (wanted.has(id) && supervisor.bundled === bundled.has(id)) continue;
      this.supervisors.delete(id);
      const stopped = supervisor.stop().finally(() => this.stopping.delete(stopped));
      this.stopping.add(stopped);
    }
    for (const [id, entry] of wanted) this.apply(id, entry, bundled.has(id));
    if (before === canonical([this.folders, this.missingFolders])) return;
    for (const supervisor of this.supervisors.values()) supervisor.foldersChanged();
    this.changed.emit();
  }

  private apply(id: string, entry: ServerEntry, bundled: boolean): void {
    const launchOf = ({ trusted, timeout, ...launch }: ServerEntry): string => canonical(launch);
    const existing = this.supervisors.get(id);
    const unchanged = existing && launchOf(existing.entry) === launchOf(entry);
    const supervisor = existing ?? this.supervise(id, entry, bundled);
    supervisor.entry = entry;
    this.supervisors.set(id, supervisor);
    if (!unchanged) supervisor.start();
  }

  private supervise(id: string, entry: ServerEntry, bundled: boolean): Supervisor {
    const { secrets, config, timing, own } = this.options;
    return new Supervisor(
      id,
      entry,
      {
        secrets,
        timing: { ...TIMING, ...timing },
        log: this.logs.writerFor(id),
        folders: () => this.folders,
        own,
        base: dirname(config.path),
        describeInput: (key) => this.config.inputs[key.replace(/^input:/, '')] ?? key.replace(/^.*[:/]/, ''),
        elicit: (message, schema, signal) =>
          this.questions.ask({ server: id, ...secrets.redact({ message, schema }) }, signal),
        onChange: () => this.changed.emit(),
      },
      bundled,
    );
  }

  /** In a fixed order, so that the prompt is the same whichever server started first. */
  all(): Supervisor[] {
    return [...this.supervisors.values(), ...this.shared()].sort(
      (a, b) => Number(b.bundled) - Number(a.bundled) || (a.id < b.id ? -1 : 1),
    );
  }

  get(id: string): Supervisor {
    const supervisor = this.all().find((one) => one.id === id);
    if (supervisor) return supervisor;
    const known = [...this.supervisors.keys()].join(', ') || 'none';
    throw new WrenchyError('server-unavailable', msg('servers.noServerCalled', { id, known }));
  }

  overview(): ServersOverview {
    const running = this.all().map(({ id, bundled, entry, state, connection }): ServerView => {
      const ready = state.status === 'ready' ? connection : undefined;
      const { name, version } = ready?.info ?? {};
      return {
        id,
        bundled,
        entry: bundled ? entry : protect(id, entry).entry,
        state,
        name,
        version,
        toolCount: ready ? this.options.toolsOf(ready, bundled).length : 0,
      };
    });
    const invalid = this.config.items.flatMap((item): ServerView[] =>
      'problem' in item
        ? [
            {
              id: item.id,
              bundled: false,
              state: { status: 'failed', ...withCodes({ cause: item.problem }), stderr: [] },
              toolCount: 0,
            },
          ]
        : [],
    );
    const { configError, missingFolders } = this;
    return {
      servers: [...running, ...invalid],
      configPath: this.options.config.path,
      ...withCodes({ configError }),
      missingFolders,
    };
  }

  /** Resolves when none of the chosen servers is still on its way up. */
  settled(among: (supervisor: Supervisor) => boolean = () => true): Promise<void> {
    return new Promise((resolve) => {
      const look = (): void => {
        if (this.all().some((server) => among(server) && ['starting', 'restarting'].includes(server.state.status)))
          return;
        stop();
        resolve();
      };
      const stop = this.changed.on(look);
      look();
    });
  }

  async wake(): Promise<void> {
    await Promise.all(this.all().map((supervisor) => supervisor.wake()));
  }

  async close(): Promise<void> {
    this.running = false;
    this.stopWatching?.();
    await Promise.all([...[...this.supervisors.values()].map((supervisor) => supervisor.stop()), ...this.stopping]);
  }
}
