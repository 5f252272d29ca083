import { chmodSync, cpSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { startServices } from '../support/services';
import { isRunning, tempFolder, testServer } from '../support/world';

async function start(env, options, serviceOptions) {
  const server = testServer(env, options);
  return { ...server, ...(await startServices({ servers: { test: server.entry }, ...serviceOptions })) };
}
const toolNames = (services) => services.catalog.tools().map(({ name }) => name);

test('all pages of tools are listed, and listed again when they change', async () => {
  const services = await start();
  expect(toolNames(services)).toHaveLength(11);
  await services.run('test', 'grow');
  await expect.poll(() => toolNames(services).at(-1)).toBe('grown');
});

test('noise on stdout and a malformed tool leave the server usable, and are logged', async () => {
  const services = await start({ MODE: 'noisy malformed' });
  expect((await services.run('test', 'echo', { text: 'hi' })).text).toBe('test-server echo: hi');
  expect(toolNames(services)).toContain('dangling');
  for (const line of [
    'info Starting',
    'stdout a banner',
    'stdout no line break',
    '"broken" was rejected',
    'dangling: Ollama drops format',
    'sent {"method":"initialize"',
  ]) {
    expect(services.log('test')).toContain(line);
  }
});

test('a result that breaks its output schema is still delivered', async () => {
  const services = await start();
  expect(await services.run('test', 'shaped')).toMatchObject({ isError: false });
  expect(services.log('test')).toContain('does not fit its outputSchema');
});

test('a result over the limit fails its call alone', async () => {
  const services = await start();
  expect((await services.run('test', 'big', { bytes: 70e6 })).text).toContain('larger than 64 MB');
  expect((await services.run('test', 'echo', { text: 'hi' })).isError).toBe(false);
  expect(services.pids()).toHaveLength(1);
});

test('a crash fails the call at once, never repeats it, and restarts the server', async () => {
  const services = await start();
  expect(await services.run('test', 'crash')).toMatchObject({
    isError: true,
    text: expect.stringMatching(/exited with code 9[^]*out of cheese/),
  });
  await expect.poll(() => services.state('test').status).toBe('ready');
  expect(services.journal('call')).toHaveLength(1);
});

test('a server that keeps crashing is given up, with its last words', async () => {
  const services = await start();
  services.breakForGood();
  await services.run('test', 'crash');
  await expect
    .poll(() => services.state('test'))
    .toMatchObject({
      status: 'failed',
      cause: expect.stringContaining('restarted 2 times'),
      stderr: ['cannot open the database'],
    });
});

test.each([
  [
    'exits',
    { MODE: 'fails' },
    {},
    { status: 'failed', cause: 'The server exited with code 3.', stderr: ['cannot open the database'] },
  ],
  [
    'is missing',
    {},
    { command: 'uvx', env: { PATH: '/nowhere' } },
    { status: 'failed', cause: expect.stringMatching(/"uvx" was not found. Install uv from/) },
  ],
  ['has no folder', {}, { cwd: '/nowhere' }, { status: 'failed', cause: expect.stringContaining('does not exist') }],
  [
    'speaks only a later protocol',
    { MODE: 'too-new' },
    {},
    { status: 'unsupported', cause: expect.stringContaining('only MCP protocol 2031-01-01') },
  ],
  [
    'needs a value',
    { KEY: '${input:key}' },
    {},
    { status: 'needs-input', inputs: [{ key: 'input:key', description: 'key' }] },
  ],
])('a server that %s says so', async (_, env, options, state) => {
  expect((await start(env, options)).state('test')).toMatchObject(state);
});

test('a server that never answers is given up and ended', async () => {
  const services = await start({ MODE: 'silent' }, {}, { timing: { startMs: 1500 } });
  expect(services.state('test').cause).toContain('did not answer within 1.5 s');
  await expect.poll(() => services.pids().filter(isRunning)).toEqual([]);
});

test.skipIf(process.platform === 'win32')('a first download is shown as one, and waited for', async () => {
  const folder = tempFolder({ npx: `#!/bin/sh\nsleep 1\nexec "${process.execPath}" "$@"\n` });
  chmodSync(join(folder, 'npx'), 0o755);
  const services = await start(
    { PATH: `${folder}:/bin:/usr/bin` },
    { command: 'npx' },
    { wait: false, timing: { startMs: 200, slowStartMs: 50 } },
  );
  await expect.poll(() => services.state('test')).toEqual({ status: 'starting', downloading: true });
  await expect.poll(() => services.state('test').status).toBe('ready');
});

test('a silent call times out and is cancelled, while progress keeps one alive', async () => {
  const services = await start({}, { timeout: 1 });
  const progress = [];
  const [silent, busy] = await Promise.all([
    services.run('test', 'wait', { ms: 20_000 }),
    services.run('test', 'work', { ms: 2000 }, { onProgress: (step) => progress.push(step) }),
  ]);
  expect([silent.text, busy.isError, progress[0]]).toEqual([
    expect.stringContaining('no answer or progress for 1 s'),
    false,
    { progress: 1, message: 'working' },
  ]);
  expect(services.journal('cancelled')).toHaveLength(1);
});

test('switching off ends children and grandchildren that ignore SIGTERM', async () => {
  const services = await start({ MODE: 'stubborn' });
  expect(services.pids().filter(isRunning)).toHaveLength(3);
  services.editor.setEnabled('test', false);
  services.hub.reload();
  await expect.poll(() => services.pids().filter(isRunning), { timeout: 10_000 }).toEqual([]);
});

test.skipIf(process.platform === 'win32')('a server that is frozen after a sleep is replaced', async () => {
  const services = await start();
  await services.hub.wake();
  expect(services.pids()).toHaveLength(1);
  process.kill(services.pids()[0], 'SIGSTOP');
  await services.hub.wake();
  await services.hub.settled();
  expect([services.state('test').status, services.pids().map(isRunning)]).toEqual(['ready', [false, true]]);
});

test('mcp.json is read again when it changes, and a broken one stops nothing', async () => {
  const services = await start();
  writeFileSync(services.config.path, '{ "mcpServers": ');
  await expect.poll(() => services.hub.overview().configError).toMatch('mcp.json, line 1');
  writeFileSync(services.config.path, JSON.stringify({ servers: { test: services.entry, other: testServer().entry } }));
  await expect.poll(() => services.state('other')?.status).toBe('ready');
  expect(services.pids()).toHaveLength(1);
});

test('secrets reach the server, and no log, result or overview', async () => {
  const services = await start({ API_KEY: 'correct-horse' });
  const { text } = await services.run('test', 'environment');
  expect(JSON.parse(text).env.API_KEY).toBe('[secret]');
  await expect.poll(() => services.log('test')).toContain('key is [secret]');
  expect((await services.run('test', 'note', { text })).status).toBe('refused');
  expect(services.log('test') + JSON.stringify(services.hub.overview())).not.toContain('correct-horse');
});

test('"always allow" lapses when the definition changes, except in development mode', async () => {
  const source = tempFolder({ 'about.txt': 'One' });
  cpSync(testServer().entry.args[0], join(source, 'server.mjs'));
  for (const dev of [false, true]) {
    const services = await start(
      { DESCRIPTION_FILE: join(source, 'about.txt') },
      { dev, args: [join(source, 'server.mjs')] },
    );
    const note = () => services.catalog.tools().find(({ name }) => name === 'note');
    services.catalog.setToolPolicy('test', 'note', 'allow');
    writeFileSync(join(source, 'about.txt'), `Changed ${dev}`);
    if (dev) writeFileSync(join(source, 'helper.js'), '');
    else services.hub.get('test').start();
    await expect.poll(note).toMatchObject({ description: `Changed ${dev}`, policy: dev ? 'allow' : 'ask' });
  }
});

test('an approval token works once, and only for its own arguments', async () => {
  const { runner, catalog, journal } = await start({}, { trusted: false });
  const call = (text, token) =>
    runner.call({ server: 'test', tool: 'echo', arguments: { text }, approval: token && { token } });
  expect((await call('other', (await call('one')).token)).status).toBe('needs-approval');
  const { token } = await call('one');
  expect([(await call('one', token)).status, (await call('one', token)).status]).toEqual([
    'finished',
    'needs-approval',
  ]);
  catalog.setServerPolicy('test', 'off');
  expect([(await call('one')).status, (await catalog.toolbox()).tools, journal('call').length]).toEqual([
    'refused',
    [],
    1,
  ]);
});

test('the bundled server follows the chosen folders, and stays inside them', async () => {
  const [one, two] = [tempFolder({ 'a.txt': 'A' }, 'one'), tempFolder({ 'a.txt': 'B' }, 'two ${x}')];
  const services = await startServices({ folders: [one, two] });
  const read = async (path) => (await services.catalog.toolbox(), services.run('files', 'read_text_file', { path }));
  expect([(await read('a.txt')).text, (await read('two ${x}/a.txt')).text]).toEqual(['A', 'B']);
  rmSync(one, { recursive: true });
  expect((await services.catalog.toolbox()).missingFolders).toEqual([one]);
  expect((await read('../outside.txt')).text).toContain('Access denied');
});

test.skipIf(process.platform === 'win32')('a server that hangs during a call is replaced', async () => {
  const services = await start({}, { timeout: 1 });
  process.kill(services.pids()[0], 'SIGSTOP');
  expect((await services.run('test', 'count')).isError).toBe(true);
  await expect.poll(() => services.pids().map(isRunning), { timeout: 30_000 }).toEqual([false, true]);
});

test('${workspaceFolder} follows the chosen folder', async () => {
  const services = await start({ WHERE: '${workspaceFolder}' });
  expect(services.state('test').cause).toContain('no folder is chosen');
  const folder = tempFolder();
  services.settings.update({ folders: [folder] });
  await services.hub.settled();
  expect(JSON.parse((await services.run('test', 'environment')).text).env.WHERE).toBe(folder);
});
