/** Chooses a transport for an entry, and says what a failure to connect means. */
import { UnauthorizedError } from '@modelcontextprotocol/sdk/client/auth.js';
import { SSEClientTransport } from '@modelcontextprotocol/sdk/client/sse.js';
import { StreamableHTTPClientTransport, StreamableHTTPError } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import { McpError } from '@modelcontextprotocol/sdk/types.js';
import { messageOf } from '../../src/shared/errors';
import { isRemote, type RemoteEntry, type ServerEntry } from '../../src/shared/servers';
import { clip } from '../../src/shared/text';
import { patientFetch } from '../system/patient-fetch';
import type { OAuthSession } from './oauth';
import type { Log } from './server-log';
import { StdioTransport } from './stdio-transport';

export type RemoteTransport = StreamableHTTPClientTransport | SSEClientTransport;

function remoteTransport(entry: RemoteEntry, type: 'http' | 'sse', oauth: OAuthSession | undefined): RemoteTransport {
  const options = { requestInit: { headers: entry.headers }, authProvider: oauth, fetch: patientFetch };
  const url = new URL(entry.url);
  return type === 'sse' ? new SSEClientTransport(url, options) : new StreamableHTTPClientTransport(url, options);
}

/** Calls `open` with a transport. A URL that refuses Streamable HTTP is tried again as legacy SSE. */
export async function dial(
  entry: ServerEntry,
  context: { log: Log; oauth?: OAuthSession },
  open: (transport: Transport) => Promise<void>,
): Promise<void> {
  if (!isRemote(entry)) return open(new StdioTransport(entry, context.log));
  context.log('info', `Connecting to ${entry.url}`);
  try {
    await open(remoteTransport(entry, entry.type ?? 'http', context.oauth));
  } catch (error) {
    const refused = error instanceof StreamableHTTPError && [400, 404, 405].includes(error.code ?? 0);
    if (entry.type || !refused || isTooNew(error)) throw error;
    context.log('info', 'Streamable HTTP was refused. Trying legacy SSE.');
    await open(remoteTransport(entry, 'sse', context.oauth)).catch((second: unknown) => {
      throw needsSignIn(second) ? second : error;
    });
  }
}

export function needsSignIn(error: unknown): boolean {
  return error instanceof UnauthorizedError;
}

/** Protocol 2026-07-28 has no handshake: such a server refuses ours, by its version or as an unknown method. */
export function isTooNew(error: unknown): boolean {
  const said = `${messageOf(error)} ${error instanceof McpError ? JSON.stringify(error.data) : ''}`;
  return /2026-07-28|-32601\b|-32022\b/.test(said);
}

export const TOO_NEW =
  'This server speaks only MCP protocol 2026-07-28, and Wrenchy speaks up to 2025-11-25. Use a release of it that also accepts the earlier protocol.';

export function causeOf(error: unknown, entry: ServerEntry | undefined): string {
  if (!entry || !isRemote(entry)) return messageOf(error);
  const status = (error as { code?: unknown }).code;
  if (status === 401 || status === 403)
    return `${entry.url} refused the credentials (HTTP ${status}). Check the server's headers, or sign in again.`;
  if (status === 404)
    return `There is no MCP server at ${entry.url} (HTTP 404). Check the address; it often ends in /mcp.`;
  const cause = (error as { cause?: { code?: string; message?: string } }).cause;
  if (cause)
    return `${entry.url} can't be reached (${cause.code ?? cause.message}). Check the address and that the server is running.`;
  return clip(messageOf(error), 400);
}
