/** Chooses a transport and a protocol for an entry, and says what a failure to connect means. */
import {
  ProtocolError,
  SdkError,
  SdkErrorCode,
  SdkHttpError,
  SSEClientTransport,
  StreamableHTTPClientTransport,
  UnauthorizedError,
  UnsupportedProtocolVersionError,
  type Transport,
} from '@modelcontextprotocol/client';
import { CodedError, messageOf, msgOf } from '../../src/shared/errors';
import { msg, type Msg } from '../../src/shared/i18n';
import { isRemote, type RemoteEntry, type ServerEntry, type StdioEntry } from '../../src/shared/servers';
import { clip } from '../../src/shared/text';
import { patientFetch } from '../system/patient-fetch';
import type { Opening } from './connection';
import type { OAuthSession } from './oauth';
import { loggerFor, type Log } from './server-log';
import { StdioTransport } from './stdio-transport';

export type RemoteTransport = StreamableHTTPClientTransport | SSEClientTransport;

interface Context {
  log: Log;
  oauth?: OAuthSession;
}
type Open = (transport: Transport, opening: Opening) => Promise<void>;

const PROBE_FAULTS = [SdkErrorCode.EraNegotiationFailed, SdkErrorCode.RequestTimeout];

function remoteTransport(entry: RemoteEntry, type: 'http' | 'sse', { oauth, log }: Context): RemoteTransport {
  const options = {
    requestInit: { headers: entry.headers },
    authProvider: oauth,
    fetch: patientFetch,
    logger: loggerFor(log),
  };
  const url = new URL(entry.url);
  return type === 'sse' ? new SSEClientTransport(url, options) : new StreamableHTTPClientTransport(url, options);
}

function statusOf(error: unknown): unknown {
  return error instanceof SdkHttpError ? error.status : (error as { code?: unknown }).code;
}

/** The handshake comes first, because an older program may end or fall silent at any other first message. */
async function start(entry: StdioEntry, { log }: Context, open: Open): Promise<void> {
  await open(new StdioTransport(entry, log), 'handshake').catch(async (error: unknown) => {
    if (!(error instanceof ProtocolError)) throw error;
    log('info', `It refused the handshake (${error.message}). Trying protocol 2026-07-28.`);
    await open(new StdioTransport(entry, log), 'probe');
  });
}

/** The question comes first, because a server that speaks both protocols may have no forms in the older one. */
async function reach(entry: RemoteEntry, context: Context, open: Open): Promise<void> {
  await open(remoteTransport(entry, 'http', context), 'probe').catch(async (error: unknown) => {
    if (!(error instanceof SdkError) || !PROBE_FAULTS.includes(error.code)) throw error;
    context.log('info', 'It did not say which protocols it speaks. Trying the handshake.');
    await open(remoteTransport(entry, 'http', context), 'handshake');
  });
}

/** Calls `open` with one transport after another. A URL that refuses Streamable HTTP is tried again as legacy SSE. */
export async function dial(entry: ServerEntry, context: Context, open: Open): Promise<void> {
  if (!isRemote(entry)) return start(entry, context, open);
  context.log('info', `Connecting to ${entry.url}`);
  const overSse = (): Promise<void> => open(remoteTransport(entry, 'sse', context), 'handshake');
  if (entry.type === 'sse') return overSse();
  await reach(entry, context, open).catch(async (error: unknown) => {
    if (entry.type || !(error instanceof SdkHttpError) || ![400, 404, 405].includes(error.status)) throw error;
    context.log('info', 'Streamable HTTP was refused. Trying legacy SSE.');
    await overSse().catch((second: unknown) => {
      throw needsSignIn(second) ? second : error;
    });
  });
}

export function needsSignIn(error: unknown): boolean {
  return error instanceof UnauthorizedError;
}

/** The server has forgotten the session, and so did not run the request. Many say that with 400 in place of 404. */
export function isExpired(error: unknown, transport: Transport): boolean {
  if (!transport.sessionId || !(error instanceof SdkHttpError)) return false;
  return error.status === 404 || (error.status === 400 && /session/i.test(error.message));
}

export function unsupportedCause(error: unknown): Msg | undefined {
  return error instanceof UnsupportedProtocolVersionError
    ? msg('servers.protocolTooNew', { supported: error.supported.join(', ') })
    : undefined;
}

export function causeOf(error: unknown, entry: ServerEntry | undefined): Msg {
  if (error instanceof CodedError || !entry || !isRemote(entry)) return msgOf(error);
  const status = statusOf(error);
  if (status === 401 || status === 403) return msg('servers.refusedCredentialsHttp', { url: entry.url, status });
  if (status === 404) return msg('servers.noMcpServer', { url: entry.url });
  const cause = (error as { cause?: { code?: string; message?: string } }).cause;
  if (cause) return msg('servers.cannotBeReached', { url: entry.url, code: cause.code ?? cause.message });
  return clip(messageOf(error), 400);
}
