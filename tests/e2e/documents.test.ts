import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openApp } from '../support/app';
import { pdfOf, xlsxOf } from '../support/documents';
import { scanOf } from '../support/pages';
import { call, scriptedOllama } from '../support/scripted-ollama';
import { ROOT, tempFolder, testServer } from '../support/world';

const LEASE = pdfOf([
  'Lease of the flat on Mill Street.',
  'The deposit is 1,450 euros, and is paid back within thirty days.',
]);
const tree = (folder) => readdirSync(folder, { recursive: true }).sort();

test('answers from a PDF and a spreadsheet are cited, and a click shows the place', async () => {
  const folder = tempFolder({
    'lease.pdf': LEASE,
    'costs.xlsx': xlsxOf({
      March: [
        ['Item', 'Amount'],
        ['Rent', 900],
        ['Power', 61.5],
      ],
    }),
  });
  const ollama = await scriptedOllama({
    replies: [
      call('search_documents', { query: 'deposit' }),
      'The deposit is 1,450 euros.',
      call('query_tables', { paths: ['costs.xlsx'], sql: 'SELECT sum(Amount) FROM costs' }),
      'They come to 961.5.',
    ],
  });
  const ui = await openApp(ollama);
  const opened = await ui.watchOpening();
  await ui.chooseFolder(folder);
  await ui.ask('How much is the deposit?');
  await ui.button('lease.pdf page 2').click();
  await ui.page.locator('.paper .marked').first().waitFor();
  await ui.inspect('preview-pdf');
  await ui.button('Open').click();
  await ui.ask('What do the costs add up to?');
  await ui.button('costs.xlsx sheet March').click();
  await ui.page.getByRole('columnheader', { name: 'Amount' }).click();
  await expect.poll(() => ui.page.getByRole('cell').allTextContents()).toEqual(['Power', '61.5', 'Rent', '900']);
  await ui.button('Show in folder').click();
  await expect.poll(opened).toEqual([join(folder, 'lease.pdf'), join(folder, 'costs.xlsx')]);
  expect(ollama.requests[3].messages.at(-1).content).toContain('961.5');
  await ui.page.getByRole('group', { name: 'Queries' }).getByText('FROM').waitFor();
  await ui.inspect('citations');
});

test('sixty files are sorted with one approval, and put back with one click after a restart', async () => {
  const names = Array.from(
    { length: 62 },
    (_, index) => `scan-${String(index).padStart(2, '0')}.${['pdf', 'jpg', 'txt'][index % 3]}`,
  );
  const folder = tempFolder(Object.fromEntries(names.map((name) => [name, name])));

  const ollama = await scriptedOllama({
    replies: [call('move_files', { pattern: '*', group_by: 'type' }), 'Sorted.', 'They are where they were.'],
  });
  const ui = await openApp(ollama);
  await ui.chooseFolder(folder);
  await ui.ask('Sort these by type');
  await ui.page.getByRole('checkbox', { name: /scan-03.pdf/ }).uncheck();
  await ui.sees('Moves 61 of 62 files');
  await ui.inspect('plan');
  // When it has to ask again, what was unticked stays so.
  rmSync(join(folder, names.pop()));
  await ui.button('Allow once').click();
  await ui.sees('Moves 60 of 61 files');
  await ui.sees('The files have changed');
  await ui.button('Allow once').click();
  await ui.sees('Changed Moved 60 files into 3 folders');
  expect(readdirSync(folder).sort()).toEqual(['Images', 'PDFs', 'Text', 'scan-03.pdf']);
  await ui.inspect('sorted');
  await ui.app.close();

  const again = await openApp({ host: ollama.host, home: ui.home });
  await again.page.getByRole('link', { name: 'Sort these by type' }).click();
  await again.button('Undo').click();
  await again.sees('Undone Moved 60 files');
  expect(tree(folder)).toEqual(names);
  await again.ask('Where are they now?');
  await again.sees('They are where they were.');
  expect(JSON.stringify(ollama.requests[2].messages)).toContain('the user has undone it');
});

test('an overwrite shows its diff and warns, asks again when the file changes, and undo asks before it drops a later edit', async () => {
  const before = 'Shopping\r\nmilk\r\neggs\r\nflour\r\nbutter\r\nsugar\r\n';
  const folder = tempFolder({ 'list.txt': before });
  const path = join(folder, 'list.txt');
  const writes = [
    { name: 'write_file', arguments: { path: 'list.txt', content: 'Shopping\ntea\n' } },
    { name: 'write_file', arguments: { path: 'new.txt', content: 'Hello\n' } },
  ];
  const ui = await openApp(
    await scriptedOllama({ replies: [{ calls: writes.slice(0, 1) }, { calls: writes }, 'Done.'] }),
  );
  await ui.chooseFolder(folder);
  await ui.ask('Add tea');
  // The first try went back to the model, which insists.
  await ui.sees('lines that you did not mention');
  await Promise.all([ui.sees('Overwrites list.txt'), ui.sees(/This drops 8\d% of/)]);
  expect([await ui.page.locator('.diff del').count(), await ui.page.locator('.diff ins').allTextContents()]).toEqual([
    5,
    ['+tea'],
  ]);
  await ui.inspect('diff');
  writeFileSync(path, `${before}jam\r\n`);
  await ui.button('Allow once').click();
  await Promise.all([ui.sees('The files have changed since you were asked'), ui.sees('-jam')]);
  await ui.button('Allow once').click();
  await ui.sees('Creates new.txt');
  await ui.button('Allow once').click();
  await ui.button('Undo all').waitFor();
  expect(readFileSync(path, 'utf8')).toBe('Shopping\r\ntea\r\n');

  writeFileSync(path, 'My own edit');
  await ui.button('Undo all').click();
  await ui.sees('list.txt: It was edited since.');
  expect([tree(folder), readFileSync(path, 'utf8')]).toEqual([['list.txt'], 'My own edit']);
  await ui.inspect('conflict');
  await ui.button('Undo them anyway').click();
  await expect.poll(() => readFileSync(path, 'utf8')).toBe(`${before}jam\r\n`);
});

test("a call that can't be undone says so before it runs", async () => {
  const ui = await openApp({
    ...(await scriptedOllama({ replies: [call('note', { text: 'a' })] })),
    servers: { test: testServer().entry },
  });
  await ui.ask('Note it');
  await ui.sees("Wrenchy can't undo this.");
  await ui.inspect('no-undo');
});

test('files are picked, dropped and pasted, and each that is of no use says why', async () => {
  const ollama = await scriptedOllama({ replies: ['I have read them.'] });
  const ui = await openApp(ollama);
  const folder = tempFolder({
    'lease.pdf': LEASE,
    'scan.pdf': await scanOf(['The keys are handed over on Monday.']),
    'locked.pdf': pdfOf(['Secret'], { locked: true }),
  });
  const deliver = (how, name, type, bytes) =>
    ui.composer.evaluate(
      (composer, [how, name, type, bytes]) => {
        const data = new DataTransfer();
        data.items.add(new File([new Uint8Array(bytes)], name, { type }));
        const options = { bubbles: true, cancelable: true, dataTransfer: data, clipboardData: data };
        composer.dispatchEvent(how === 'drop' ? new DragEvent(how, options) : new ClipboardEvent(how, options));
      },
      [how, name, type, [...bytes]],
    );
  const [chooser] = await Promise.all([ui.page.waitForEvent('filechooser'), ui.menu('attach')]);
  await chooser.setFiles(readdirSync(folder).map((name) => join(folder, name)));
  await Promise.all([
    ui.sees(/scan\.pdf .*scan/),
    ui.sees('locked.pdf is locked with a password'),
    ui.button('Remove lease.pdf').waitFor(),
  ]);
  await ui.inspect('attachment-problems');
  await deliver('drop', 'café.txt', 'text/plain', Buffer.from('Crème brûlée', 'latin1'));
  await ui.button('Remove café.txt').waitFor();
  await deliver('paste', 'image.png', 'image/png', readFileSync(join(ROOT, 'resources', 'icons', 'icon.png')));
  await ui.sees("native:8b can't see images");
  await ui.inspect('attachments');
  await ui.pick('Model', 'plain:4b');
  await ui.page.getByText("can't see images").waitFor({ state: 'hidden' });
  await ui.ask('What are these?');
  await ui.sees('I have read them.');
  expect(ollama.requests[0].messages.at(-1)).toMatchObject({
    content: expect.stringMatching(/\[page 2\]\s+The deposit[^]*Crème brûlée/),
    images: [expect.stringMatching(/^iVBOR/)],
  });
  expect(await ui.button('Remove lease.pdf').count()).toBe(0);
  await ui.inspect('attached');
});
