/** The connected tools over HTTP, on loopback. */
import { once, setMaxListeners } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { AIService } from '../../../src/ai/AIService';
import { badInput, messageOf } from '../../../src/shared/errors';
import { msg } from '../../../src/shared/i18n';
import { parseJson } from '../../../src/shared/json';
import { clip } from '../../../src/shared/text';
import { mcpEndpoint } from '../../mcp/endpoint';
import type { Services } from '../../services';
import { HttpError, readBody, sendJson } from '../../system/http';
import { answerChat, engineFor } from './chat';
import { checkSource, hasToken, RateLimit } from './guard';
import { offeredTools } from './mcp';
import { answerRpc } from './rpc';
import { ABOUT, describeTool, health, toolsOf } from './views';

export interface GatewayOptions {
  /** 0 takes a free one. */
  port: number;
  token: string;
  /** Requests a second. */
  rateLimit: number;
  model?: string;
  yes?: boolean;
}

export interface Gateway {
  url: string;
  /** Cancels the requests that are under way, and waits until their calls are recorded. */
  close(): Promise<void>;
}

/** What a route has to answer one request with. */
export interface Exchange {
  services: Services;
  engine: AIService;
  options: GatewayOptions;
  limit: RateLimit;
  mcp: ReturnType<typeof mcpEndpoint>;
  request: IncomingMessage;
  response: ServerResponse;
  /** Aborted when the client goes away. */
  signal: AbortSignal;
}

export interface Reply {
  status: number;
  body: unknown;
}

const MAX_BODY_BYTES = 1024 * 1024;
/** How long a client may take to send its request. The answer may take any time. */
const REQUEST_MS = 30_000;

const ok = (body: unknown): Reply => ({ status: 200, body });

/** A route that gives no reply has written its own. */
const ROUTES: Record<string, (exchange: Exchange, body: string) => Reply | Promise<Reply | void>> = {
  'GET /': () => ok({ ...ABOUT, routes: Object.keys(ROUTES) }),
  'GET /health': ({ services }) => ok(health(services)),
  'GET /tools': ({ services }) => {
    const { usable, names } = toolsOf(services);
    return ok(usable.map((tool) => describeTool(services, tool, names)));
  },
  'POST /rpc': async (exchange, body) => ok(await answerRpc(exchange, body)),
  'POST /api/mcp/chat': answerChat,
  'POST /mcp': ({ mcp, request, response }, body) => mcp(request, response, parseJson(body) ?? null),
};

async function answer(exchange: Exchange, strangers: RateLimit): Promise<Reply | void> {
  const { request } = exchange;
  checkSource(request);
  const path = (request.url ?? '').split('?')[0]?.replace(/(?<=.)\/$/, '') ?? '';
  const isKnown = hasToken(request, exchange.options.token);
  // Requests without the token are counted apart, so that they can't use up the allowance of those with it.
  (isKnown ? exchange.limit : strangers).take();
  if (!isKnown && path !== '/health')
    throw new HttpError(401, 'Send the token that wrenchy serve printed, as "Authorization: Bearer TOKEN".', {
      'WWW-Authenticate': 'Bearer',
    });
  const route = ROUTES[`${request.method === 'HEAD' ? 'GET' : request.method} ${path}`];
  if (route) return route(exchange, request.method === 'POST' ? await readBody(request, MAX_BODY_BYTES) : '');
  const allowed = ['GET', 'POST'].find((method) => `${method} ${path}` in ROUTES);
  if (allowed) throw new HttpError(405, `Use ${allowed} for ${path}.`, { Allow: allowed });
  throw new HttpError(404, `There is no ${clip(path, 80)}. The routes are: ${Object.keys(ROUTES).join(', ')}.`);
}

export async function startGateway(services: Services, options: GatewayOptions): Promise<Gateway> {
  const shared = {
    services,
    options,
    engine: engineFor(services, options.yes),
    limit: new RateLimit(options.rateLimit),
    mcp: mcpEndpoint(() => offeredTools(services, options.yes)),
  };
  const strangers = new RateLimit(options.rateLimit);
  const underWay = new Set<Promise<void>>();
  const server = createServer({ requestTimeout: REQUEST_MS, headersTimeout: REQUEST_MS }, (request, response) => {
    const control = new AbortController();
    setMaxListeners(0, control.signal);
    response.on('close', () => response.writableEnded || control.abort());
    const work = answer({ ...shared, request, response, signal: control.signal }, strangers)
      .then((reply) => reply && sendJson(response, reply.status, reply.body))
      .catch((thrown: unknown) => {
        const { status, message, headers } =
          thrown instanceof HttpError ? thrown : new HttpError(500, messageOf(thrown));
        sendJson(response, status, { success: false, message, error: message }, headers);
      })
      .finally(() => underWay.delete(work));
    underWay.add(work);
  });
  await once(server.listen(options.port, '127.0.0.1'), 'listening').catch((error: NodeJS.ErrnoException) => {
    const cause = error.code === 'EADDRINUSE' ? 'is already in use' : `can't be used (${error.code})`;
    throw badInput(msg('cli.portChooseAnotherPort', { port: options.port, cause }));
  });
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    async close() {
      server.close();
      server.closeAllConnections();
      await Promise.all(underWay);
    },
  };
}
