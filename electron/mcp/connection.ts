import { pathToFileURL } from 'node:url';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import {
  ElicitRequestSchema,
  ErrorCode,
  ListRootsRequestSchema,
  LoggingMessageNotificationSchema,
  McpError,
  ResultSchema,
  ToolListChangedNotificationSchema,
} from '@modelcontextprotocol/sdk/types.js';
import { messageOf } from '../../src/shared/errors';
import type { JsonObject } from '../../src/shared/json';
import { validate, type JsonSchema } from '../../src/shared/schema';
import type { ElicitationAnswer } from '../../src/shared/servers';
import { baseName } from '../../src/shared/text';
import type { ContentBlock, Progress, ToolResult } from '../../src/shared/tools';
import { VERSION } from '../system/version';
import { resultOf } from './content';
import { listAll, listTools, type ListedTool } from './listing';
import type { Log } from './server-log';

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

export class CallTimeout extends Error {}

/** One session with one server, over any transport. */
export class Connection {
  tools: ListedTool[] = [];
  /** The server asked for roots, so it may be holding on to a folder. */
  usesRoots = false;
  private readonly client = new Client(
    { name: 'wrenchy', version: VERSION },
    { capabilities: { roots: { listChanged: true }, elicitation: { form: { applyDefaults: true } } } },
  );
  private openQuestions = 0;
  private readonly timers = new Set<NodeJS.Timeout>();
  private listing: Promise<void> = Promise.resolve();

  constructor(
    readonly transport: Transport,
    private readonly host: ConnectionHost,
  ) {
    const { client } = this;
    client.setRequestHandler(ListRootsRequestSchema, () => {
      this.usesRoots = true;
      return { roots: host.roots().map((path) => ({ uri: pathToFileURL(path).href, name: baseName(path) })) };
    });
    client.setRequestHandler(ElicitRequestSchema, async ({ params }, { signal }) => {
      if (!('requestedSchema' in params)) return { action: 'decline' };
      this.openQuestions++;
      return host.elicit(params.message, params.requestedSchema as JsonSchema, signal).finally(() => {
        this.openQuestions--;
        for (const timer of this.timers) timer.refresh();
      });
    });
    client.setNotificationHandler(ToolListChangedNotificationSchema, () =>
      this.refreshTools().then(host.onToolsChanged, (error) =>
        host.log('warning', `Its tools could not be listed again: ${messageOf(error)}`),
      ),
    );
    client.setNotificationHandler(LoggingMessageNotificationSchema, ({ params: { level, data } }) =>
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

  get info(): { name: string; version: string; instructions?: string } {
    const { name = '', version = '' } = this.client.getServerVersion() ?? {};
    return { name, version, instructions: this.client.getInstructions() };
  }

  async open(): Promise<void> {
    await this.client.connect(this.transport, { timeout: NEVER_MS });
    await this.refreshTools();
    this.host.log('info', `Connected to ${this.info.name} ${this.info.version}, which has ${this.tools.length} tools.`);
  }

  /** One listing at a time, so that an older one can't overwrite a newer. */
  private refreshTools(): Promise<void> {
    const list = async (): Promise<void> => void (this.tools = await listTools(this.client, this.host.log));
    return (this.listing = this.listing.then(list, list));
  }

  /** Gives up after `timeoutSeconds` without an answer or progress. Time spent waiting for the user doesn't count. */
  async call(name: string, values: JsonObject, timeoutSeconds: number, options: CallOptions): Promise<ToolResult> {
    const tool = this.tools.find((candidate) => candidate.name === name);
    // The SDK never takes its listener off a signal, and would cancel a finished call when the turn is stopped.
    const control = new AbortController();
    const stop = (): void => control.abort('The user stopped the call.');
    options.signal?.throwIfAborted();
    options.signal?.addEventListener('abort', stop);
    const timer: NodeJS.Timeout = setTimeout(() => {
      if (this.openQuestions > 0) timer.refresh();
      else
        control.abort(
          `The server gave no answer or progress for ${timeoutSeconds} s, so the call was cancelled. Restart it, or raise its time-out in the MCP Manager.`,
        );
    }, timeoutSeconds * 1000);
    this.timers.add(timer);
    const onprogress = (progress: Progress): void => {
      timer.refresh();
      options.onProgress?.(progress);
    };
    const request = { method: 'tools/call', params: { name, arguments: values } } as const;
    const settings = { signal: control.signal, timeout: NEVER_MS, onprogress };
    try {
      let raw: JsonObject = {};
      if (!tool?.needsTask) raw = await this.client.request(request, ResultSchema, settings);
      else {
        for await (const update of this.client.experimental.tasks.requestStream(request, ResultSchema, {
          ...settings,
          task: {},
        })) {
          if (update.type === 'error') throw update.error;
          if (update.type === 'result') raw = update.result;
          else onprogress({ progress: 0, message: update.task.statusMessage });
        }
      }
      const result = resultOf(raw);
      const [fault] =
        tool?.outputSchema && !result.isError ? validate(tool.outputSchema, result.structuredContent ?? null) : [];
      if (fault) this.host.log('warning', `The result of ${name} does not fit its outputSchema: ${fault}`);
      return result;
    } catch (error) {
      if (!control.signal.aborted) throw error;
      throw new (options.signal?.aborted ? Error : CallTimeout)(String(control.signal.reason));
    } finally {
      clearTimeout(timer);
      this.timers.delete(timer);
      options.signal?.removeEventListener('abort', stop);
    }
  }

  list(kind: 'resources' | 'prompts'): Promise<JsonObject[]> {
    return listAll(this.client, kind);
  }

  async readResource(uri: string): Promise<ContentBlock[]> {
    const { contents } = await this.client.readResource({ uri });
    return contents.map((resource) => ({ type: 'resource', resource }));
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
    const gone: number[] = [ErrorCode.RequestTimeout, ErrorCode.ConnectionClosed];
    return this.client.ping({ timeout: PING_TIMEOUT_MS }).then(
      () => true,
      (error) => error instanceof McpError && !gone.includes(error.code),
    );
  }

  close(): Promise<void> {
    return this.transport.close();
  }
}
