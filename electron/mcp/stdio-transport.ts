import { resolve } from 'node:path';
import { INTERNAL_ERROR, parseJSONRPCMessage, type JSONRPCMessage, type Transport } from '@modelcontextprotocol/client';
import { getDefaultEnvironment } from '@modelcontextprotocol/client/stdio';
import { CodedError } from '../../src/shared/errors';
import { english, msg, type Msg } from '../../src/shared/i18n';
import { launchLine, type StdioEntry } from '../../src/shared/servers';
import { startGroup, type ProcessGroup } from '../system/process-group';
import { findCommand, howToGet } from '../system/search-path';
import { LineSplitter } from './line-splitter';
import type { Log } from './server-log';

const MAX_MESSAGE_BYTES = 64 * 1024 * 1024;
const MAX_STDERR_LINE = 64 * 1024;
/** How long the last output may take to arrive when a descendant keeps the pipes open. */
const DRAIN_MS = 200;

/** Besides the SDK's few variables: what downloads need behind a proxy, and what Windows needs to run anything. */
const INHERITED =
  /^(LANG|LC_\w+|TZ|TMPDIR|XDG_\w+|(HTTPS?|NO|ALL)_PROXY|NODE_EXTRA_CA_CERTS|SSL_CERT_\w+|DOCKER_HOST|PATHEXT|COMSPEC)$/i;

export const TOO_LARGE = msg('servers.answerTooLarge');

export class CommandMissing extends CodedError {}

function parseMessage(line: string): JSONRPCMessage | undefined {
  try {
    return parseJSONRPCMessage(JSON.parse(line));
  } catch {
    return undefined;
  }
}

/** The SDK's own transport leaves grandchildren running, and closes the connection on a message over 10 MiB. */
export class StdioTransport implements Transport {
  onclose?: () => void;
  onmessage?: (message: JSONRPCMessage) => void;
  /** How the process ended, once it has. */
  exit?: Msg;
  private group?: Promise<ProcessGroup>;

  constructor(
    private readonly entry: StdioEntry,
    private readonly log: Log,
  ) {}

  async start(): Promise<void> {
    this.group = this.spawn();
    await this.group;
  }

  private async spawn(): Promise<ProcessGroup> {
    const { command, args, cwd, env } = this.entry;
    const found = await findCommand(/[\\/]/.test(command) ? resolve(cwd ?? '', command) : command, env.PATH);
    if (!found) throw new CommandMissing(msg('servers.commandNotFound', { command, advice: howToGet(command) }));
    this.log('info', `Starting ${launchLine({ ...this.entry, command: found.file })} in ${cwd ?? process.cwd()}`);
    const inherited = Object.fromEntries(Object.entries(process.env).filter(([name]) => INHERITED.test(name)));
    const group = await startGroup(found.file, args, {
      cwd,
      env: { ...inherited, ...getDefaultEnvironment(), PATH: found.path, ...env },
    });

    const stdout = new LineSplitter(MAX_MESSAGE_BYTES, (line, tooLong) =>
      tooLong ? this.refuse(line) : this.receive(line),
    );
    const stderr = new LineSplitter(MAX_STDERR_LINE, (line) => this.log('stderr', line));
    const { child } = group;
    child.stdout.on('data', (chunk: Buffer) => stdout.push(chunk));
    child.stderr.on('data', (chunk: Buffer) => stderr.push(chunk));
    const closed = (code: number | null, signal: string | null): void => {
      if (this.exit) return;
      stdout.flush();
      stderr.flush();
      this.exit = signal ? msg('servers.serverEnded', { signal }) : msg('servers.serverExitedCode', { code });
      this.log('info', english(this.exit));
      this.onclose?.();
    };
    child.on('close', closed).on('exit', (code, signal) => setTimeout(closed, DRAIN_MS, code, signal).unref());
    return group;
  }

  private receive(line: string): void {
    let message = parseMessage(line);
    // A print without a line break runs into the message that follows it.
    const start = message ? 0 : line.search(/\{\s*"(jsonrpc|result|id|method|error)"/);
    if (start > 0) message = parseMessage(line.slice(start));
    if (!message || start > 0) this.log('stdout', message ? line.slice(0, start) : line);
    if (message) this.onmessage?.(message);
  }

  /** Fails the one request whose answer is too large, going by the id at either end of it. */
  private refuse(ends: string): void {
    const id = /"id"\s*:\s*(\d+)\s*(?:,\s*"jsonrpc"\s*:\s*"2.0"\s*)?\}$/.exec(ends) ?? /"id"\s*:\s*(\d+)/.exec(ends);
    const message = english(TOO_LARGE);
    this.log('warning', message);
    if (id) this.onmessage?.({ jsonrpc: '2.0', id: Number(id[1]), error: { code: INTERNAL_ERROR, message } });
  }

  async send(message: JSONRPCMessage): Promise<void> {
    (await this.group)?.child.stdin.write(`${JSON.stringify(message)}\n`);
  }

  async close(): Promise<void> {
    await (await this.group?.catch(() => undefined))?.stop();
  }
}
