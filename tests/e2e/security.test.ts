import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { openApp } from '../support/app';
import { call, scriptedOllama } from '../support/scripted-ollama';
import { ROOT, tempFolder, testServer } from '../support/world';

test('the page has no Node, eval, network, files, permissions or other pages', async () => {
  const ollama = await scriptedOllama();
  const ui = await openApp(ollama);
  const file = pathToFileURL(join(tempFolder({ 'other.js': 'window.ran = true' }), 'other.js')).href;
  const preferences = await ui.app.evaluate(({ BrowserWindow }) =>
    BrowserWindow.getAllWindows()[0].webContents.getLastWebPreferences(),
  );
  expect(preferences).toMatchObject({
    sandbox: true,
    contextIsolation: true,
    nodeIntegration: false,
    webSecurity: true,
    allowRunningInsecureContent: false,
    experimentalFeatures: false,
    webviewTag: false,
  });

  const found = await ui.page.evaluate(
    async ([url, file]) => {
      const load = (tag, src) =>
        new Promise((resolve) =>
          document.body.append(
            Object.assign(document.createElement(tag), {
              src,
              onload: () => resolve('loaded'),
              onerror: () => resolve('refused'),
            }),
          ),
        );
      const refused = (promise) =>
        promise.then(
          () => 'allowed',
          () => 'refused',
        );
      document.body.append(Object.assign(document.createElement('script'), { textContent: 'window.ran = true' }));
      setTimeout('window.ran = true');
      return {
        node: [typeof require, typeof process],
        bridge: Object.keys(window.electron).sort(),
        loads: [
          await refused(fetch(url)),
          await refused(fetch(file)),
          await load('img', url),
          await load('script', url),
          await load('script', file),
        ],
        permissions: [await Notification.requestPermission(), await refused(navigator.clipboard.readText())],
        ran: window.ran,
      };
    },
    [`${ollama.host}/from-the-page`, file],
  );
  expect(found).toEqual({
    node: ['undefined', 'undefined'],
    bridge: ['cancel', 'mcp', 'on', 'request'],
    loads: Array(5).fill('refused'),
    permissions: ['denied', 'refused'],
    ran: undefined,
  });
  expect(ollama.paths).not.toContain('/from-the-page');

  const opened = await ui.watchOpening();
  const page = ui.page.url();
  for (const url of [file, 'mailto:someone@example.com', `${ollama.host}/link`])
    await ui.page.evaluate((url) => void window.open(url), url);
  await ui.page.evaluate((url) => void (location.href = url), `${ollama.host}/away`);
  await expect.poll(opened).toEqual([`${ollama.host}/link`, `${ollama.host}/away`]);
  expect(
    await ui.app.evaluate(({ webContents }) => webContents.getAllWebContents().map((contents) => contents.getURL())),
  ).toEqual([page]);
  ui.errors.length = 0;
});

test('main answers only its own page, only known routes and only valid input', async () => {
  const ui = await openApp(await scriptedOllama());
  const opened = await ui.watchOpening();
  const outside = join(tempFolder({ 'private.txt': 'x' }), 'private.txt');
  await ui.chooseFolder(tempFolder());
  const request = (route, input) =>
    ui.page.evaluate(([route, input]) => window.electron.request(route, input), [route, input]);
  const replies = [
    await request('constructor'),
    await request('settings.update', { maxSteps: 'many' }),
    await request('settings.update', { endpoints: [] }),
    await request('documents.open', { path: outside }),
  ];
  expect([replies.map(({ ok }) => ok), await opened()]).toEqual([[false, false, false, false], []]);

  const fromStranger = await ui.app.evaluate(
    async ({ BrowserWindow }, preload) => {
      const stranger = new BrowserWindow({ show: false, webPreferences: { preload } });
      await stranger.loadURL('data:text/html,');
      return stranger.webContents
        .executeJavaScript('window.electron.request("settings.get")')
        .finally(() => stranger.destroy());
    },
    join(ROOT, 'out', 'preload', 'preload.cjs'),
  );
  expect(fromStranger).toMatchObject({ ok: false, error: { message: 'The request was refused.' } });
});

test('HTML from a user, a model or a tool is shown as text everywhere', async () => {
  const html = '<img src=x onerror="window.ran=true"><b>bold</b>';
  const ui = await openApp({
    ...(await scriptedOllama({ replies: [call('echo', { text: html }), `${html}\n\n${'> '.repeat(20_000)}deep`] })),
    servers: { test: testServer().entry },
  });
  await ui.ask(html);
  await ui.sees('deep');
  await ui.page.getByText('Ran echo').click();
  await ui.sees(`test-server echo: ${html}`);
  await ui.menu('search');
  await ui.page.getByRole('combobox', { name: 'Words to find' }).fill('bold');
  await ui.page.locator('mark').first().waitFor();
  expect([await ui.page.locator('img, b').count(), await ui.page.evaluate(() => window.ran)]).toEqual([0, undefined]);
});
