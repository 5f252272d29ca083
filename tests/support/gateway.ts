import { createServer } from 'node:http';
import { once } from 'node:events';
import { onTestFinished } from 'vitest';
import { startGateway } from '../../electron/cli/gateway/server';
import { startServices } from './services';
import { freePort } from './world';

/** The real gateway on the real services. Unless a `host` is given, no model answers. */
export async function gatewayWith({ yes, model, rateLimit = 120, ...options } = {}) {
  const services = await startServices({ host: `127.0.0.1:${await freePort()}`, ...options });
  const { url, close } = await startGateway(services, { port: 0, token: 'sesame', rateLimit, yes, model });
  onTestFinished(close);
  async function send(path, body, headers = {}) {
    const response = await fetch(url + path, {
      method: body === undefined ? 'GET' : 'POST',
      body: typeof body === 'object' ? JSON.stringify(body) : body,
      headers: { authorization: 'Bearer sesame', ...headers },
    });
    const text = await response.text();
    return { status: response.status, headers: response.headers, body: text && JSON.parse(text) };
  }
  return {
    services,
    url,
    send,
    chat: async (message) => (await send('/api/mcp/chat', { message })).body,
    /** The result, or the error. */
    async rpc(method, params) {
      const { body } = await send('/rpc', { jsonrpc: '2.0', id: 1, method, params });
      return body.result ?? body.error;
    },
  };
}

export async function listening(handler) {
  const server = createServer(handler);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}
