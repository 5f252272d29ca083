import { chmodSync, existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { OllamaProgram } from '../../electron/models/ollama-program';
import { openApp } from '../support/app';
import { call, MODELS, plan, scriptedOllama } from '../support/scripted-ollama';
import { freePort, isRunning, NOTES, tempFolder, testServer } from '../support/world';

const READ = call('read_text_file', { path: 'notes.txt' });

test('a new user gets a model, picks a folder, asks, and finds the chat after a restart', async () => {
  const ollama = await scriptedOllama({ models: {}, replies: [READ, 'The side gate code is **4417**.'] });
  const ui = await openApp(ollama);
  await ui.sees('Best for this computer');
  await ui.inspect('first-run');
  const download = ui.page.getByRole('button', { name: /^Download \w/ }).first();
  ollama.pull = [{ status: 'pulling', digest: 'a', total: 5e9, completed: 2e9 }, { hang: true }];
  await download.click();
  await ui.sees('2.0 GB of 5.0 GB');
  await ui.button('Cancel').click();
  ollama.pull = [{ error: 'pull model manifest: no such host' }];
  await download.click();
  await ui.page.getByRole('textbox', { name: 'Repository' }).waitFor();
  await ui.inspect('first-run-offline');
  ollama.pull = [{ status: 'success' }];
  await ui.page.getByRole('tab', { name: 'Ollama library' }).click();
  await download.click();
  await ui.sees('Search in other languages');
  await ui.inspect('first-run-ready');
  await ui.page.getByRole('button', { name: /embeddinggemma$/ }).click();
  await ui.sees('embeddinggemma finds files by meaning.');
  await ui.chooseFolder(tempFolder(NOTES));
  await ui.button('Start chatting').click();
  await ui.button('What does notes.txt say?').waitFor();
  await ui.inspect('empty');

  await ui.ask('What does notes.txt say?');
  await ui.sees('The side gate code is 4417.');
  expect([ollama.headStarts.length, ui.logged.filter((line) => line.startsWith('[MCP] Step')).length]).toEqual([1, 2]);
  await ui.app.close();

  const again = await openApp({ host: ollama.host, home: ui.home });
  await again.page.getByRole('link', { name: 'What does notes.txt say?' }).click();
  await again.page.getByText('Read notes.txt').click();
  await again.sees('The plumber comes on Thursday.');
});

test('Markdown is drawn, thinking is folded, and HTML, images and odd links stay text', async () => {
  const text =
    '## Plan\n\n| Day | Task |\n| - | - |\n| Thursday | Plumber |\n\n```js\nconst code = "4417"; // side gate\n```\n\n- A [link](https://example.com)\n- <img src=x onerror="window.hacked=1"> ![cat](https://example.com/c.png) [bad](javascript:alert(1))';
  const ui = await openApp(await scriptedOllama({ replies: [{ thinking: 'Let me see.', text }] }));
  await ui.ask('Plan my week');
  await ui.page.locator('.hljs-keyword').waitFor();
  await ui.sees('Image: cat');
  const reply = ui.page.getByRole('article', { name: 'Reply' });
  expect([
    await reply.locator('img').count(),
    await reply.getByRole('link').allTextContents(),
    await reply.getByRole('cell').count(),
  ]).toEqual([0, ['link', 'Image: cat'], 2]);
  expect(await reply.textContent()).toMatch(/^Thinking(?!.*Let me see)[^]*<img src=x/);
  await ui.button('Copy the code').click();
  await expect
    .poll(() => ui.app.evaluate(({ clipboard }) => clipboard.readText()))
    .toBe('const code = "4417"; // side gate');
  await ui.inspect('markdown');
});

test('a new button rewrites no style sheet, which would lay out the whole chat again', async () => {
  const ui = await openApp(await scriptedOllama({ replies: ['```\none\n```', '```\ntwo\n```'] }));
  await ui.ask('One');
  await ui.button('Regenerate').waitFor();
  const rewritten = await ui.page.evaluateHandle(() => {
    const names = [];
    const observer = new MutationObserver((records) => names.push(...records.map(({ target }) => target.outerHTML)));
    for (const sheet of document.querySelectorAll('style')) observer.observe(sheet, { childList: true });
    return names;
  });
  await ui.ask('Two');
  await ui.button('Copy the code').nth(1).waitFor();
  expect(await rewritten.jsonValue()).toEqual([]);
});

test('a change asks first, can be denied with a reason, and is approved from the keyboard', async () => {
  const write = call('write_file', { path: 'list.md', content: '- milk\n- eggs\n' });
  const ollama = await scriptedOllama({ replies: [write, write, 'Saved.'] });
  const ui = await openApp(ollama);
  const folder = tempFolder(NOTES);
  await ui.chooseFolder(folder);
  await ui.ask('Save a shopping list');
  await ui.page.getByRole('textbox', { name: 'Reason for denying' }).fill('ask me again');
  await ui.inspect('approval');
  await ui.button('Deny').click();
  await ui.sees('Denied');
  await ui.button('Allow once').waitFor();
  expect([existsSync(join(folder, 'list.md')), ollama.requests[1].messages.at(-1).content]).toEqual([
    false,
    expect.stringContaining('ask me again'),
  ]);
  await ui.page.keyboard.press('Control+Enter');
  await ui.sees('Changed Wrote list.md');
  expect(readFileSync(join(folder, 'list.md'), 'utf8')).toBe('- milk\n- eggs\n');
  await ui.inspect('changed');
});

test('the status shows waiting, running and failing, and Stop works in each', async () => {
  const ollama = await scriptedOllama({
    replies: [{ hang: true }, call('work', { ms: 60_000 }), call('fail'), { hang: true }],
  });
  const ui = await openApp({ host: ollama.host, servers: { test: testServer().entry } });
  await expect.poll(() => ui.toolCount()).toBe('11');
  await ui.ask('Go');
  for (const [status, next] of [
    ['Waiting for native:8b', 'Retry'],
    ['Running work (1/10)', 'Retry'],
    ['fail failed: the printer is on fire'],
  ]) {
    await ui.sees(status);
    if (status.startsWith('Running'))
      await Promise.all([ui.sees('1 parameter'), ui.sees('working'), ui.inspect('running')]);
    if (!next) await ui.inspect('failed');
    await ui.button('Stop').click();
    if (next) await ui.button(next).click();
  }
  await expect.poll(() => ollama.aborted).toBe(2);
});

test('the wrench starts on, sends no schema when off, and is remembered', async () => {
  const ollama = await scriptedOllama({ replies: ['Hello.'] });
  const ui = await openApp({ host: ollama.host, servers: { test: testServer().entry } });
  await expect.poll(() => ui.button('Tools').getAttribute('title')).toContain('on: 11 tools');
  await ui.page.getByRole('button', { name: 'Tools', pressed: true }).click();
  await ui.page.getByRole('button', { name: 'Tools', pressed: false }).waitFor();
  await ui.ask('Hi');
  await ui.sees('Hello.');
  expect(JSON.stringify(ollama.requests)).not.toContain('echo');
  await ui.app.close();
  expect(await (await openApp({ host: ollama.host, home: ui.home })).button('Tools').getAttribute('aria-pressed')).toBe(
    'false',
  );
});

test('errors keep the message and the partial reply, and Retry recovers', async () => {
  const port = await freePort();
  const ollama = await scriptedOllama({ port, replies: [{ text: 'The first half', die: true }] });
  const ui = await openApp(ollama);
  const folder = tempFolder();
  await ui.chooseFolder(folder);
  await ui.ask('Tell me a story');
  await ui.sees('Ollama stopped in the middle of the reply');
  await ui.inspect('error');
  ollama.close();
  await ui.button('Retry').click();
  await ui.sees("Ollama isn't answering");
  await scriptedOllama({ port, replies: ['The whole story.'] });
  rmSync(folder, { recursive: true });
  await ui.button('Retry').click();
  await ui.button('Remove the folder').click();
  await ui.button('Retry').click();
  await ui.sees('The whole story.');
  expect(await ui.page.locator('.messages').textContent()).toMatch(/Tell me a story.*The first half/);
});

test('a reload in mid-turn ends the request and marks the reply as interrupted', async () => {
  const ollama = await scriptedOllama({ replies: [{ text: 'So far so good. ', hang: true }] });
  const ui = await openApp(ollama);
  await ui.ask('Go on');
  await ui.sees('So far so good.');
  await ui.page.reload();
  await ui.page.getByRole('link', { name: 'Go on' }).click();
  await Promise.all([ui.sees('was interrupted'), ui.sees('So far so good.')]);
  expect([ollama.aborted, ollama.requests.length]).toEqual([1, 1]);
});

const hasOllama = await new OllamaProgram('', undefined).locate();

test.skipIf(hasOllama)('with no Ollama, the first screen offers a way on, and takes another address', async () => {
  const ui = await openApp({ host: `127.0.0.1:${await freePort()}` });
  await ui.sees('Get the official installer');
  await ui.inspect('no-ollama');
  await ui.openTab('Models');
  await ui.page.getByRole('textbox', { name: "Ollama's address" }).fill((await scriptedOllama()).host);
  await ui.button('Connect').click();
  await ui.button('Test this model').waitFor();
});

test('a model is tested and picked, and the picker shows its best mode', async () => {
  const replies = [
    ...Array(4).fill('No.'),
    ...Array(3)
      .fill([plan('Answer it.'), 'Pier 37.'])
      .flat(),
    plan('Answer it.'),
    'Eight.',
  ];
  const ui = await openApp(
    await scriptedOllama({ replies, models: { 'plain:4b': MODELS['plain:4b'], 'tiny:1b': MODELS['tiny:1b'] } }),
  );
  await ui.openTab('General');
  await ui.inspect('general');
  await ui.page.getByRole('tab', { name: 'Models' }).click();
  await ui.button('Test this model').click();
  await ui.page.getByRole('row', { name: /guided Best/ }).waitFor();
  await ui.inspect('model-test');
  await ui.page.keyboard.press('Escape');
  await ui.page.locator('.model-picker').click();
  await ui.sees('tested: guided');
  await ui.inspect('picker');
  await ui.page.getByRole('option', { name: 'tiny:1b' }).click();
  await expect.poll(() => ui.field('Model').inputValue()).toBe('tiny:1b');
});

test.skipIf(process.platform === 'win32')(
  'an installed Ollama that is stopped is started, and holds on to nothing of the app',
  async () => {
    const serve = `require('http').createServer((_, reply) => reply.end('{"models":[]}')).listen(new URL(process.env.OLLAMA_HOST).port, '127.0.0.1'); console.log(String(process.pid));`;
    const home = tempFolder({ 'ollama/bin/ollama': `#!${process.execPath}\n${serve}` });
    chmodSync(join(home, 'ollama/bin/ollama'), 0o755);
    const ui = await openApp({ host: `127.0.0.1:${await freePort()}`, home });
    await ui.sees('Ollama is running');
    const pid = Number(readFileSync(join(home, 'ollama.log'), 'utf8'));
    onTestFinished(() => void process.kill(pid));
    // This waits until the app's pipes have closed.
    await ui.app.close();
    expect(isRunning(pid)).toBe(true);
  },
);
