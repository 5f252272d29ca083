import { setMaxListeners } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import { abortable } from '../../src/shared/async';
import { CodedError, messageOf, msgOf, WrenchyError } from '../../src/shared/errors';
import { joinMsgs, msg, msgIn, withCodes, type Msg } from '../../src/shared/i18n';
import type { JsonObject } from '../../src/shared/json';
import type { JsonSchema } from '../../src/shared/schema';
import { isRemote, type ElicitationAnswer, type ServerEntry, type ServerState } from '../../src/shared/servers';
import type { ToolResult } from '../../src/shared/tools';
import type { Secrets } from '../system/secrets';
import { bundleLaunch } from './bundles/launch';
import { expand, MissingInputs } from './config/expand';
import { CallTimeout, Connection, type CallOptions } from './connection';
import { causeOf, dial, isExpired, needsSignIn, unsupportedCause, type RemoteTransport } from './connect';
import { exampleLaunch, type OwnPlaces } from './examples';
import { oauthKey, OAuthSession } from './oauth';
import { mayDownload, ownFolders } from './server-folders';
import { watchSource } from './source-watcher';
import type { Log } from './server-log';
import { CommandMissing, StdioTransport } from './stdio-transport';

export interface Timing {
  /** The waits before each restart. After the last, the server is given up. */
  backoffMs: number[];
  /** A server that ran this long has earned its restarts back. */
  stableMs: number;
  startMs: number;
  downloadMs: number;
  /** A launcher that is silent for this long is taken to be downloading. */
  slowStartMs: number;
}
export const TIMING: Timing = {
  backoffMs: [500, 2000, 5000, 15_000],
  stableMs: 60_000,
  startMs: 30_000,
  downloadMs: 600_000,
  slowStartMs: 3000,
};
const DEFAULT_TIMEOUT_SECONDS = 60;
/** How long the other calls of a session that has expired get to learn of it. */
const EXPIRY_MS = 2000;
const STDERR_LINES = 12;

export interface SupervisorHost {
  secrets: Secrets;
  timing: Timing;
  log: Log;
  folders(): string[];
  /** The folder of `mcp.json`. */
  base: string;
  own: OwnPlaces;
  describeInput(key: string): string;
  elicit(message: string, schema: JsonSchema, signal: AbortSignal): Promise<ElicitationAnswer>;
  onChange(): void;
}

/** Keeps one server running, and knows why when it isn't. */
export class Supervisor {
  state: ServerState = { status: 'off' };
  connection?: Connection;
  /** Aborted when a start, stop or loss supersedes whatever was going on. */
  private run = new AbortController();
  private closing: Promise<unknown> = Promise.resolve();
  private launch?: ServerEntry;
  private oauth?: OAuthSession;
  private watcher?: { close(): void };
  private stderr: string[] = [];
  private restarts = 0;
  private readyAt = 0;
  private checking = false;
  private readonly underWay = new Set<Promise<unknown>>();
  private renewal?: Promise<void>;

  constructor(
    readonly id: string,
    public entry: ServerEntry,
    private readonly host: SupervisorHost,
    /** Our own entries hold real paths, in which `${…}` and `~` are just characters. */
    readonly bundled = false,
  ) {}

  private set(state: ServerState): void {
    this.state = this.host.secrets.redact(state);
    if ('cause' in state) this.host.log('warning', state.cause);
    this.host.onChange();
  }

  private readonly log: Log = (kind, text) => {
    if (kind === 'stderr') this.stderr = [...this.stderr, text.slice(0, 1000)].slice(-STDERR_LINES);
    this.host.log(kind, text);
  };

  /** Ends the current connection, and returns the signal of what comes next. */
  private supersede(): AbortSignal {
    this.run.abort();
    this.run = new AbortController();
    // Every call that is under way listens to it.
    setMaxListeners(0, this.run.signal);
    // Let go of it first: a transport reports its own closing, which must not count as a loss.
    const { connection } = this;
    this.connection = undefined;
    this.closing = Promise.allSettled([this.closing, connection?.close()]);
    return this.run.signal;
  }

  start(): void {
    this.restarts = this.readyAt = 0;
    if (this.entry.disabled) return void this.stop();
    this.set({ status: 'starting', downloading: false });
    void this.connect(this.supersede());
  }

  async stop(): Promise<void> {
    this.supersede();
    this.watcher?.close();
    this.set({ status: 'off' });
    await this.closing;
  }

  private async connect(signal: AbortSignal): Promise<void> {
    const { timing, secrets } = this.host;
    const timers: NodeJS.Timeout[] = [];
    try {
      await abortable(this.closing, signal);
      this.stderr = [];
      const launch = this.bundled
        ? this.entry
        : await abortable(
            expand(this.id, this.entry, { secrets, workspace: this.host.folders()[0], base: this.host.base }).then(
              (entry) => bundleLaunch(exampleLaunch(entry, this.host.own), this.host.own.home),
            ),
            signal,
          );
      this.prepare(launch);
      const downloads = !isRemote(launch) && mayDownload(launch);
      const limit = Math.max(downloads ? timing.downloadMs : timing.startMs, (launch.timeout ?? 0) * 1000);
      if (downloads)
        timers.push(
          setTimeout(() => signal.aborted || this.set({ status: 'starting', downloading: true }), timing.slowStartMs),
        );
      const tooSlow = new Promise<never>((_, reject) => {
        const cause = msg('servers.startTimedOut', { limit: limit / 1000 });
        timers.push(setTimeout(() => reject(new CodedError(cause)), limit));
      });
      const opened = dial(launch, { log: this.log, oauth: this.oauth }, (transport, opening) => {
        signal.throwIfAborted();
        const connection: Connection = new Connection(transport, opening, {
          log: this.log,
          roots: () => this.roots(),
          elicit: this.host.elicit,
          onToolsChanged: this.host.onChange,
          onTrouble: () => isRemote(launch) && void this.check(),
          onClose: () =>
            this.connection === connection &&
            this.state.status === 'ready' &&
            this.lost(this.exitCause() ?? msg('servers.connectionClosed')),
        });
        return (this.connection = connection).open();
      });
      await abortable(Promise.race([opened, tooSlow]), signal);
      this.readyAt = Date.now();
      this.set({ status: 'ready', signedIn: this.oauth?.signedIn ?? false });
    } catch (error) {
      if (!signal.aborted) this.failedToStart(error);
    } finally {
      timers.forEach(clearTimeout);
    }
  }

  private prepare(launch: ServerEntry): void {
    this.launch = launch;
    this.watcher?.close();
    const hasOwnKey = isRemote(launch) && Object.keys(launch.headers).some((name) => /^authorization$/i.test(name));
    this.oauth =
      isRemote(launch) && !hasOwnKey && isRemote(this.entry)
        ? new OAuthSession(oauthKey(this.id, this.entry), launch, this.host.secrets, this.log)
        : undefined;
    if (isRemote(launch) || !launch.dev) return;
    const watcher = watchSource(launch, () => (this.log('info', 'Its files changed.'), this.start()));
    this.log(
      'info',
      watcher
        ? `Watching ${watcher.folder} for changes.`
        : 'There is no source folder to watch. Give it a working folder.',
    );
    this.watcher = watcher;
  }

  private exitCause(): Msg | undefined {
    const transport = this.connection?.transport;
    return transport instanceof StdioTransport ? transport.exit : undefined;
  }

  private failedToStart(error: unknown): void {
    // The transport is kept: it holds what the server said about where and how to sign in.
    if (needsSignIn(error)) return this.set({ status: 'needs-sign-in' });
    const [exit, unsupported] = [this.exitCause(), unsupportedCause(error)];
    const cause = exit ?? causeOf(error, this.launch);
    if (this.readyAt > 0 && !(error instanceof CommandMissing)) return this.lost(cause);
    this.supersede();
    if (error instanceof MissingInputs) {
      this.set({
        status: 'needs-input',
        inputs: error.keys.map((key) => ({ key, description: this.host.describeInput(key) })),
      });
    } else if (unsupported) this.set({ status: 'unsupported', ...withCodes({ cause: unsupported }) });
    else this.set({ status: 'failed', ...withCodes({ cause }), stderr: this.stderr });
  }

  private lost(cause: Msg): void {
    const { backoffMs, stableMs } = this.host.timing;
    if (this.state.status === 'ready' && Date.now() - this.readyAt > stableMs) this.restarts = 0;
    const signal = this.supersede();
    const wait = backoffMs[this.restarts++];
    if (wait === undefined) {
      return this.set({
        status: 'failed',
        ...withCodes({ cause: msg('servers.restartedTimesNow', { cause, number: backoffMs.length }) }),
        stderr: this.stderr,
      });
    }
    this.set({ status: 'restarting', attempt: this.restarts, ...withCodes({ cause }) });
    const timer = setTimeout(() => void this.connect(signal), wait);
    signal.addEventListener('abort', () => clearTimeout(timer));
  }

  /** Reconnects if the server no longer answers, as after the machine slept or the server forgot the session. */
  async check(): Promise<void> {
    const { connection } = this;
    if (!connection || this.state.status !== 'ready' || this.checking) return;
    this.checking = true;
    const alive = await connection.isAlive();
    this.checking = false;
    if (!alive && !this.renewal && this.connection === connection && this.state.status === 'ready')
      this.lost(msg('servers.serverStoppedAnswering'));
  }

  async wake(): Promise<void> {
    if (this.state.status === 'failed' && isRemote(this.entry)) this.start();
    else await this.check();
  }

  private roots(): string[] {
    const own = this.launch && !isRemote(this.launch) ? ownFolders(this.launch) : [];
    return own.length > 0 ? own : this.host.folders();
  }

  foldersChanged(): void {
    if (!this.bundled && JSON.stringify(this.entry).includes('${workspaceFolder')) return this.start();
    if (!this.connection?.usesRoots || (this.launch && !isRemote(this.launch) && ownFolders(this.launch).length > 0))
      return;
    // An empty list of roots revokes nothing in the official filesystem server; a restart does.
    if (this.host.folders().length === 0) this.start();
    else this.connection.rootsChanged().catch((error) => this.log('warning', messageOf(error)));
  }

  async signIn(openBrowser: (url: string) => Promise<void>): Promise<void> {
    const { oauth, connection } = this;
    const { signal } = this.run;
    if (!oauth || !connection || this.state.status !== 'needs-sign-in') return;
    this.set({ status: 'signing-in' });
    try {
      await (connection.transport as RemoteTransport).finishAuth(await oauth.authorize(openBrowser, signal));
      if (!signal.aborted) this.start();
    } catch (error) {
      if (!signal.aborted) this.set({ status: 'failed', ...withCodes({ cause: msgOf(error) }), stderr: [] });
    }
  }

  async signOut(): Promise<void> {
    if (isRemote(this.entry)) await this.host.secrets.set(oauthKey(this.id, this.entry), undefined);
  }

  ready(): Connection {
    if (this.connection && this.state.status === 'ready') return this.connection;
    throw new WrenchyError('server-unavailable', msg('servers.serverNotRunning', { id: this.id }));
  }

  private renew(): Promise<void> {
    const { signal } = this.run;
    const reconnect = async (): Promise<void> => {
      await Promise.race([Promise.allSettled(this.underWay), delay(EXPIRY_MS, undefined, { ref: false })]);
      if (signal.aborted) return;
      this.log('info', 'Its session has expired.');
      this.set({ status: 'starting', downloading: false });
      await this.connect(this.supersede());
    };
    return (this.renewal ??= reconnect().finally(() => (this.renewal = undefined)));
  }

  /**
   * If the connection is lost meanwhile, a call fails at once and is not repeated. Only one that an expired session
   * refused is sent again, in a new session.
   */
  async call(name: string, values: JsonObject, options: CallOptions, isRepeat = false): Promise<ToolResult> {
    if (this.renewal) await this.renewal;
    const connection = this.ready();
    const { signal } = this.run;
    const sent = connection.call(name, values, this.entry.timeout ?? DEFAULT_TIMEOUT_SECONDS, options);
    this.underWay.add(sent);
    try {
      return await abortable(sent, signal).finally(() => this.underWay.delete(sent));
    } catch (error) {
      if (!isRepeat && (!signal.aborted || this.renewal) && isExpired(error, connection.transport))
        return this.renew().then(() => this.call(name, values, options, true));
      if (signal.aborted) {
        const cause = [
          this.state.status === 'restarting' || this.state.status === 'failed'
            ? msgIn(this.state, 'cause')
            : msg('servers.switchedOffRestarted'),
          ...this.stderr.slice(-3),
        ];
        throw new CodedError(msg('servers.serverStoppedDuring', { id: this.id, cause: joinMsgs(cause, '\n') }), {
          cause: error,
        });
      }
      if (needsSignIn(error)) this.set({ status: 'needs-sign-in' });
      else if (error instanceof CallTimeout) void this.check();
      throw new CodedError(
        needsSignIn(error) ? msg('servers.signMcpManagerTry', { id: this.id }) : causeOf(error, this.launch),
        { cause: error },
      );
    }
  }
}
