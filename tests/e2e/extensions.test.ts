import { expect, test } from 'vitest';
import { openApp } from '../support/app';
import { bundleOf } from '../support/bundles';
import { listening } from '../support/gateway';
import { call, scriptedOllama } from '../support/scripted-ollama';
import { modernServer, official } from '../support/world';

const frameOf = async ({ page }) => {
  await expect.poll(() => page.frames().at(-1).url(), { timeout: 20_000 }).toMatch(/^wrenchy-app:/);
  return page.frames().at(-1);
};

test('a published app shows its result, asks before it calls, follows the theme and comes back with its chat', async () => {
  const { host } = await scriptedOllama({ replies: [call('get-time'), 'There it is.'] });
  const servers = { clock: { command: process.execPath, args: [official('basic-vanillajs'), '--stdio'] } };
  const ui = await openApp({ host, servers });
  await expect.poll(() => ui.toolCount(), { timeout: 20_000 }).toBe('1');
  await ui.ask('What time is it?');
  await ui.button('Allow once').click();
  const timeIn = async () => (await frameOf(ui)).locator('#server-time').textContent();
  await expect.poll(timeIn).toMatch(/^20\d\d-/);
  const [first, frame] = [await timeIn(), await frameOf(ui)];
  await ui.button('Get Server Time', frame).click();
  await ui.sees('The interface wants to run get-time.');
  await ui.inspect('app');
  await ui.button('Allow once').click();
  await expect.poll(timeIn).not.toBe(first);
  await ui.page.evaluate(() => window.electron.request('settings.update', { theme: 'dark' }));
  await expect.poll(() => frame.evaluate(() => document.documentElement.dataset.theme)).toBe('dark');

  const opened = await ui.watchOpening();
  await ui.button('Open Link', frame).click();
  await ui.sees('The interface wants to open this address.');
  expect(await opened()).toEqual([]);
  await ui.button('Open in the browser').click();
  await expect.poll(opened).toHaveLength(1);
  await ui.button('Send Message', frame).click();
  await ui.button('Put it in my message').click();
  expect(await ui.composer.inputValue()).not.toBe('');

  await ui.button('New chat').click();
  await ui.page.getByRole('navigation').getByText('What time is it?').click();
  await expect.poll(timeIn).toBe(first);
});

test('an app has no Node, no way to the window, and only the addresses that it declared', async () => {
  const reached = [];
  const answer = (name) =>
    listening(
      (_, response) => (reached.push(name), response.writeHead(200, { 'access-control-allow-origin': '*' }).end()),
    );
  const [declared, other] = [await answer('declared'), await answer('other')];
  const { host } = await scriptedOllama({ replies: [call('show'), 'Shown.'] });
  const ui = await openApp({
    host,
    servers: { modern: modernServer({ CSP: JSON.stringify({ connectDomains: [declared] }) }) },
  });
  await expect.poll(() => ui.toolCount(), { timeout: 20_000 }).toMatch(/^[1-9]/);
  await ui.ask('Show it');
  await ui.button('Allow once').click();
  await ui.sees(`This interface may contact ${declared}.`);
  const frame = await frameOf(ui);
  const found = await frame.evaluate(
    async ([declared, other]) => {
      const tries = [
        () => parent.electron,
        () => fetch(declared),
        () => fetch(other),
        () => fetch('wrenchy://app/index.html'),
        () => (top.location = other),
      ];
      const outcomes = await Promise.allSettled(tries.map(async (attempt) => attempt()));
      return [
        typeof require,
        typeof process,
        typeof window.electron,
        window.open(other),
        ...outcomes.map(({ status }) => status),
      ];
    },
    [declared, other],
  );
  expect(found).toEqual([
    'undefined',
    'undefined',
    'undefined',
    null,
    'rejected',
    'fulfilled',
    'rejected',
    'rejected',
    'rejected',
  ]);
  await frame.evaluate((other) => void (location.href = other), other);
  await expect.poll(() => ui.errors.join()).toContain('frame-src');
  expect(reached).toEqual(['declared']);
  ui.errors.length = 0;
});

test('a bundle is dropped, set up, updated and removed', async () => {
  const ui = await openApp({ host: (await scriptedOllama()).host });
  const drop = async (bytes, target) => {
    const dataTransfer = await ui.page.evaluateHandle(
      (content) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([new Uint8Array(content)], 'notes.mcpb'));
        return transfer;
      },
      [...bytes],
    );
    await ui.page.dispatchEvent(target, 'drop', { dataTransfer });
  };
  await ui.composer.waitFor();
  await drop(bundleOf({}, { '../x': 'x' }), '.chat');
  await ui.sees('leads outside itself: ../x');
  await ui.button('Dismiss').click();
  await drop(bundleOf(), '.chat');
  await ui.sees('node ./server/index.mjs <folders>');
  await ui.inspect('bundle');
  await ui.button('Install').click();
  await ui.sees('"Access phrase" needs a value.');
  await ui.field('Access phrase *').fill('open sesame');
  await ui.button('Install').click();
  await ui.sees('11 tools');
  await ui.inspect('bundle-installed');
  await drop(bundleOf({ version: '2.0.0' }), '.settings-panel');
  await ui.sees('This replaces version 1.0.0');
  await ui.button('Update').click();
  await ui.button('Edit field-notes').click();
  await ui.sees('Version 2.0.0.');
  await ui.button('Cancel').click();
  await ui.button('Remove field-notes').click();
  await ui.button('Remove?').click();
  await ui.sees('No servers yet');
});
