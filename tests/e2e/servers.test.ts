import { spawn } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { expect, onTestFinished, test } from 'vitest';
import { display, openApp } from '../support/app';
import { oauthServer } from '../support/oauth-server';
import { call, scriptedOllama } from '../support/scripted-ollama';
import { freePort, homeWith, isRunning, official, ROOT, tempFolder, testServer } from '../support/world';

const KEY = 'correct-horse-battery';
const card = (ui, name) => ui.page.getByRole('region', { name, exact: true });
const isRunningCard = (ui, name) => card(ui, name).getByText('Running', { exact: true }).waitFor();

test('a pasted server is reviewed, started, tried by hand, edited, switched off and removed', async () => {
  const server = testServer({ API_KEY: KEY });
  const ui = await openApp(await scriptedOllama());
  await ui.openTab('MCP Manager');
  await ui.inspect('manager-empty');
  await ui.button('Add a server').click();
  await ui.page.getByRole('tab', { name: 'Catalogue' }).click();
  await ui.sees('Needs Node.js, which this computer has.');
  await ui.inspect('catalogue');
  await ui.page.getByRole('tab', { name: 'Paste' }).click();
  await ui.page
    .getByRole('textbox', { name: /A command, a URL/ })
    .fill(JSON.stringify({ mcpServers: { demo: server.entry } }));
  await ui.button('Review').click();
  await ui.sees('${secret:demo/API_KEY}');
  await ui.inspect('review');
  expect(server.pids()).toEqual([]);
  await ui.button('Add and start').click();
  await isRunningCard(ui, 'demo');

  await ui.button('11 tools').click();
  await ui.page.getByText('echo', { exact: true }).click();
  await ui.page.getByRole('textbox', { name: 'text *' }).fill('by hand');
  await ui.button('Run').click();
  await ui.button('Allow once').click();
  await ui.sees('test-server echo: by hand');
  await ui.inspect('try');
  await ui.button('Log').click();
  await ui.sees('Connected to test-server 1.2.3');
  await ui.inspect('log');

  await ui.button('Edit demo').click();
  await ui.page.getByRole('textbox', { name: 'Name' }).fill('renamed');
  await ui.page.getByRole('switch', { name: 'Trust this server' }).click();
  await ui.inspect('edit');
  await ui.button('Save').click();
  await isRunningCard(ui, 'renamed');
  const environment = await ui.page.evaluate(() => window.electron.mcp.callTool('renamed', 'environment', {}));
  expect(JSON.parse(environment.content[0].text).env.API_KEY).toBe('[secret]');
  expect(readFileSync(join(ui.home, 'mcp.json'), 'utf8') + (await ui.page.content())).not.toContain(KEY);

  await ui.page.getByRole('switch', { name: 'Run renamed' }).click();
  await expect.poll(() => server.pids().filter(isRunning)).toEqual([]);
  await ui.button('Remove renamed').click();
  await ui.button('Remove?').click();
  await ui.sees('No servers yet');
});

test('each troubled server says what it needs, and the window waits for none', async () => {
  const servers = {
    hangs: testServer({ MODE: 'silent' }).entry,
    crashes: testServer({ MODE: 'fails' }).entry,
    missing: { command: 'uvx', env: { PATH: '/nowhere' } },
    keyed: testServer({ KEY: '${input:api-key}' }).entry,
    remote: { url: (await oauthServer()).url },
  };
  const ui = await openApp({ ...(await scriptedOllama({ replies: ['Hello.'] })), servers });
  await ui.ask('Hi');
  await ui.sees('Hello.');
  await ui.openTab('MCP Manager');
  await Promise.all(
    ['cannot open the database', 'Install uv from', 'Needs you to sign in'].map((text) => ui.sees(text)),
  );
  await ui.inspect('manager');
  await ui.page.getByLabel('api-key').fill(KEY);
  await ui.button('Save and start').click();
  await isRunningCard(ui, 'keyed');
  await ui.app.evaluate(({ shell }) => void (shell.openExternal = async (url) => void (await fetch(url))));
  await ui.button('Sign in').click();
  await ui.button('Sign out').click();
  await ui.button('Sign in').waitFor();

  writeFileSync(join(ui.home, 'mcp.json'), '{\n  "mcpServers": oops');
  await card(ui, 'keyed').getByRole('switch').click();
  await ui.sees('mcp.json, line 2');
  expect(readFileSync(join(ui.home, 'mcp.json'), 'utf8')).toContain('oops');
});

test("another client's servers are imported", async () => {
  const HOME = tempFolder({ '.cursor/mcp.json': JSON.stringify({ mcpServers: { theirs: testServer().entry } }) });
  const ui = await openApp({ ...(await scriptedOllama()), env: { HOME, USERPROFILE: HOME } });
  await ui.openTab('MCP Manager');
  await ui.button('Add a server').click();
  await ui.page.getByRole('tab', { name: 'Import' }).click();
  await ui.button('Import from Cursor').click();
  await ui.button('Add and start').click();
  await isRunningCard(ui, 'theirs');
  expect(await ui.page.evaluate(() => window.electron.mcp.listServers())).toMatchObject([
    { id: 'theirs', status: 'ready', toolCount: 11 },
  ]);
});

test('resources attach with @, prompts run with /, forms are filled in the chat, and images are shown', async () => {
  const ollama = await scriptedOllama({
    replies: ['Read it.', call('get-tiny-image'), call('trigger-elicitation-request'), 'Thanks.', 'Bye.'],
  });
  const ui = await openApp({
    host: ollama.host,
    servers: { all: { command: process.execPath, args: [official('everything')], trusted: true } },
  });
  await expect
    .poll(() => ui.page.evaluate(() => window.electron.mcp.listTools().then(JSON.stringify)))
    .toContain('trigger-elicitation-request');
  await ui.composer.fill('Summarise @archi');
  await ui.page.getByRole('option', { name: /architecture/ }).waitFor();
  await ui.inspect('mention');
  await ui.composer.press('Enter');
  await ui.button('Remove architecture.md').waitFor();
  await ui.composer.press('Enter');
  await ui.sees('Read it.');
  expect(ollama.requests[0].messages.at(-1).content).toMatch(/^Attached, architecture.md:\n.{20}[^]*Summarise$/);

  await ui.composer.fill('/args');
  await ui.page.getByRole('option', { name: /args-prompt/ }).click();
  await ui.page.getByRole('textbox', { name: 'city *' }).fill('Oslo');
  await ui.button('Run').click();
  await ui.button('Allow once').click();
  await card(ui, 'Question from all').getByRole('textbox').first().fill('Oslo');
  await ui.inspect('elicitation');
  await ui.button('Submit').click();
  await ui.sees('Thanks.');
  expect(ollama.requests[3].messages.at(-1).content).toContain('Oslo');
  await ui.page.getByText('Ran get-tiny-image').click();
  await ui.page.getByRole('img', { name: 'From the tool' }).waitFor();

  await ui.button('Servers in this chat').click();
  await ui.sees(/\d+ tools, up to about [\d,]+ tokens/);
  await ui.inspect('wrench-menu');
  await ui.page.getByRole('switch', { name: 'all' }).click();
  await ui.ask('And now?');
  await ui.sees('Bye.');
  expect(ollama.requests.at(-1).tools).toBeUndefined();
});

test('the console shows a turn, replays a call, and exports a report without secrets', async () => {
  const ollama = await scriptedOllama({
    replies: ['<tool_call>{"name":"Echo","arguments":{"text":7}}</tool_call>', call('environment'), 'Done.'],
  });
  const ui = await openApp({ host: ollama.host, servers: { test: testServer({ API_KEY: KEY }).entry } });
  await expect.poll(() => ui.toolCount()).toBe('11');
  await ui.ask(`Echo something. My key is ${KEY}`);
  await ui.sees('Done.');
  await ui.button('Console').click();
  for (const text of ['Offered 11 tools', 'Tokens of', '"method":"tools/call"', 'key is [secret]']) await ui.sees(text);
  await ui.button('Copy as curl').first().click();
  await expect
    .poll(() => ui.app.evaluate(({ clipboard }) => clipboard.readText()))
    .toContain(JSON.stringify(ollama.requests[0]).slice(0, 60));
  await ui.inspect('console');
  await ui.page.getByRole('searchbox', { name: 'Filter' }).fill('repair');
  await ui.page.getByText('Detected a call (hermes)').click();
  await ui.sees('{"name":"echo","arguments":{"text":"7"}}');

  await ui.page.getByRole('searchbox', { name: 'Filter' }).fill('echo');
  await ui.button('Dock at the right').click();
  await ui.page.getByRole('tab', { name: 'History' }).click();
  await ui.page.getByText('{"text":"7"}').click();
  await ui.button('Edit and replay').click();
  await ui.page.getByRole('textbox', { name: 'text *' }).fill('again');
  await ui.button('Run').click();
  await ui.page.getByRole('row', { name: /^echo test 2 0/ }).waitFor();
  await ui.inspect('history');

  const path = join(tempFolder({ 'report.json': '' }), 'report.json');
  await ui.answerDialogWith(path);
  await ui.button('Export a bug report').click();
  await expect.poll(() => readFileSync(path, 'utf8')).toContain('My key is [secret]');
  expect(readFileSync(path, 'utf8')).not.toContain(KEY);
});

test('DevTools can list and call tools, under the same policy', async () => {
  const ui = await openApp({ ...(await scriptedOllama()), servers: { test: testServer().entry } });
  await expect
    .poll(() => ui.page.evaluate(() => window.electron.mcp.listTools()))
    .toContainEqual(expect.objectContaining({ server: 'test', name: 'echo' }));
  const results = await ui.page.evaluate(async () => {
    const { callTool } = window.electron.mcp;
    const asked = await callTool('test', 'note', { text: 'a' });
    return [
      await callTool('test', 'echo', { text: 'a' }),
      asked,
      await callTool('test', 'note', { text: 'a' }, asked.token),
      await callTool('test', 'echo', {}).catch(String),
      typeof require,
    ];
  });
  expect(results).toMatchObject([
    { content: [{ text: 'test-server echo: a' }] },
    { status: 'needs-approval' },
    { isError: false },
    expect.stringContaining('"text" is missing'),
    'undefined',
  ]);
  const view = await ui.app.evaluate(({ Menu }) =>
    Menu.getApplicationMenu().items.flatMap((item) =>
      item.submenu.items.map(({ role, accelerator }) => `${role} ${accelerator}`),
    ),
  );
  expect(view).toContainEqual(expect.stringMatching(/^toggledevtools .*\+I$/i));
});

test.each(['quit', 'SIGKILL'])('no server process survives %s', async (how) => {
  const server = testServer({ MODE: 'stubborn' });
  const ui = await openApp({ ...(await scriptedOllama()), servers: { test: server.entry } });
  await expect.poll(() => server.pids().filter(isRunning)).toHaveLength(3);
  if (how === 'quit') await ui.app.close();
  else process.kill(ui.pid, how);
  await expect.poll(() => server.pids().filter(isRunning), { timeout: 10_000 }).toEqual([]);
});

test.skipIf(process.platform === 'win32')('npm start opens the chat, and passes its flags to Electron', async () => {
  const port = await freePort();
  const env = {
    ...process.env,
    ...(await display()),
    WRENCHY_HOME: homeWith(),
    OLLAMA_HOST: (await scriptedOllama()).host,
  };
  const child = spawn('npm', ['start', '--', `--remote-debugging-port=${port}`], {
    cwd: ROOT,
    env,
    detached: true,
    stdio: 'ignore',
  });
  onTestFinished(() => void process.kill(-child.pid, 'SIGKILL'));
  await expect
    .poll(async () => (await fetch(`http://127.0.0.1:${port}/json`)).text(), { timeout: 60_000 })
    .toContain('index.html');
  const [page] = (await chromium.connectOverCDP(`http://127.0.0.1:${port}`)).contexts()[0].pages();
  await page.getByRole('textbox', { name: 'Message' }).waitFor();
});
