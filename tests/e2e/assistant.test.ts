import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { controlsOf, openApp } from '../support/app';
import { listening } from '../support/gateway';
import { call, scriptedOllama } from '../support/scripted-ollama';
import { promptOf } from '../support/services';
import { NOTES, tempFolder } from '../support/world';

test('a project keeps its folder, instructions and memories, and a turn in it becomes a routine', async () => {
  const write = call('write_file', { path: 'vet.txt', content: 'Dr Lind' });
  const replies = [call('remember', { fact: 'My vet is Dr Lind' }), 'Noted.', 'Dr Lind.', write, 'Written.'];
  const ollama = await scriptedOllama({ replies });
  const [ui, folder] = [await openApp({ host: ollama.host }), tempFolder(NOTES, 'Pets')];
  const { page } = ui;
  await ui.answerDialogWith(folder);
  await ui.button('New project').click();
  const dialog = page.getByRole('dialog');
  await page.getByLabel('Name').fill('Animals');
  await ui.button('Add a folder', dialog).click();
  await ui.button('Remove Pets').waitFor();
  await page.getByLabel('Instructions').fill('Be brief.');
  await ui.inspect('project-form');
  await ui.button('Save').click();
  await page.getByRole('heading', { name: 'Animals' }).waitFor();
  await ui.ask('My vet is Dr Lind');
  await ui.sees('Remembered: My vet is Dr Lind');
  await ui.sees('Noted.');
  await ui.inspect('remembered');

  await ui.button('New chat').click();
  await ui.ask('Who is my vet?');
  await ui.button('Memory').click();
  expect(promptOf(ollama.requests.at(-1))).toMatch(/Be brief[^]*notes\.txt[^]*- My vet is Dr Lind/);
  await ui.button('Edit', dialog).click();
  await page.getByLabel('Fact', { exact: true }).fill('My vet is Dr Berg');
  await ui.pick('Where it holds', 'Everywhere');
  await ui.button('Save').click();
  await ui.sees('My vet is Dr Berg');
  await ui.inspect('memory');
  await ui.button('Close').click();

  await ui.button('Save as a routine').click();
  await page.getByLabel('Name').fill('Vet note');
  await page.getByLabel('Request').fill('Write my {who} into a file');
  await page.getByLabel('{who}').fill('vet');
  await ui.pick('On a schedule', 'Every Monday');
  await ui.inspect('routine-form');
  await ui.button('Save').click();
  await ui.sees(/09:00.*Monday/);
  await ui.inspect('routines');
  await ui.button('Run Vet note').click();
  await ui.button('Run').click();
  await ui.sees('"Vet note" needs your approval.');
  await ui.button('Allow once').click();
  await ui.sees('"Vet note" is done.');
  expect(existsSync(join(folder, 'vet.txt'))).toBe(true);
  await page.locator('.changes').getByRole('button', { name: /Show/ }).click();
  await page.getByRole('complementary').getByText('Dr Lind').waitFor();
});

test('the web is switched on by the globe, cites its page, and shows an address that the model wrote', async () => {
  const url = await listening((_, response) =>
    response.writeHead(200, { 'content-type': 'text/html' }).end('<p>The pool closes at 19:45.</p>'),
  );
  const replies = [
    call('fetch_page', { url: `${url}/pool` }),
    call('fetch_page', { url: `${url}/?code=4417` }),
    'It closes at 19:45.',
  ];
  const ui = await openApp({ host: (await scriptedOllama({ replies })).host });
  await ui.button('Web').click();
  await ui.button('Web settings').click();
  await ui.pick('Search provider', 'Brave');
  await ui.button('Save').click();
  await ui.sees('This provider needs a key.');
  await ui.inspect('web-settings');
  await ui.button('Close').click();
  await expect.poll(() => ui.toolCount(), { timeout: 20_000 }).toBe('2');
  await ui.ask(`When does it close? ${url}/pool`);
  await ui.sees('The model wrote this address itself.');
  expect(await ui.button('Always allow').count()).toBe(0);
  await ui.inspect('web-approval');
  await ui.button('Deny').click();
  const opened = await ui.watchOpening();
  await ui.page.getByRole('group', { name: 'Sources' }).getByRole('button').click();
  await expect.poll(opened).toEqual([`${url}/pool`]);
});

test('a skill is added from a folder and called with a slash, and the summary of a long chat can be corrected', async () => {
  const long = 'Rain fell on the hills. '.repeat(500);
  const ollama = await scriptedOllama({ replies: ['Minutes.', long, long, long, 'Short.'] });
  const ui = await openApp({ host: ollama.host });
  await ui.answerDialogWith(
    tempFolder({
      'SKILL.md': '---\nname: minutes\ndescription: Writes the minutes of a meeting.\n---\nList who came.',
    }),
  );
  await ui.button('Assistant').click();
  await ui.page.getByRole('tab', { name: 'Skills' }).click();
  await ui.button('Add from a folder').click();
  await ui.sees('Writes the minutes of a meeting.');
  await ui.inspect('skills');
  await ui.button('Close').click();
  await ui.composer.fill('/min');
  await ui.page.getByRole('option', { name: /minutes/ }).click();
  await ui.composer.press('Enter');
  await ui.sees('Using the skill minutes.');

  const say = async (text) => (
    await ui.button('Send').waitFor(),
    await ui.ask(text),
    await ui.sees(text),
    await ui.button('Send').waitFor()
  );
  for (const text of ['First more', 'Second more', 'Third more', 'Fourth more']) await say(text);
  await ui.page.getByText('Summary of the earlier messages').click();
  await ui.page.getByRole('textbox', { name: 'Summary' }).fill('- It was sunny.');
  await ui.inspect('summary');
  await ui.button('Save').click();
  await expect.poll(() => ui.button('Save').isDisabled()).toBe(true);
  ollama.replies.push('Fine.');
  await say('Fifth more');
  expect(promptOf(ollama.requests.at(-1))).toContain('- It was sunny.');
});

test('the hotkey is held until it is switched off, and its small window answers in a new chat', async () => {
  const ui = await openApp({ host: (await scriptedOllama({ replies: ['Lima.'] })).host });
  const isHeld = () => ui.app.evaluate(({ globalShortcut }) => globalShortcut.isRegistered('Alt+Shift+Space'));
  await expect.poll(isHeld).toBe(true);
  await ui.page.evaluate(() => window.electron.request('settings.update', { hotkey: '' }));
  await expect.poll(isHeld).toBe(false);
  await ui.app.evaluate(({ globalShortcut }) => void (globalShortcut.register = (_, press) => (press(), true)));
  const [page] = await Promise.all([
    ui.app.waitForEvent('window'),
    ui.page.evaluate(() => window.electron.request('settings.update', { hotkey: 'Control+Alt+Space' })),
  ]);
  const small = controlsOf(page);
  await small.ask('The capital of Peru?');
  await small.sees('Lima.');
  await small.inspect('quick');
  await ui.sees('The capital of Peru?');
});
