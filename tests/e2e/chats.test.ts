import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { QUERIES, seedChats } from '../../bench/app/seed';
import { controlsOf, openApp } from '../support/app';
import { call, scriptedOllama } from '../support/scripted-ollama';
import { homeWith, tempFolder, testServer } from '../support/world';

const titles = (ui) => ui.page.getByRole('navigation').getByRole('link').allTextContents();
const shown = (ui) => ui.page.locator('.message > p, .markdown').allTextContents();
const link = (ui, name) => ui.page.getByRole('link', { name });

test('editing and regenerating make branches, and each is still there', async () => {
  const ollama = await scriptedOllama({
    replies: ['Paris.', 'Two million.', 'About 2.1 million.', 'Big.', 'Rome.', 'Yes.'],
  });
  const ui = await openApp(ollama);
  await ui.ask('Capital of France?');
  await ui.sees('20 tokens/s');
  await ui.ask('How big?');
  await ui.sees('Two million.');
  await ui.button('Regenerate').last().click();
  await ui.sees('About 2.1 million.');
  await ui.button('Try another model').last().click();
  await ui.inspect('other-model');
  await ui.page.getByRole('menuitem', { name: 'plain:4b' }).click();
  await ui.sees('3/3');
  expect(ollama.requests[3]).toMatchObject({ model: 'plain:4b' });
  expect(JSON.stringify(ollama.requests[3])).not.toContain('million');

  await ui.button('Edit').first().click();
  await ui.field('Edited text').fill('Capital of Italy?');
  await ui.inspect('editing');
  await ui.page.keyboard.press('Enter');
  await expect.poll(() => shown(ui)).toEqual(['Capital of Italy?', 'Rome.']);
  await ui.button('Previous version').click();
  await expect.poll(() => shown(ui)).toEqual(['Capital of France?', 'Paris.', 'How big?', 'Big.']);
  await ui.button('Previous version').last().click();
  await ui.sees('2/3');
  await ui.inspect('branches');
  await ui.ask('Sure?');
  await ui.sees('Yes.');
  expect(ollama.requests[5].messages.slice(-2).map(({ content }) => content)).toEqual(['About 2.1 million.', 'Sure?']);
});

test('chats are renamed, pinned and deleted with undo from the keyboard, and drafts survive a restart', async () => {
  const ollama = await scriptedOllama({ replies: ['One.', 'Two.'] });
  const ui = await openApp(ollama);
  const { keyboard } = ui.page;
  await ui.ask('First');
  await ui.sees('One.');
  await ui.composer.fill('half a thought');
  await ui.menu('new-chat');
  await expect.poll(() => ui.composer.inputValue()).toBe('');
  await ui.ask('Second');
  await ui.sees('Two.');

  await link(ui, 'Second').focus();
  await keyboard.press('ArrowDown');
  await keyboard.press('F2');
  await keyboard.type('Garden');
  await keyboard.press('Enter');
  await expect.poll(() => ui.page.locator(':focus').textContent()).toBe('Garden');
  await keyboard.press('Tab');
  await keyboard.press('Enter');
  await ui.page.getByRole('menuitem', { name: 'Rename' }).waitFor();
  await keyboard.press('ArrowDown');
  await ui.inspect('chat-menu');
  await keyboard.press('Enter');
  await expect.poll(() => titles(ui)).toEqual(['Garden', 'Second']);
  await link(ui, 'Second').press('Delete');
  await expect.poll(() => titles(ui)).toEqual(['Garden']);
  await ui.inspect('deleted');
  await ui.button('Undo').click();
  await ui.sees('Two.');
  await ui.button('New chat').click();
  await ui.composer.fill('typed just before quitting');
  await ui.app.close();

  const again = await openApp({ host: ollama.host, home: ui.home });
  expect([await titles(again), await again.composer.inputValue()]).toEqual([
    ['Garden', 'Second'],
    'typed just before quitting',
  ]);
  await again.menu('next-chat');
  await expect.poll(() => again.composer.inputValue()).toBe('half a thought');
  expect(ollama.requests).toHaveLength(2);
});

test('a reply goes on while another chat is read, and a second window shows, approves and stops it', async () => {
  let finish;
  const rest = new Promise((resolve) => (finish = resolve));
  const ollama = await scriptedOllama({
    replies: [{ text: 'Once upon ', rest }, 'Hi.', call('note', { text: 'a' }), { text: 'And then. ', hang: true }],
  });
  const ui = await openApp({ host: ollama.host, servers: { test: testServer().entry } });
  await ui.ask('A story');
  await ui.sees('Once upon');
  await ui.button('New chat').click();
  await ui.ask('Hello');
  await ui.sees('Hi.');
  finish('a time.');
  await ui.page.getByText('A reply in another chat has ended.').waitFor();
  await link(ui, 'A story').click();
  await ui.sees('Once upon a time.');

  await ui.ask('Note it');
  await ui.button('Allow once').waitFor();
  const [page] = await Promise.all([ui.app.waitForEvent('window'), ui.chatMenu('Open in its own window')]);
  const own = controlsOf(page);
  await own.button('Stop').waitFor();
  await own.button('Allow once').click();
  await own.sees('And then.');
  await own.inspect('own-window');
  await own.button('Stop').click();
  await Promise.all([ui, own].map((window) => window.sees('You stopped this reply.')));
  expect(await page.title()).toBe('A story');
  await Promise.all([page.waitForEvent('close'), ui.chatMenu('Delete')]);
});

test('search ignores accents, finds Chinese, and jumps into a long chat that pages both ways', async () => {
  const home = homeWith();
  await seedChats(home, { chats: 1, messagesPerChat: 400 });
  const ui = await openApp({ ...(await scriptedOllama({ replies: ['At the end.'] })), home });
  const words = ui.page.getByRole('combobox', { name: 'Words to find' });
  const articles = ui.page.getByRole('article');
  await ui.menu('search');
  for (const [query, match] of [
    ['MANANA', /^mañana$/i],
    [QUERIES.chinese, QUERIES.chinese],
    [QUERIES.rare, QUERIES.rare],
  ]) {
    await words.fill(query);
    await expect.poll(() => ui.page.locator('mark').first().textContent()).toMatch(match);
  }
  await words.press('ArrowDown');
  await words.press('ArrowDown');
  await ui.inspect('search');
  await words.press('Enter');
  const found = ui.page.locator('.found');
  await found.getByText(QUERIES.rare).waitFor();
  const top = async () => Math.round((await found.boundingBox()).y);
  expect(await top()).toSatisfy((y) => y > 0 && y < 500);
  await ui.inspect('found');

  for (const end of [0, 1e6]) {
    const count = await articles.count();
    await ui.page.locator('.messages').evaluate((box, top) => box.scrollTo({ top }), end);
    await expect.poll(() => articles.count()).toBe(count + 30);
    expect(
      await ui.page
        .locator('.messages')
        .evaluate((box) => Math.min(box.scrollTop, box.scrollHeight - box.scrollTop - box.clientHeight)),
    ).toBeGreaterThan(500);
  }
  await ui.ask('Where are we?');
  await ui.sees('At the end.');
  expect(await articles.count()).toBe(30);
});

test('chats are exported as Markdown and JSON, and the JSON restores them elsewhere', async () => {
  const ollama = await scriptedOllama({ replies: ['Old answer.', 'New answer.'] });
  const folder = tempFolder();
  const ui = await openApp(ollama);
  await ui.ask('A question');
  await ui.button('Regenerate').click();
  await ui.sees('2/2');
  await ui.answerDialogWith(join(folder, 'chat.md'));
  await ui.chatMenu('Export as Markdown');
  await ui.sees('Exported 1 chat.');
  expect(readFileSync(join(folder, 'chat.md'), 'utf8')).toMatch(/A question[^]*New answer/);
  await ui.answerDialogWith(join(folder, 'all.json'));
  await ui.menu('export');
  await expect.poll(() => readFileSync(join(folder, 'all.json'), 'utf8')).toContain('Old answer.');

  const other = await openApp(ollama);
  await other.answerDialogWith(join(folder, 'chat.md'));
  await other.menu('import');
  await other.page.getByRole('alert').getByText('chat.md').waitFor();
  await other.answerDialogWith(join(folder, 'all.json'));
  await other.menu('import');
  await link(other, 'A question').click();
  await other.button('Previous version').click();
  await other.sees('Old answer.');
});

test("a chat's options reach the model, stay with that chat, and save as a preset", async () => {
  const ollama = await scriptedOllama({ replies: ['Arr.', 'Hello.', 'Arr again.'] });
  const ui = await openApp(ollama);
  await ui.pick('Model', 'thinker:8b');
  await ui.button('Chat options').click();
  const typed = {
    'System prompt': 'Talk like a pirate.',
    Temperature: '0.25',
    top_k: '7',
    top_p: '0.5',
    'Reply length in tokens': '300',
    'Name of the preset': 'Pirate',
  };
  for (const [name, value] of Object.entries(typed)) await ui.field(name).fill(value);
  await ui.pick('Context size', '4,096');
  await ui.pick('Thinking', 'Off');
  await ui.button('Save as a preset').click();
  await ui.button('Use Pirate').waitFor();
  await ui.inspect('options');
  await ui.button('Save').click();
  await ui.ask('Hi');
  await ui.sees('Arr.');
  await ui.button('New chat').click();
  await ui.pick('Model', 'native:8b');
  await ui.ask('Hi again');
  await ui.sees('Hello.');
  await ui.button('New chat').click();
  await ui.button('Pirate').click();
  await ui.sees('This chat now uses "Pirate"');
  await ui.ask('And again');
  await ui.sees('Arr again.');

  const pirate = {
    model: 'thinker:8b',
    think: false,
    options: { temperature: 0.25, top_k: 7, top_p: 0.5, num_predict: 300, num_ctx: 4096 },
  };
  expect(ollama.requests).toMatchObject([pirate, { model: 'native:8b', options: { num_ctx: 8192 } }, pirate]);
  expect(ollama.requests.map(({ messages }) => messages[0].content.includes('pirate'))).toEqual([true, false, true]);
  await link(ui, 'Hi again').click();
  await expect.poll(() => ui.field('Model').inputValue()).toBe('native:8b');
});

test('maths is typeset and prices are not, and Enter during composition sends nothing', async () => {
  const text =
    'It costs $5 or $10. The area is $\\pi r^2$, or \\(A\\):\n\n$$\n\\int_0^r 2\\pi x\\,dx\n+ 0\n$$\n\n\\[ \\frac{a}{b} \\]\n\n$\\href{https://example.com}{x}$\n\n- [x] done';
  const ollama = await scriptedOllama({ replies: [text] });
  const ui = await openApp(ollama);
  const devTools = await ui.page.context().newCDPSession(ui.page);
  await ui.composer.focus();
  await devTools.send('Input.imeSetComposition', { text: 'にほん', selectionStart: 3, selectionEnd: 3 });
  await devTools.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', key: 'Enter', windowsVirtualKeyCode: 229 });
  await devTools.send('Input.insertText', { text: '日本' });
  await ui.composer.press('Enter');
  await ui.sees('It costs $5 or $10.');
  await expect
    .poll(() => Promise.all(['.katex', '.katex-display', '.markdown a'].map((what) => ui.page.locator(what).count())))
    .toEqual([5, 2, 0]);
  expect(ollama.requests.map(({ messages }) => messages.at(-1).content)).toEqual(['日本']);
  await ui.inspect('maths');
});
