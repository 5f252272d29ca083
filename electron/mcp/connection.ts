import { pathToFileURL } from 'node:url';
import { setTimeout as delay } from 'node:timers/promises';
import {
  Client,
  ProtocolError,
  StreamableHTTPClientTransport,
  type ElicitRequest,
  type ElicitResult,
  type Transport,
} from '@modelcontextprotocol/client';
import { TasksClientExtension } from '@modelcontextprotocol/client/ext/tasks';
import { APP_MIME_TYPE } from '../../src/shared/apps';
import { CodedError, messageOf } from '../../src/shared/errors';
import { english, msg, type Msg } from '../../src/shared/i18n';
import type { JsonObject } from '../../src/shared/json';
import { validate, type JsonSchema } from '../../src/shared/schema';
import type { ElicitationAnswer } from '../../src/shared/servers';
import { baseName } from '../../src/shared/text';
import {
  CODED_META,
  type ContentBlock,
  type Progress,
  type ResourceContents,
  type ToolResult,
} from '../../src/shared/tools';
import { VERSION } from '../system/version';
import { callTool } from './calling';
import { resultOf } from './content';
import { listAll, listTools, type ListedTool } from './listing';
import { loggerFor, type Log } from './server-log';
import { TOO_LARGE } from './stdio-transport';

export interface ConnectionHost {
  log: Log;
  roots(): string[];
  elicit(message: string, schema: JsonSchema, signal: AbortSignal): Promise<ElicitationAnswer>;
  onToolsChanged(): void;
  /** The transport reported trouble that may or may not have ended the connection. */
  onTrouble(): void;
  onClose(): void;
}

export interface CallOptions {
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
}

/** The SDK's own time-out can't be paused, so it is set out of reach and ours is used. */
const NEVER_MS = 2 ** 31 - 1;
const PING_TIMEOUT_MS = 5000;
const PROBE_TIMEOUT_MS = 15_000;
const GOODBYE_MS = 1000;
const LISTEN_AGAIN_MS = 2000;

/** How a connection opens: with the handshake of the 2025 protocol, or by asking which versions the server speaks. */
export type Opening = 'handshake' | 'probe';

export class CallTimeout extends CodedError {}

/** One session with one server, over any transport. */
export class Connection {
  tools: ListedTool[] = [];
  /** The server asked for roots, so it may be holding on to a folder. */
  usesRoots = false;
  private readonly client: Client;
  private openQuestions = 0;
  private readonly timers = new Set<NodeJS.Timeout>();
  private listing: Promise<void> = Promise.resolve();
  private isClosed = false;

  constructor(
    readonly transport: Transport,
    opening: Opening,
    private readonly host: ConnectionHost,
  ) {
    const client = (this.client = new Client(
      { name: 'wrenchy', version: VERSION },
      {
        capabilities: {
          roots: { listChanged: true },
          elicitation: { form: { applyDefaults: true } },
          extensions: { 'io.modelcontextprotocol/ui': { mimeTypes: [APP_MIME_TYPE] } },
        },
        extensions: [new TasksClientExtension()],
        versionNegotiation: { mode: opening === 'probe' ? 'auto' : 'legacy', probe: { timeoutMs: PROBE_TIMEOUT_MS } },
        logger: loggerFor(host.log),
      },
    ));
    client.setRequestHandler('roots/list', () => this.listRoots());
    client.setRequestHandler('elicitation/create', ({ params }, { mcpReq }) => this.elicit(params, mcpReq.signal));
    client.setNotificationHandler('notifications/tools/list_changed', () => this.toolsChanged());
    client.setNotificationHandler('notifications/message', ({ params: { level, data } }) =>
      host.log('info', `[${level}] ${typeof data === 'string' ? data : JSON.stringify(data)}`),
    );
    client.onerror = (error) => {
      host.log('warning', error.message);
      host.onTrouble();
    };
    client.onclose = host.onClose;
    // The client keeps a handler that is set before it connects, and calls it first.
    transport.onmessage = (message) => host.log('received', JSON.stringify(message));
    const send = transport.send.bind(transport);
    transport.send = (message, options) => (host.log('sent', JSON.stringify(message)), send(message, options));
  }

  /** Protocol 2026-07-28, which has no session and no requests from the server. */
  private get isStateless(): boolean {
    return this.client.getProtocolEra() === 'modern';
  }

  private listRoots(): { roots: { uri: string; name: string }[] } {
    // Without a session, it asks again whenever it needs them.
    this.usesRoots = !this.isStateless;
    return { roots: this.host.roots().map((path) => ({ uri: pathToFileURL(path).href, name: baseName(path) })) };
  }

  private async elicit(params: ElicitRequest['params'], signal: AbortSignal): Promise<ElicitResult> {
    if (!('requestedSchema' in params)) return { action: 'decline' };
    this.openQuestions++;
    return this.host.elicit(params.message, params.requestedSchema as JsonSchema, signal).finally(() => {
      this.openQuestions--;
      for (const timer of this.timers) timer.refresh();
    });
  }

  get info(): { name: string; version: string; instructions?: string } {
    const { name = '', version = '' } = this.client.getServerVersion() ?? {};
    return { name, version, instructions: this.client.getInstructions() };
  }

  async open(): Promise<void> {
    await this.client.connect(this.transport, { timeout: NEVER_MS });
    await this.refreshTools();
    if (this.isStateless && this.client.getServerCapabilities()?.tools?.listChanged) void this.followTools();
    const { name, version } = this.info;
    this.host.log('info', `Connected to ${name} ${version}, which has ${this.tools.length} tools.`);
    this.host.log('info', `It speaks protocol ${this.client.getNegotiatedProtocolVersion()}.`);
  }

  /** Without a session, changes come only on a stream that we keep open. What it missed is made up by listing again. */
  private async followTools(): Promise<void> {
    while (!this.isClosed) {
      const stream = await this.client.listen({ toolsListChanged: true }).catch(() => undefined);
      if (!stream) return this.host.onTrouble();
      await this.toolsChanged();
      await stream.closed;
      await delay(LISTEN_AGAIN_MS, undefined, { ref: false });
    }
  }

  private toolsChanged(): Promise<void> {
    return this.refreshTools().then(this.host.onToolsChanged, (error) =>
      this.host.log('warning', `Its tools could not be listed again: ${messageOf(error)}`),
    );
  }

  /** One listing at a time, so that an older one can't overwrite a newer. */
  private refreshTools(): Promise<void> {
    const list = async (): Promise<void> => void (this.tools = await listTools(this.client, this.host.log));
    return (this.listing = this.listing.then(list, list));
  }

  /** Gives up after `timeoutSeconds` without an answer or progress. Time spent waiting for the user doesn't count. */
  async call(name: string, values: JsonObject, timeoutSeconds: number, options: CallOptions): Promise<ToolResult> {
    const tool = this.tools.find((candidate) => candidate.name === name);
    const control = new AbortController();
    let cause: Error | undefined;
    // The server is sent the reason as text.
    const abort = (error: Error): void => control.abort((cause ??= error).message);
    const stop = (): void => abort(new CodedError(msg('servers.userStoppedCall')));
    options.signal?.throwIfAborted();
    options.signal?.addEventListener('abort', stop);
    const timer: NodeJS.Timeout = setTimeout(() => {
      if (this.openQuestions > 0) timer.refresh();
      else abort(new CallTimeout(msg('servers.callTimedOut', { seconds: timeoutSeconds })));
    }, timeoutSeconds * 1000);
    this.timers.add(timer);
    const onprogress = ({ _meta: meta, ...progress }: Progress & { _meta?: JsonObject }): void => {
      timer.refresh();
      const message = meta?.[CODED_META] as Msg | undefined;
      options.onProgress?.({ ...progress, ...(message && { coded: { message } }) });
    };
    const answer = async ({ method, params }: JsonObject): Promise<JsonObject> =>
      method === 'roots/list' ? this.listRoots() : this.elicit(params as ElicitRequest['params'], control.signal);
    const settings = { signal: control.signal, timeout: NEVER_MS, onprogress };
    try {
      const result = resultOf(await callTool(this.client, tool ?? { name }, values, settings, answer));
      const [fault] =
        tool?.outputSchema && !result.isError ? validate(tool.outputSchema, result.structuredContent ?? null) : [];
      if (fault) this.host.log('warning', `The result of ${name} does not fit its outputSchema: ${english(fault)}`);
      return result;
    } catch (error) {
      throw cause ?? (messageOf(error).endsWith(english(TOO_LARGE)) ? new CodedError(TOO_LARGE) : error);
    } finally {
      clearTimeout(timer);
      this.timers.delete(timer);
      options.signal?.removeEventListener('abort', stop);
    }
  }

  list(kind: 'resources' | 'prompts'): Promise<JsonObject[]> {
    return listAll(this.client, kind);
  }

  async readResource(uri: string): Promise<ResourceContents[]> {
    return (await this.client.readResource({ uri })).contents;
  }

  async getPrompt(name: string, values: Record<string, string>): Promise<ContentBlock[]> {
    const { messages } = await this.client.getPrompt({ name, arguments: values });
    return messages.map((message) => message.content);
  }

  rootsChanged(): Promise<void> {
    return this.client.sendRootsListChanged();
  }

  /** A server that answers with an error, as one without `ping` does, is still there. */
  isAlive(): Promise<boolean> {
    return this.client[this.isStateless ? 'discover' : 'ping']({ timeout: PING_TIMEOUT_MS }).then(
      () => true,
      (error) => error instanceof ProtocolError,
    );
  }

  async close(): Promise<void> {
    this.isClosed = true;
    const { transport } = this;
    if (transport instanceof StreamableHTTPClientTransport)
      await Promise.race([transport.terminateSession(), delay(GOODBYE_MS, 0, { ref: false })]).catch(() => undefined);
    await transport.close();
  }
}
