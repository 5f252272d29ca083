import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openApp } from '../support/app';
import { call, scriptedOllama } from '../support/scripted-ollama';
import { scriptedOpenAi } from '../support/scripted-openai';
import { freePort, testServer } from '../support/world';

const KEY = 'sk-a-key-for-the-scripted-server';

test('the Models tab shows what is installed and loaded, and unloads, deletes and keeps models loaded', async () => {
  const ollama = await scriptedOllama({ replies: ['Hi.'] });
  ollama.loaded = [
    {
      name: 'native:8b',
      size: 6e9,
      size_vram: 3e9,
      context_length: 8192,
      expires_at: new Date(Date.now() + 240_000).toISOString(),
    },
  ];
  const ui = await openApp(ollama);
  await ui.openTab('Models');
  await Promise.all(
    ['6.0 GB in memory · 50% on the GPU', '4.3B · 4.0 GB · context up to 8,192', 'vision'].map((text) => ui.sees(text)),
  );
  await ui.inspect('models');
  await ui.button('Unload native:8b').click();
  await ui.page.getByText('in memory').waitFor({ state: 'hidden' });
  await ui.button('Delete tiny:1b').click();
  await ui.button('Delete?').click();
  await ui.button('Delete tiny:1b').waitFor({ state: 'hidden' });
  await ui.openList('Keep a model loaded');
  await ui.page.keyboard.press('Escape');
  await ui.pick('Keep a model loaded', '60 minutes');
  await ui.page.keyboard.press('Escape');
  await ui.ask('Hi');
  await ui.sees('Hi.');
  expect([ollama.loaded, 'tiny:1b' in ollama.models, String(ollama.requests[0].keep_alive)]).toEqual([
    [],
    false,
    expect.stringMatching(/^(60m|3600)$/),
  ]);
});

test('a cloud model is marked in the picker and the chat, and gets nothing while the user types', async () => {
  const ollama = await scriptedOllama({ replies: ['From afar.'] });
  const ui = await openApp(ollama);
  await ui.openList('Model');
  await ui.page.getByRole('option', { name: /big:120b-cloud.*not on this computer/ }).click();
  await ui.sees("This model isn't on this computer");
  await ui.ask('Hi');
  await ui.sees('big:120b-cloud · not on this computer');
  expect(ollama.headStarts).toEqual([]);
  await ui.inspect('remote');

  // A chat keeps the model that was picked for it, and doesn't fall back on the cloud one when that is deleted.
  await ui.pick('Model', 'tiny:1b');
  await ui.button('New chat').click();
  await ui.pick('Model', 'big:120b-cloud');
  await ui.openTab('Models');
  await ui.button('Delete tiny:1b').click();
  await ui.button('Delete?').click();
  await ui.button('Delete tiny:1b').waitFor({ state: 'hidden' });
  await ui.menu('next-chat');
  await ui.button('Regenerate').click();
  await ui.button('Get a model').waitFor();
  expect(ollama.requests).toHaveLength(1);
});

test('with no Ollama, an OpenAI-compatible server is added and calls tools, and is asked nothing until the user does', async () => {
  const server = await scriptedOpenAi({ key: KEY, replies: [call('echo', { text: 'hi' }), 'It said hi.'] });
  const other = await scriptedOllama({ replies: ['From the other one.'] });
  const host = `127.0.0.1:${await freePort()}`;
  const ui = await openApp({ host, servers: { test: testServer().entry } });
  await ui.button('Use another server').click();
  await ui.inspect('endpoints-empty');
  await ui.button('Add an endpoint').click();
  await ui.pick('Kind', 'vLLM');
  await ui.field('Address').fill(server.url);
  await ui.field('API key').fill('wrong');
  await ui.button('Connect').click();
  await ui.page.getByRole('alert').getByText(/key/).waitFor();
  await ui.inspect('endpoint-form');
  await ui.field('API key').fill(KEY);
  await ui.button('Connect').click();
  await ui.button('Add an endpoint').click();
  await ui.field('Address').fill(other.host);
  await ui.field('Name').fill('Study');
  await ui.button('Connect').click();
  await ui.sees('7 models');
  await ui.inspect('endpoints');
  await ui.app.close();

  const asked = [server.seen.length, other.paths.length];
  const again = await openApp({ host, home: ui.home });
  await again.openList('Model');
  await again.inspect('picker-groups');
  await again.page.getByRole('option', { name: 'chat-1' }).click();
  await again.composer.fill('Say');
  await again.page.waitForTimeout(1000);
  expect([server.seen.length, other.paths.length]).toEqual(asked);
  await again.ask('Say hi');
  await again.sees('It said hi.');
  await again.button('Try another model').click();
  await again.page.getByRole('menuitem', { name: 'native:8b' }).click();
  await again.sees('From the other one.');
  expect(server.requests[1].messages.at(-1)).toMatchObject({ role: 'tool', content: 'test-server echo: hi' });
  expect(
    readFileSync(join(ui.home, 'wrenchy.db'), 'latin1') +
      JSON.stringify(await again.page.evaluate(() => window.electron.request('settings.get'))),
  ).not.toContain(KEY);
});
