import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { backUp } from '../../electron/store/backups';
import { seedChats } from '../../bench/app/seed';
import { openApp } from '../support/app';
import { call, scriptedOllama } from '../support/scripted-ollama';
import { BUILD, homeWith, tempFolder, testServer } from '../support/world';

test('a renderer that crashes during a call comes back, shows the call as interrupted, and runs nothing again', async () => {
  const ollama = await scriptedOllama({ replies: [{ text: 'Working on it. ', ...call('work', { ms: 60_000 }) }] });
  const ui = await openApp({ host: ollama.host, servers: { test: testServer().entry } });
  await ui.ask('Do the work');
  await ui.sees('working');
  // Playwright gives up on a page that has crashed, so the new one is read from the main process.
  const inPage = (code) =>
    ui.app.evaluate(
      ({ BrowserWindow }, code) => BrowserWindow.getAllWindows()[0].webContents.executeJavaScript(code),
      code,
    );
  await ui.app.evaluate(async ({ BrowserWindow }) => {
    const { webContents } = BrowserWindow.getAllWindows()[0];
    process.kill(webContents.getOSProcessId(), 'SIGKILL');
    await new Promise((resolve) => webContents.once('did-finish-load', resolve));
  });
  await expect
    .poll(() => inPage('document.querySelector(".chat-list a")?.click(), document.body.innerText'))
    .toMatch(/Working on it\.[^]*Interrupted[^]*Nothing was run again/);
  expect(await inPage('window.electron.request("tools.history", { search: "" })')).toMatchObject({
    value: { calls: [{ tool: 'work' }] },
  });
  expect(ollama.requests).toHaveLength(1);
});

test('a damaged database is set aside, and its backup is offered and restored', async () => {
  const home = homeWith();
  const databasePath = join(home, 'wrenchy.db');
  await seedChats(home, { chats: 3, messagesPerChat: 2 });
  await backUp({ build: BUILD, databasePath });
  for (const ending of ['', '-wal', '-shm']) rmSync(databasePath + ending, { force: true });
  writeFileSync(databasePath, 'These bytes are no database. '.repeat(500));
  // The question is asked as the app starts, so its answer has to be in place before that.
  const folder = tempFolder({
    'answer.cjs': `require('electron').dialog.showMessageBox = async (box) => (require('fs').writeFileSync(__dirname + '/asked', JSON.stringify(box)), { response: 0 });`,
  });
  const ui = await openApp({ ...(await scriptedOllama()), home, flags: ['-r', join(folder, 'answer.cjs')] });
  expect(JSON.parse(readFileSync(join(folder, 'asked'), 'utf8'))).toMatchObject({
    buttons: ['Restore the backup', 'Start without it', 'Quit'],
    detail: expect.stringContaining('The last backup is from'),
  });
  expect(await ui.page.getByRole('link').count()).toBe(3);
  const kept = readdirSync(home, { recursive: true }).filter((name) => /^damaged.*wrenchy\.db$/.test(name));
  expect(kept.map((name) => readFileSync(join(home, name), 'utf8').slice(0, 11))).toEqual(['These bytes']);
});

test("the window's size and place are remembered", async () => {
  const ollama = await scriptedOllama();
  const bounds = { x: 120, y: 90, width: 900, height: 640 };
  const ui = await openApp({ ...ollama, size: '' });
  await ui.app.evaluate(({ BrowserWindow }, bounds) => BrowserWindow.getAllWindows()[0].setBounds(bounds), bounds);
  await expect.poll(() => ui.page.evaluate(() => innerWidth)).toBe(900);
  await ui.app.close();
  const again = await openApp({ host: ollama.host, home: ui.home, size: '' });
  expect(await again.app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].getBounds())).toEqual(bounds);
});
