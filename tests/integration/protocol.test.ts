import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { describe, expect, onTestFinished, test } from 'vitest';
import { listPrompts, listResources } from '../../electron/mcp/offerings';
import { oauthServer } from '../support/oauth-server';
import { startServices } from '../support/services';
import { freePort, official, tempFolder } from '../support/world';

async function listen(kind, port) {
  const child = spawn(process.execPath, [official('everything'), kind], {
    env: { PORT: port },
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  onTestFinished(() => void child.kill('SIGKILL'));
  let said = '';
  child.stderr.on('data', (chunk) => (said += chunk));
  await expect.poll(() => said).toContain(`port ${port}`);
  return child;
}

const TRANSPORTS = {
  stdio: async () => ({ command: process.execPath, args: [official('everything')] }),
  'Streamable HTTP': async (port) => (await listen('streamableHttp', port), { url: `http://127.0.0.1:${port}/mcp` }),
  'legacy SSE': async (port) => (await listen('sse', port), { url: `http://127.0.0.1:${port}/sse` }),
};

describe.each(Object.keys(TRANSPORTS))('server-everything over %s', (transport) => {
  test('gives results of every kind, progress, resources, prompts, forms and roots', async () => {
    const folder = tempFolder();
    const services = await startServices({
      servers: { all: await TRANSPORTS[transport](await freePort()) },
      folders: [folder],
    });
    const run = (...args) => services.run('all', ...args);
    await expect.poll(() => services.catalog.tools().map(({ name }) => name)).toContain('trigger-elicitation-request');

    expect((await run('get-sum', { a: 2, b: 3 })).text).toContain('is 5');
    expect((await run('get-structured-content', { location: 'Chicago' })).structuredContent).toMatchObject({
      humidity: 82,
    });
    expect((await run('get-resource-links', { count: 1 })).content.at(-1).type).toBe('resource_link');
    const { callId } = await run('get-tiny-image');
    expect((await services.runner.excerpt({ callId, maxChars: 500 })).images).toEqual([
      expect.stringMatching(/^iVBOR/),
    ]);
    const steps = [];
    await run(
      'trigger-long-running-operation',
      { duration: 0.6, steps: 3 },
      { onProgress: (step) => steps.push(step) },
    );
    expect(steps[0]).toEqual({ progress: 1, total: 3 });
    expect((await run('get-roots-list')).text).toContain(folder);

    const connection = services.hub.get('all').ready();
    const [resource] = await listResources(services.hub);
    expect((await connection.readResource(resource.uri))[0].text).toBeTruthy();
    expect(await listPrompts(services.hub)).toContainEqual(expect.objectContaining({ name: 'args-prompt' }));
    expect((await connection.getPrompt('args-prompt', { city: 'Oslo' }))[0].text).toContain('Oslo');

    services.hub.questions.changed.on(
      ([question]) =>
        question && services.hub.questions.answer(question.id, { action: 'accept', content: { name: 'Oslo' } }),
    );
    expect((await run('trigger-elicitation-request')).text).toContain('Oslo');
  });
});

test('a tool that must run as a task works', async () => {
  const services = await startServices({ servers: { all: await TRANSPORTS.stdio() } });
  await expect.poll(() => services.catalog.tools().map(({ name }) => name)).toContain('simulate-research-query');
  expect(await services.run('all', 'simulate-research-query', { topic: 'ferns' })).toMatchObject({
    isError: false,
    text: expect.stringContaining('ferns'),
  });
});

test('an HTTP server that comes back is connected to again', async () => {
  const port = await freePort();
  const first = await listen('streamableHttp', port);
  const services = await startServices({ servers: { all: { url: `http://127.0.0.1:${port}/mcp` } } });
  first.kill('SIGKILL');
  await once(first, 'exit');
  await services.hub.wake();
  await expect.poll(() => services.state('all').cause).toContain("can't be reached (ECONNREFUSED)");
  await listen('streamableHttp', port);
  await services.hub.wake();
  await services.hub.settled();
  expect((await services.run('all', 'echo', { message: 'back' })).text).toContain('back');
});

test('a server with folders of its own keeps them, and one without follows the chosen ones', async () => {
  const [own, first, second] = [tempFolder(), tempFolder(), tempFolder()];
  const server = (...args) => ({ command: process.execPath, args: [official('filesystem'), ...args] });
  const services = await startServices({ servers: { own: server(own), follower: server() }, folders: [first] });
  const foldersOf = async (id) => (await services.catalog.toolbox()).servers.find((other) => other.id === id)?.folders;
  await expect.poll(() => foldersOf('follower')).toEqual([first]);
  services.settings.update({ folders: [second] });
  await expect.poll(() => foldersOf('follower')).toEqual([second]);
  services.settings.update({ folders: [] });
  await expect.poll(() => foldersOf('follower')).toEqual([]);
  expect(await foldersOf('own')).toEqual([own]);
});

test('OAuth: sign in with PKCE, refresh, and sign out', async () => {
  const remote = await oauthServer();
  const services = await startServices({ servers: { remote: { url: remote.url } } });
  const server = services.hub.get('remote');
  expect(server.state).toEqual({ status: 'needs-sign-in' });
  await server.signIn(async (url) => {
    const forged = await fetch(`${new URL(url).searchParams.get('redirect_uri')}?code=forged&state=guess`);
    expect(forged.status).toBe(400);
    await fetch(url);
  });
  await services.hub.settled();
  expect(server.state).toEqual({ status: 'ready', signedIn: true });

  remote.expire();
  expect((await services.run('remote', 'whoami')).text).toBe('Bearer [secret]');
  expect(remote.grants).toEqual(['authorization_code', 'refresh_token']);
  expect(services.log('remote')).not.toContain('access-token');

  await services.editor.save({ id: 'renamed', entry: server.entry }, 'remote');
  services.hub.reload();
  await services.hub.settled();
  expect(services.state('renamed').status).toBe('ready');
  await services.hub.get('renamed').signOut();
  services.hub.get('renamed').start();
  await services.hub.settled();
  expect(services.state('renamed')).toEqual({ status: 'needs-sign-in' });
});

test('a header is sent, and a wrong one is named as the cause', async () => {
  const remote = await oauthServer();
  const withKey = (key) => ({ url: remote.url, headers: { Authorization: `Bearer ${key}` } });
  const services = await startServices({ servers: { right: withKey('access-token-0'), wrong: withKey('stale-key') } });
  expect([services.state('right').status, services.state('wrong').cause]).toEqual([
    'ready',
    expect.stringContaining('refused the credentials (HTTP 401)'),
  ]);
});
