/** `wrenchy history`, `undo` and `redo`, and commands that change one file at the same time. */
import { execFile } from 'node:child_process';
import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { startFiles } from '../support/changes';
import { turn } from '../support/store';
import { BUILD, namesIn } from '../support/world';

const write = (path, content = 'model') => ['write_file', { path, content }];

async function start(contents) {
  const files = await startFiles(contents);
  const env = { ...process.env, WRENCHY_HOME: files.services.home };
  const wrenchy = (...args) =>
    new Promise((resolve) =>
      execFile(process.execPath, [join(BUILD, 'cli.js'), ...args], { env }, (error, stdout, stderr) =>
        resolve(`${error?.code ?? 0} ${stdout}${stderr}`),
      ),
    );
  return { ...files, wrenchy };
}

test('undo takes back the last turn, then the one before, needs --yes to go over a later edit, and redo goes the other way', async () => {
  const { wrenchy, ...files } = await start({ 'a.txt': 'a' });
  await files.run(...write('a.txt'), { turnId: 'first' });
  await files.run(...write('b.txt'), { turnId: 'second' });
  await files.run('move_file', { source: 'b.txt', destination: 'c.txt' }, { turnId: 'second' });
  expect(await wrenchy('undo')).toBe('0 Moved c.txt back to b.txt\nRemoved b.txt\n');
  files.write('a.txt', 'mine');
  expect([await wrenchy('undo'), files.read('a.txt')]).toEqual([
    expect.stringMatching(/^1 a.txt was left[^]*--yes/),
    'mine',
  ]);
  expect([await wrenchy('undo', '--yes'), files.tree()]).toEqual([
    expect.stringMatching(/^0 Restored a.txt/),
    files.original,
  ]);
  expect(await wrenchy('undo')).toMatch(/^1 There is nothing to undo/);
  expect([await wrenchy('redo'), await wrenchy('redo'), await wrenchy('redo')]).toEqual([
    '0 Wrote a.txt\n',
    '0 Wrote b.txt\nMoved b.txt to c.txt\n',
    '1 There is nothing to redo.\n',
  ]);
});

test("history gives each turn's request and ids, by which a turn or one file is undone", async () => {
  const { wrenchy, ...files } = await start({ 'a.txt': 'a', 'b.txt': 'b' });
  const { chat, reply } = await files.services.turns.begin(turn('Tidy up'));
  await files.run('move_files', { pattern: '*', to: 'Old' }, { turnId: reply.id });
  await files.run(...write('new.txt'), { turnId: undefined });
  const [alone, tidied] = JSON.parse((await wrenchy('history', '--json')).slice(2));
  expect([alone.request, tidied]).toMatchObject([
    undefined,
    {
      id: reply.id,
      request: 'Tidy up',
      chat: { id: chat.id },
      state: 'made',
      files: [{ kind: 'move', path: 'a.txt', to: 'Old/a.txt' }, {}],
    },
  ]);
  const listed = await wrenchy('history', files.at('Old/b.txt'));
  const [, id] = /(\S+) {2}Moved b.txt to Old\/b.txt/.exec(listed);
  expect(listed).not.toMatch(/a\.txt|new\.txt/);
  expect(await wrenchy('undo', id)).toBe('0 Moved Old/b.txt back to b.txt\n');
  await wrenchy('undo', reply.id.slice(0, 8));
  expect(namesIn(files.folder)).toEqual(['a.txt', 'b.txt', 'new.txt']);
  expect(await wrenchy('redo', 'nope')).toMatch(/^1 No change has the id "nope"/);
});

test("an undo that can't finish does not block the turn before it, unless closing a program would help", async () => {
  const { wrenchy, ...files } = await start({ 'b.csv': 'b' });
  await files.run(...write('a.txt'), { turnId: 'first' });
  await files.run(...write('b.csv'), { turnId: 'second' });
  files.write('~$b.csv', '');
  for (let tries = 0; tries < 2; tries++) expect(await wrenchy('undo')).toMatch(/^1 b.csv is open/);
  renameSync(files.at('~$b.csv'), files.at('b.csv'));
  expect(await wrenchy('undo')).toMatch(/^0 Removed a.txt\nThe rest of second still can't be undone/);
  expect(await wrenchy('undo')).toMatch(/^1 b.csv was left as it is/);
});

test('--yes does not carry over to an earlier turn when the last one is passed over', async () => {
  const { wrenchy, ...files } = await start({ 'a.txt': 'a', 'b.txt': 'b' });
  await files.run(...write('a.txt'), { turnId: 'first' });
  await files.run('move_file', { source: 'b.txt', destination: 'c.txt' }, { turnId: 'second' });
  files.write('a.txt', 'mine');
  renameSync(files.at('c.txt'), files.at('d.txt'));
  expect(await wrenchy('undo')).toMatch(/^1 b.txt: It is no longer at c.txt/);
  expect([await wrenchy('undo', '--yes'), files.read('a.txt')]).toEqual([
    expect.stringContaining('wrenchy undo first --yes'),
    'mine',
  ]);
});

test('commands that edit different lines of one file at once all take effect', async () => {
  const words = ['one', 'two', 'three', 'four'];
  const { wrenchy, ...files } = await start({ 'a.txt': words.join('\n') });
  const edit = (word) => JSON.stringify({ path: 'a.txt', edits: [{ oldText: word, newText: word.toUpperCase() }] });
  const outputs = await Promise.all(words.map((word) => wrenchy('call', 'edit_file', edit(word), '--yes')));
  expect([outputs.map((output) => output[0]).join(''), files.read('a.txt')]).toEqual(['0000', 'ONE\nTWO\nTHREE\nFOUR']);
});
