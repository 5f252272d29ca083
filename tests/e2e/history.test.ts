import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openApp } from '../support/app';
import { call, scriptedOllama } from '../support/scripted-ollama';
import { namesIn, NOTES, SIXTY, tempFolder } from '../support/world';

test('History lists the turns, says what is in the way, and undoes and redoes a turn or a file', async () => {
  const folder = tempFolder({ ...NOTES, ...SIXTY });
  const original = namesIn(folder);
  const edit = { path: 'Text/notes.txt', edits: [{ oldText: 'Thursday', newText: 'Friday' }] };
  const ui = await openApp(
    await scriptedOllama({
      replies: [call('move_files', { group_by: 'type' }), 'Sorted.', call('edit_file', edit), 'Corrected.'],
    }),
  );
  await ui.button('History').click();
  await ui.sees('Nothing has been changed yet');
  await ui.inspect('history-empty');
  await ui.page.keyboard.press('Escape');
  await ui.chooseFolder(folder);
  for (const [request, reply] of [
    ['Sort these by type', 'Sorted.'],
    ['The plumber now comes on Friday', 'Corrected.'],
  ]) {
    await ui.button('New chat').click();
    await ui.ask(request);
    await ui.button('Allow once').click();
    await ui.sees(reply);
  }

  await ui.button('History').click();
  const dialog = ui.page.getByRole('dialog');
  const button = (name) => ui.button(name, dialog);
  const choose = (name) => dialog.getByRole('option', { name }).click();
  await ui.sees('+The plumber comes on Friday.');
  await ui.inspect('history-diff');
  await choose('Sort these by type');
  await ui.sees('A later change is in the way.');
  await ui.inspect('history-blocked');
  await button('Show that change').click();
  await ui.sees('+The plumber comes on Friday.');
  await button('Undo').click();
  await button('Redo').waitFor();
  expect(readFileSync(join(folder, 'Text/notes.txt'), 'utf8')).toBe(NOTES['notes.txt']);

  await choose('Sort these by type');
  await button('Undo IMG_2016.JPG').click();
  await ui.sees('Partly undone');
  await ui.field('Filter by file').fill('song');
  await button('Undo these files').click();
  await button('Redo these files').waitFor();
  expect(namesIn(folder).filter((name) => !name.includes('/'))).toHaveLength(11);
  await ui.inspect('history-filtered');
  await ui.field('Filter by file').fill('');
  writeFileSync(join(folder, 'Text/note-2016.txt'), 'mine');
  await button('Undo').click();
  await button('Undo them anyway').waitFor();
  await ui.inspect('history-conflict');
  await button('Undo them anyway').click();
  await expect.poll(() => namesIn(folder)).toEqual(original);

  await button('Open the chat').click();
  await ui.sees('Undone Moved 61 files');
  await ui.button('Redo').click();
  await expect.poll(() => namesIn(folder)).toContain('Audio/');
});

test('reading a secret file asks, and the folder can be told to allow it', async () => {
  const read = call('read_document', { path: '.env' });
  const ollama = await scriptedOllama({ replies: [read, 'I was not allowed.', read, 'It is set.'] });
  const ui = await openApp(ollama);
  await ui.chooseFolder(tempFolder({ ...NOTES, '.env': 'TOKEN=hunter2' }));
  await ui.ask('Is the token set?');
  await ui.sees('Hidden, or may hold keys or passwords: .env.');
  await ui.inspect('private');
  await ui.button('Deny').click();
  await ui.sees('I was not allowed.');
  expect(JSON.stringify(ollama.requests)).not.toContain('hunter2');
  await ui.openTab('General');
  await ui.field('Allow them in Documents').click();
  await ui.inspect('private-settings');
  await ui.page.keyboard.press('Escape');
  await ui.ask('And now?');
  await ui.sees('It is set.');
  expect(JSON.stringify(ollama.requests.at(-1))).toContain('hunter2');
});
