import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openApp } from '../support/app';
import { call, scriptedOllama } from '../support/scripted-ollama';
import { testServer } from '../support/world';

const SHOP = { shop: { command: 'wrenchy-example', args: ['shop'], trusted: true } };

test('the shop is one click, its shortcuts answer without a model, and the model can be asked instead', async () => {
  const ollama = await scriptedOllama({ replies: ['The model speaks.'] });
  const ui = await openApp(ollama);
  await ui.openTab('MCP Manager');
  await ui.button('Add a server').click();
  await ui.page.getByRole('tab', { name: 'Catalogue' }).click();
  await ui.button('Add Shop (example)').click();
  await ui.button('5 tools').waitFor();
  await ui.page.getByRole('tab', { name: 'Shortcuts' }).click();
  await ui.field('Try a question').fill("don't list the products");
  await ui.sees('This goes to the model.');
  await ui.field('Try a question').fill('pedidos pendientes');
  await ui.sees('calls get_orders');
  await ui.inspect('shortcuts');
  await ui.page.keyboard.press('Escape');

  await ui.ask('¿Cuál es el precio de las empanadas?');
  await ui.page
    .locator('.markdown')
    .getByText(/empanadas/i)
    .first()
    .waitFor();
  await ui.sees('Shortcut:');
  expect(ollama.requests).toEqual([]);
  await ui.inspect('shortcut-reply');
  await ui.button('Ask the model instead').click();
  await Promise.all([ui.sees('The model speaks.'), ui.sees('2/2')]);
});

test('a shortcut is made in its tab with the tester, and works when there is no model at all', async () => {
  const ui = await openApp({ ...(await scriptedOllama({ models: {} })), servers: SHOP });
  await ui.button('Go on without a model').click();
  await expect.poll(() => ui.toolCount()).toBe('5');
  await ui.openTab('Shortcuts');
  await ui.button('Add a shortcut').click();
  await ui.field('Name').fill('Open work');
  await ui.pick('Tool', 'get_orders (shop)');
  await ui.field('Phrases').fill('what is {status} at the counter');
  await ui.page.locator('summary').getByText('{status}').click();
  await ui.field('Words that stand for values').fill('waiting = pending');
  await ui.field('limit').fill('2');
  await ui.field('Try a question').fill('What is WAITING at the counter?');
  await ui.button('Show the answer').click();
  await ui.page.getByRole('table').waitFor();
  await ui.inspect('shortcut-form');
  await ui.button('Save').click();
  await ui.button('Edit Open work').waitFor();
  expect(JSON.parse(readFileSync(join(ui.home, 'shortcuts.json'), 'utf8')).shortcuts).toEqual([
    {
      name: 'Open work',
      phrases: ['what is {status} at the counter'],
      server: 'shop',
      tool: 'get_orders',
      arguments: { limit: 2 },
      slots: { status: { values: { waiting: 'pending' } } },
    },
  ]);
  await ui.page.keyboard.press('Escape');
  await ui.ask('what is waiting at the counter');
  await expect.poll(() => ui.page.getByRole('cell', { name: 'pending' }).count()).toBe(2);
  await ui.inspect('shortcut-table');
});

test('a finished call is saved as a shortcut, and policy still applies to it', async () => {
  const ollama = await scriptedOllama({ replies: [call('note', { text: 'milk' }), 'Noted.'] });
  const server = testServer();
  const ui = await openApp({ host: ollama.host, servers: { test: server.entry } });
  await ui.ask('Jot down milk');
  await ui.button('Allow once').click();
  await ui.sees('Noted.');
  await ui.page.locator('summary').getByText('Ran note').click();
  await ui.button('Save as shortcut').click();
  expect(await ui.field('Phrases').inputValue()).toBe('Jot down {text}');
  await ui.button('Save').click();
  await ui.button('Add a shortcut').waitFor();
  await ui.page.keyboard.press('Escape');
  await ui.ask('jot down Eggs!');
  await ui.page.getByRole('group', { name: 'Approve note' }).getByText('Eggs', { exact: true }).waitFor();
  await ui.button('Allow once').click();
  await ui.button('Ask the model instead').waitFor();
  expect(ollama.requests).toHaveLength(2);
});
