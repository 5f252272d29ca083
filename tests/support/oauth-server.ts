import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { onTestFinished } from 'vitest';

/** An MCP server on loopback that is its own authorization server, and checks PKCE. */
export async function oauthServer() {
  const grants = [];
  let generation = 0;
  let challenge;
  const server = createServer(async (request, response) => {
    const { pathname, searchParams: query } = new URL(request.url, origin);
    const body = Buffer.concat(await request.toArray()).toString();
    const json = (value, status = 200) =>
      response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(value));
    if (pathname.startsWith('/.well-known')) return json({}, 404);
    if (pathname === '/register') return json({ ...JSON.parse(body), client_id: 'client' }, 201);
    if (pathname === '/authorize') {
      challenge = query.get('code_challenge');
      return response
        .writeHead(302, { location: `${query.get('redirect_uri')}?code=granted&state=${query.get('state')}` })
        .end();
    }
    if (pathname === '/token') {
      const form = new URLSearchParams(body);
      const proven =
        form.get('code') === 'granted' &&
        createHash('sha256').update(form.get('code_verifier')).digest('base64url') === challenge;
      if (!proven && form.get('refresh_token') !== 'refresh-token') return json({ error: 'invalid_grant' }, 400);
      grants.push(form.get('grant_type'));
      return json({ token_type: 'Bearer', access_token: `access-token-${generation}`, refresh_token: 'refresh-token' });
    }
    if (request.headers.authorization !== `Bearer access-token-${generation}`) return json({}, 401);
    if (request.method !== 'POST') return json({}, 405);
    const { id, method, params } = JSON.parse(body);
    const results = {
      initialize: {
        protocolVersion: params?.protocolVersion,
        capabilities: { tools: {} },
        serverInfo: { name: 'guarded', version: '1' },
      },
      'tools/list': { tools: [{ name: 'whoami', inputSchema: { type: 'object' } }] },
      'tools/call': { content: [{ type: 'text', text: request.headers.authorization }] },
    };
    return id === undefined
      ? response.writeHead(202).end()
      : json({ jsonrpc: '2.0', id, result: results[method] ?? {} });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${server.address().port}`;
  onTestFinished(() => (server.closeAllConnections(), server.close()));
  return { url: `${origin}/mcp`, grants, expire: () => generation++ };
}
