import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { describe, expect, onTestFinished, test } from 'vitest';
import { AppPages, policyFor } from '../../electron/mcp/app-pages';
import { gatewayWith, listening } from '../support/gateway';
import { call } from '../support/scripted-ollama';
import { startChat, startServices } from '../support/services';
import { freePort, modernServer, testServer } from '../support/world';

async function overHttp() {
  const PORT = await freePort();
  const child = spawn(process.execPath, modernServer().args, { env: { PORT } });
  onTestFinished(() => void child.kill('SIGKILL'));
  await once(child.stderr, 'data');
  return { url: `http://127.0.0.1:${PORT}/mcp` };
}

describe.each([
  ['stdio', modernServer],
  ['HTTP', overHttp],
])('a server of 2026-07-28 alone, over %s', (_, entry) => {
  test('is called, asks its question, reports new tools and is known to be alive', async () => {
    const services = await startServices({ servers: { modern: await entry() } });
    const { hub, catalog } = services;
    const run = async (...args) => (await services.run('modern', ...args)).text;
    expect(services.log('modern')).toContain('It speaks protocol 2026-07-28.');
    expect([await run('add', { a: 2, b: 3 }), await run('where', { region: 'Zürich' })]).toEqual(['5', 'Zürich']);
    hub.questions.changed.on(
      ([asked]) => asked && hub.questions.answer(asked.id, { action: 'accept', content: { name: 'Oslo' } }),
    );
    expect(await run('greet')).toBe('Hello Oslo');
    await run('grow');
    await expect.poll(() => catalog.tools().map(({ name }) => name)).toContain('grown');
    expect(await hub.get('modern').ready().isAlive()).toBe(true);
  });
});

test('servers of both protocols work in one chat, and a tool for an interface is not offered or run', async () => {
  const chat = await startChat({
    servers: { modern: modernServer(), old: testServer().entry },
    replies: [call('add', { a: 20, b: 22 }), call('echo', { text: 'hi' }), call('press'), call('show'), 'Done.'],
  });
  const { calls } = await chat.ask('Add, then echo');
  expect(calls.map(({ status }) => status.result ?? status.state)).toEqual([
    '42',
    'test-server echo: hi',
    'invalid',
    'shown',
  ]);
  expect(calls[3].app).toBe('ui://modern/page');
  expect(JSON.stringify(chat.ollama.requests[0])).not.toContain('press');
  expect(JSON.stringify(chat.ollama.requests)).not.toContain('teal');
});

test("an interface gets the policy that its server declared, and not the model's own tools", async () => {
  const CSP = JSON.stringify({ connectDomains: ['https://api.example', '*', 'https://a; script-src *', 'https:'] });
  const { hub, runner } = await startServices({ servers: { one: modernServer({ CSP }), two: modernServer() } });
  const pages = new AppPages(hub);
  const [one, two] = [await pages.open('one', 'ui://modern/page'), await pages.open('two', 'ui://modern/page')];
  expect(pages.respond(one.url).headers.get('content-security-policy')).toContain(
    '; connect-src https://api.example; ',
  );
  expect(policyFor({})).toContain("connect-src 'none'");
  expect(new URL(one.url).host).not.toBe(new URL(two.url).host);
  const byApp = async (tool) => (await runner.call({ server: 'one', tool, arguments: {}, byApp: true })).status;
  expect([await byApp('private'), await byApp('press')]).toEqual(['refused', 'needs-approval']);
});

/** A server over HTTP that answers each method from `results`. One of 2025 keeps a session. */
async function scripted(results, { isModern = false, probeStatus = 400 } = {}) {
  const state = { session: 0, seen: [] };
  const url = await listening(async (request, response) => {
    const {
      id,
      method = request.method,
      params,
    } = JSON.parse(Buffer.concat(await request.toArray()).toString() || '{}');
    if (method === 'GET') return response.writeHead(405).end();
    if (method === 'server/discover' && !isModern) return response.writeHead(probeStatus).end();
    if (!isModern && method !== 'initialize' && request.headers['mcp-session-id'] !== String(state.session))
      return response.writeHead(404).end();
    state.seen.push(method);
    if (id === undefined) return response.writeHead(202).end();
    const capabilities = { tools: {}, ...(isModern && { extensions: { 'io.modelcontextprotocol/tasks': {} } }) };
    const usual = {
      initialize: () => ({ protocolVersion: '2025-11-25', capabilities, serverInfo: { name: 's', version: '1' } }),
      'server/discover': () => ({ supportedVersions: ['2026-07-28'], capabilities }),
      'tools/list': () => ({ tools: [{ name: 'job', inputSchema: { type: 'object' } }] }),
    };
    const result = {
      ...(isModern && { resultType: 'complete', ttlMs: 0, cacheScope: 'private' }),
      ...{ ...usual, ...results }[method]?.(params),
    };
    response.writeHead(200, {
      'content-type': 'application/json',
      ...(!isModern && { 'mcp-session-id': state.session }),
    });
    response.end(JSON.stringify({ jsonrpc: '2.0', id, result }));
  });
  return Object.assign(state, await startServices({ servers: { s: { url } } }));
}
const DONE = { content: [{ type: 'text', text: 'done' }] };

test('calls that an expired session refused run once in a new one, which is ended on closing', async () => {
  const server = await scripted({ 'tools/call': () => DONE });
  server.session++;
  const results = await Promise.all([server.run('s', 'job'), server.run('s', 'job', { other: 1 })]);
  expect(results.map(({ text }) => text)).toEqual(['done', 'done']);
  await server.hub.get('s').stop();
  expect(server.seen.filter((method) => /initialize$|call|DELETE/.test(method))).toEqual([
    'initialize',
    'initialize',
    'tools/call',
    'tools/call',
    'DELETE',
  ]);
});

test('an older server that fails at the question for its versions gets the handshake', async () => {
  expect((await scripted({}, { probeStatus: 500 })).state('s').status).toBe('ready');
});

test.each([
  ['leads to the next page', ({ cursor }) => (cursor === '' ? ['b'] : ['a', '']), ['a', 'b']],
  ['starts over', () => ['a', ''], ['a']],
])('an empty cursor that %s', async (_, page, names) => {
  const list = (params = {}) => {
    const [name, nextCursor] = page(params);
    return { tools: [{ name, inputSchema: { type: 'object' } }], nextCursor };
  };
  const server = await scripted({ 'tools/list': list });
  expect([server.catalog.tools().map(({ name }) => name), server.log('s').includes('rejected')]).toEqual([
    names,
    false,
  ]);
});

describe('a task', () => {
  const TASK = { taskId: 't', status: 'working', createdAt: '', lastUpdatedAt: '', ttlMs: null, pollIntervalMs: 1 };

  test.each([false, true])('is cancelled by Stop (2026: %s)', async (isModern) => {
    const control = new AbortController();
    const tool = { name: 'job', inputSchema: { type: 'object' }, execution: { taskSupport: 'required' } };
    const server = await scripted(
      {
        'tools/list': () => ({ tools: [tool] }),
        'tools/call': () => (isModern ? { ...TASK, resultType: 'task' } : { task: TASK }),
        'tasks/get': () => (control.abort(), TASK),
      },
      { isModern },
    );
    expect((await server.run('s', 'job', {}, { signal: control.signal })).isError).toBe(true);
    await expect.poll(() => server.seen).toContain('tasks/cancel');
  });

  test('of 2026 gets its answers and gives its result', async () => {
    let answers;
    const inputRequests = { where: { method: 'roots/list' } };
    const server = await scripted(
      {
        'tools/call': () => ({ ...TASK, resultType: 'task' }),
        'tasks/update': ({ inputResponses }) => void (answers = inputResponses),
        'tasks/get': () => ({
          ...TASK,
          ...(answers ? { status: 'completed', result: DONE } : { status: 'input_required', inputRequests }),
        }),
      },
      { isModern: true },
    );
    expect([(await server.run('s', 'job')).text, answers]).toEqual(['done', { where: { roots: [] } }]);
  });
});

test.each([
  ['legacy', '2025-11-25'],
  [{ pin: '2026-07-28' }, '2026-07-28'],
])('serve speaks MCP at /mcp, under its policy: %j', async (mode, version) => {
  const { url, send } = await gatewayWith({ servers: { test: testServer().entry, modern: modernServer() } });
  const client = new Client({ name: 'test', version: '1' }, { versionNegotiation: { mode } });
  const requestInit = { headers: { authorization: 'Bearer sesame' } };
  await client.connect(new StreamableHTTPClientTransport(new URL(`${url}/mcp`), { requestInit }));
  onTestFinished(() => client.close());
  const names = (await client.listTools()).tools.map(({ name }) => name);
  expect([client.getNegotiatedProtocolVersion(), names.includes('add'), names.includes('press')]).toEqual([
    version,
    true,
    false,
  ]);
  const steps = [];
  const worked = await client.callTool(
    { name: 'work', arguments: { ms: 350 } },
    { onprogress: (step) => steps.push(step) },
  );
  expect([worked.content[0].text, steps[0].message]).toEqual([expect.stringContaining('test-server work'), 'working']);
  expect(await client.callTool({ name: 'note', arguments: { text: 'x' } })).toMatchObject({
    isError: true,
    content: [{ text: expect.stringContaining('needs approval') }],
  });
  expect([
    (await send('/mcp', {}, { authorization: '' })).status,
    (await send('/mcp', '{', { 'content-type': 'application/json' })).status,
  ]).toEqual([401, 400]);
});
