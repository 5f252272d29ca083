import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { RateLimit } from '../../electron/cli/gateway/guard';
import { gatewayWith } from '../support/gateway';
import { call, scriptedOllama } from '../support/scripted-ollama';
import { BUILD, homeWith, tempFolder, testServer } from '../support/world';

const rpcOf = (id, method, params) => ({ jsonrpc: '2.0', id, method, params });

function statusOf(url, options, chunks = []) {
  return new Promise((resolve, reject) => {
    const sent = request(url, options, (response) => resolve(response.resume().statusCode)).on('error', reject);
    for (const chunk of chunks) sent.write(chunk);
    sent.end();
  });
}

test('only /health is open, and only to this machine by its own name', async () => {
  const { send, url } = await gatewayWith();
  const status = async (...given) => (await send(...given)).status;
  for (const authorization of ['', 'Bearer wrong', 'sesame']) {
    const paths = [['/'], ['/tools'], ['/nope'], ['/rpc', {}], ['/api/mcp/chat', {}], ['/health']];
    expect(await Promise.all(paths.map(([path, body]) => status(path, body, { authorization })))).toEqual([
      401, 401, 401, 401, 401, 200,
    ]);
  }
  for (const origin of ['https://site.example', 'null', 'http://localhost:1'])
    expect(await status('/health', undefined, { origin })).toBe(403);
  expect(await status('/', undefined, { origin: url })).toBe(200);
  expect(await statusOf(`${url}/health`, { headers: { host: 'localhost.site.example' } })).toBe(403);
  expect([await status('/rpc'), await status('/nope')]).toEqual([405, 404]);
  expect((await send('/')).body).toMatchObject({ name: 'wrenchy', version: expect.stringMatching(/^\d/) });
});

test('a large body gets 413, whether or not it says its length', async () => {
  const { send, url } = await gatewayWith();
  expect((await send('/rpc', 'x'.repeat(5_000_000))).status).toBe(413);
  expect(
    await statusOf(
      `${url}/rpc`,
      { method: 'POST', headers: { authorization: 'Bearer sesame' } },
      Array(20).fill('x'.repeat(100_000)),
    ),
  ).toBe(413);
  expect((await send('/health')).status).toBe(200);
});

test('too many requests get 429, and those without the token use up nothing', async () => {
  const { send } = await gatewayWith({ rateLimit: 1 });
  const strangers = await Promise.all(Array.from({ length: 40 }, () => send('/', undefined, { authorization: '' })));
  expect(strangers.find(({ status }) => status === 429).headers.get('retry-after')).toBe('1');
  expect((await send('/rpc', Array(50).fill(rpcOf(1, 'health')))).body).toHaveLength(50);
  expect((await send('/')).status).toBe(429);
});

test('the allowance comes back with time, up to one burst', () => {
  let now = 0;
  const limit = new RateLimit(2, () => now);
  const allowed = () => {
    for (let taken = 0; ; taken++) {
      try {
        limit.take();
      } catch {
        return taken;
      }
    }
  };
  expect([allowed(), ((now += 1500), allowed()), ((now += 1e6), allowed())]).toEqual([20, 3, 20]);
});

test('JSON-RPC: methods, errors, batches and notifications', async () => {
  const { send, rpc, services } = await gatewayWith({
    examples: ['shop'],
    servers: { broken: { command: 'no-such-command' } },
  });
  expect(await rpc('tools.list')).toEqual([
    'get_customers',
    'get_orders',
    'get_products',
    'search_customers',
    'search_products',
  ]);
  const described = await rpc('tools.describe', { name: 'search_products' });
  expect(described).toMatchObject({
    server: 'shop',
    inputSchema: { required: ['q'] },
    outputSchema: { type: 'object' },
  });
  expect((await send('/tools')).body).toContainEqual(described);
  expect(await rpc('health')).toMatchObject({
    status: 'degraded',
    servers: [
      { id: 'broken', state: 'failed' },
      { id: 'shop', state: 'ready', name: 'wrenchy-shop' },
    ],
  });
  expect(await rpc('tools.call', { name: 'search_products', params: { q: 'flan' } })).toEqual({
    success: true,
    data: expect.objectContaining({ total: 1 }),
    timestamp: expect.stringMatching(/^\d{4}-.*Z$/),
  });
  for (const [body, code, id = null] of [
    ['{"jsonrpc":', -32700],
    ['', -32700],
    ['null', -32600],
    [[], -32600],
    [Array(101).fill(1), -32600],
    [{ id: 3, method: 'health' }, -32600, 3],
    [rpcOf({}, 'health'), -32600],
    [rpcOf(0, 'health', 'x'), -32600, 0],
    [rpcOf('a', 'constructor'), -32601, 'a'],
    [rpcOf(1, 'tools.call', { name: 'nope' }), -32601, 1],
    [rpcOf(1, 'warehouse.get_products'), -32601, 1],
    [rpcOf(1, 'tools.call', {}), -32602, 1],
    [rpcOf(1, 'search_products', ['x']), -32602, 1],
  ])
    expect((await send('/rpc', body)).body).toEqual({
      jsonrpc: '2.0',
      id,
      error: { code, message: expect.any(String) },
    });

  const notification = rpcOf(undefined, 'search_products', { q: 'unanswered' });
  expect((await send('/rpc', [rpcOf(1, 'health'), notification, 7, rpcOf(null, 'nope')])).body).toMatchObject([
    { id: 1, result: {} },
    { id: null, error: { code: -32600 } },
    { id: null, error: { code: -32601 } },
  ]);
  for (const body of [notification, [rpcOf(undefined, 'nope')]])
    expect(await send('/rpc', body)).toMatchObject({ status: 204, body: '' });
  expect(await services.calls.search('unanswered')).toHaveLength(2);
  vi.spyOn(services.calls, 'start').mockRejectedValueOnce(new Error('The disk is full.'));
  expect(await rpc('get_products')).toEqual({ code: -32603, message: 'The disk is full.' });
});

test.each([false, true])('with yes %s, a call that would ask runs only then, by either route', async (yes) => {
  const { host } = await scriptedOllama({ replies: [call('write_file', { path: 'b.txt', content: 'x' }), 'Done.'] });
  const folder = tempFolder();
  const { rpc, chat, services } = await gatewayWith({ yes, host, model: 'native:8b', folders: [folder] });
  const outcome = yes ? { success: true } : { success: false, error: expect.stringContaining('--yes') };
  expect(await rpc('write_file', { path: 'a.txt', content: 'x' })).toMatchObject(outcome);
  expect(await chat('Write b.txt')).toMatchObject({
    ...outcome,
    tool_used: 'write_file',
    tool_params: { path: 'b.txt' },
    shortcut: null,
  });
  expect(['a.txt', 'b.txt'].map((name) => existsSync(join(folder, name)))).toEqual([yes, yes]);

  services.catalog.setToolPolicy('files', 'write_file', 'off');
  expect(await rpc('tools.list')).not.toContain('write_file');
  expect(await rpc('write_file', { path: 'c.txt', content: 'x' })).toMatchObject({
    success: false,
    error: expect.stringContaining('switched off'),
  });
});

test('a client that goes away cancels its call', async () => {
  const server = testServer();
  const { url, services } = await gatewayWith({ servers: { test: server.entry } });
  const control = new AbortController();
  const sent = fetch(`${url}/rpc`, {
    method: 'POST',
    headers: { authorization: 'Bearer sesame' },
    body: JSON.stringify(rpcOf(1, 'wait', { ms: 60_000 })),
    signal: control.signal,
  });
  await expect.poll(() => server.journal('call')).toHaveLength(1);
  control.abort();
  await expect(sent).rejects.toThrow();
  await expect.poll(() => services.calls.search('')).toMatchObject([{ state: 'stopped' }]);
});

test('chat names what is wrong with a request, or that there is no model', async () => {
  const { send } = await gatewayWith();
  for (const body of ['{', {}, { message: ' ' }, { message: 7 }])
    expect(await send('/api/mcp/chat', body)).toMatchObject({ status: 400, body: { success: false } });
  expect(await send('/api/mcp/chat', { message: 'Hello' })).toMatchObject({
    status: 503,
    body: { success: false, message: expect.stringContaining('Ollama'), tool_used: null },
  });
});

test('the command prints where it listens and its token, refuses a taken port, and stops on Ctrl+C', async () => {
  const serve = (...args) => {
    const child = spawn(process.execPath, [join(BUILD, 'cli.js'), 'serve', ...args], {
      env: { ...process.env, WRENCHY_HOME: homeWith() },
    });
    onTestFinished(() => void child.kill());
    return child;
  };
  const first = serve('--port', '0', '--example', 'shop');
  const [, url, port, token] = /(http:\/\/127\.0\.0\.1:(\d+))\nToken: (\w{48})\n/.exec(
    String(await once(first.stdout, 'data')),
  );
  expect(await (await fetch(`${url}/tools`, { headers: { authorization: `Bearer ${token}` } })).json()).toHaveLength(5);
  const second = serve('--port', port);
  expect(await Promise.all([once(second, 'exit'), second.stderr.toArray().then(String)])).toEqual([
    [1, null],
    expect.stringContaining('already in use'),
  ]);
  first.kill('SIGINT');
  expect((await once(first, 'exit'))[0]).toBe(130);
});
