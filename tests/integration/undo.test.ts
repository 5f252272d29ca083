import {
  chmodSync,
  cpSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { Change } from '../../electron/changes/change';
import { Checkpoints, hashOf } from '../../electron/changes/checkpoints';
import { historyOf } from '../../electron/changes/history';
import { foresee, lastTarget, replay, statesOf, undo } from '../../electron/changes/undo';
import { startFiles } from '../support/changes';
import { homeWith, namesIn, NOTES, ROOT, tempFolder, treeOf } from '../support/world';

const TURN = { turnId: 'turn' };
const write = (path, content = 'model') => ['write_file', { path, content }];
const move = (source, destination) => ['move_file', { source, destination }];

test('a whole turn is undone and redone after a restart, with modes, and without the files and folders that it made', async () => {
  const folder = tempFolder({ ...NOTES, 'run.sh': 'echo 1\r\n', 'photo.png': Buffer.from([137, 0, 13, 10, 255]) });
  chmodSync(join(folder, 'run.sh'), 0o775);
  const files = await startFiles({}, { folder });
  for (const call of [
    write('run.sh'),
    write('a/b/new.txt'),
    ['create_directory', { path: 'c/d' }],
    move('notes.txt', 'a/b'),
    write('a/b/notes.txt'),
    write('notes.txt'),
    move('a', 'c/d/e'),
    ['delete_files', { paths: ['photo.png', 'c'] }],
  ])
    expect((await files.run(...call)).isError).toBe(false);
  const changed = files.tree();
  expect(changed['run.sh']).toMatch(/^775 model/);

  const store = new Checkpoints(files.services.home);
  expect(await undo(store, TURN, false)).toMatchObject({ conflicts: [], failures: [] });
  expect(files.tree()).toEqual(files.original);
  expect((await statesOf(files.services.checkpoints, TURN)).map(({ undone }) => undone)).toEqual(Array(8).fill(true));
  expect(await replay(store, { target: TURN, direction: 'redo' })).toMatchObject({ conflicts: [], failures: [] });
  expect(files.tree()).toEqual(changed);
  await undo(store, TURN, false);
  files.write('notes.txt', 'mine');
  expect([(await undo(store, TURN, true)).restored, files.read('notes.txt')]).toEqual([[], 'mine']);
});

test('one call is undone alone, and a folder that is in use since stays', async () => {
  const files = await startFiles(NOTES);
  const { callId } = await files.run(...write('new/a.txt'));
  await files.run(...write('new/b.txt'));
  expect((await files.undo({ callId })).restored).toEqual(['Removed new/a.txt']);
  expect(namesIn(files.folder)).toEqual(['new/', 'new/b.txt', 'notes.txt']);
  await expect(files.undo({ callId: 'unknown' })).rejects.toThrow('no checkpoint');
});

describe('later work', () => {
  test('an edit is left alone and the rest is undone; when forced, the edit is kept aside', async () => {
    const files = await startFiles({ 'a.txt': 'a', 'b.txt': 'b' });
    for (const path of ['a.txt', 'b.txt', 'new.txt']) await files.run(...write(path));
    await files.run(...write('a.txt', 'again'));
    files.write('a.txt', 'my a');
    files.write('new.txt', 'my new');
    expect(await files.undo()).toMatchObject({
      restored: ['Restored b.txt'],
      conflicts: ['a.txt', 'new.txt'].map((path) => ({ path, why: 'It was edited since.' })),
      failures: [],
    });
    expect(files.read('a.txt')).toBe('my a');
    const { restored } = await files.undo(TURN, true);
    const kept = restored.flatMap((line) => /kept as (.+)/.exec(line)?.[1] ?? []);
    expect([files.tree(), kept.map((path) => readFileSync(path, 'utf8'))]).toEqual([
      files.original,
      ['my a', 'my new'],
    ]);
  });

  test('a file that was removed since comes back only when forced, with its mode', async () => {
    const folder = tempFolder({ 'a.sh': 'a' });
    chmodSync(join(folder, 'a.sh'), 0o777);
    const files = await startFiles({}, { folder });
    await files.run(...write('a.sh'));
    rmSync(files.at('a.sh'));
    expect([(await files.undo()).conflicts.length, files.tree()]).toEqual([1, {}]);
    await files.undo(TURN, true);
    expect(files.tree()).toEqual(files.original);
  });

  test.each([
    ['a file', 'in/a.txt', 'in/a (restored).txt'],
    ['a folder', 'in', 'in (restored)/a.txt'],
  ])('%s whose name was taken comes back beside the newcomer, which is never touched', async (_, moved, restored) => {
    const files = await startFiles({ 'in/a.txt': 'first' });
    await files.run(...write('in/a.txt'));
    await files.run(...move(moved, 'elsewhere'));
    mkdirSync(files.at('in'), { recursive: true });
    files.write('in/a.txt', 'model');
    expect(await files.undo()).toMatchObject({ restored: [], conflicts: [{ path: moved }] });
    await files.undo(TURN, true);
    expect([files.read('in/a.txt'), files.read(restored)]).toEqual(['model', 'first']);
  });

  const LARGE = Buffer.alloc(200_000, 'a');
  test.each([
    ['written over', 'one', (path) => writeFileSync(path, 'two')],
    ['made anew', 'one', (path) => (rmSync(path), writeFileSync(path, 'two'))],
    [
      'large, and different only in its middle',
      LARGE,
      (path) => writeFileSync(path, Buffer.from(LARGE).fill('b', 99_000, 99_001)),
    ],
  ])('a stranger of the same size that is %s is not moved back, and the rest is', async (_, content, replace) => {
    const folder = tempFolder({ 'a.txt': content, 'c.txt': 'c' });
    utimesSync(join(folder, 'a.txt'), 1e9, 1e9);
    const files = await startFiles({}, { folder });
    await files.run('move_files', { pattern: '*', to: 'In' });
    replace(files.at('In/a.txt'));
    expect((await files.undo()).conflicts).toMatchObject([
      { path: 'In/a.txt', why: 'In/a.txt was edited or replaced since.' },
    ]);
    expect(namesIn(folder)).toEqual(['In/', 'In/a.txt', 'c.txt']);
    await files.undo(TURN, true);
    expect(namesIn(folder)).toEqual(['a.txt', 'c.txt']);
  });

  test('a copy of the same contents, and what Finder leaves in a new folder, are no obstacle', async () => {
    const files = await startFiles({ 'a.txt': 'a' });
    await files.run(...move('a.txt', 'New/a.txt'));
    rmSync(files.at('New/a.txt'));
    files.write('New/a.txt', 'a');
    files.write('New/.DS_Store', 'x');
    await files.undo();
    expect(files.tree()).toEqual(files.original);
  });

  test('a move whose file is gone is never recorded as undone, and is undone once the file is back', async () => {
    const files = await startFiles({ 'a.txt': 'a' });
    await files.run(...move('a.txt', 'T/a.txt'));
    renameSync(files.at('T'), files.at('U'));
    expect((await files.undo(TURN, true)).failures[0].why).toContain('no longer at T/a.txt');
    renameSync(files.at('U'), files.at('T'));
    await files.undo();
    expect(files.tree()).toEqual(files.original);
  });

  test('a swap with one file replaced is left whole, and both are named', async () => {
    const files = await startFiles({ a: 'a', b: 'b' });
    await files.run('move_files', { moves: [move('a', 'b')[1], move('b', 'a')[1]] });
    files.write('a', 'x');
    expect([(await files.undo()).conflicts.length, namesIn(files.folder), files.read('b')]).toEqual([
      2,
      ['a', 'b'],
      'a',
    ]);
  });

  test('a later turn that is in the way is named beforehand, and so is an earlier one that a redo needs', async () => {
    const files = await startFiles({ 'a.txt': 'a' });
    const { checkpoints: store } = files.services;
    const [first, second] = [{ turnId: 'first' }, { turnId: 'second' }];
    await files.run(...write('a.txt', 'one'), first);
    await files.run(...write('a.txt', 'two'), second);
    const cause = async (target, direction) => (await foresee(store, { target, direction })).conflicts[0]?.by;
    expect([await cause(first, 'undo'), await cause(second, 'undo'), files.read('a.txt')]).toEqual([
      { id: 'second', first: 'undo' },
      undefined,
      'two',
    ]);
    for (const turn of [second, first]) await files.undo(turn);
    expect(await cause(second, 'redo')).toEqual({ id: 'first', first: 'redo' });
  });

  test('single files are undone and redone, and their new folder goes with the last', async () => {
    const files = await startFiles({ a: 'a', b: 'b' });
    await files.run('move_files', { pattern: '*', to: 'New/In' });
    const entry = async () => (await historyOf(files.services, {})).entries[0];
    const [a, b] = (await entry()).files;
    const take = async (direction, { id }) => {
      await replay(files.services.checkpoints, { target: TURN, direction, only: [id] });
      return `${(await entry()).state}: ${namesIn(files.folder).join(' ')}`;
    };
    expect([await take('undo', b), await take('undo', a), await take('redo', b), await take('undo', b)]).toEqual([
      'partly-undone: New/ New/In/ New/In/a b',
      'undone: a b',
      'partly-undone: New/ New/In/ New/In/b a',
      'undone: a b',
    ]);
  });

  test('a file that came back under another name is redone from there', async () => {
    const files = await startFiles({ 'a.txt': 'first' });
    await files.run(...move('a.txt', 'b.txt'));
    files.write('a.txt', 'newcomer');
    await files.undo(TURN, true);
    await replay(files.services.checkpoints, { target: TURN, direction: 'redo' });
    expect([namesIn(files.folder), files.read('b.txt')]).toEqual([['a.txt', 'b.txt'], 'first']);
  });

  test('a folder that has become a link leads no undo outside', async () => {
    const files = await startFiles({ 'in/a.txt': 'a' });
    await files.run(...write('in/a.txt'));
    const outside = join(files.folder, '..', 'outside');
    renameSync(files.at('in'), outside);
    symlinkSync(outside, files.at('in'));
    expect((await files.undo(TURN, true)).failures).toHaveLength(1);
    expect(readFileSync(join(outside, 'a.txt'), 'utf8')).toBe('model');
  });

  test('a file that is open is named, and is undone once it is closed', async () => {
    const files = await startFiles({ 'a.csv': 'a' });
    await files.run(...write('a.csv'));
    files.write('~$a.csv', '');
    expect((await files.undo(TURN, true)).failures[0].why).toContain('a.csv is open in another program');
    rmSync(files.at('~$a.csv'));
    await files.undo();
    expect(files.tree()).toEqual(files.original);
  });
});

async function make(store, folder, kind, values, { turnId = 'turn', skip } = {}) {
  const change = await Change.plan(kind, values, [folder]);
  return change.make(store, { callId: crypto.randomUUID(), turnId }, { skip });
}

describe('checkpoints', () => {
  test('past the cap the oldest turns go whole, and the newest turn and deleted files stay', async () => {
    const folder = tempFolder(Object.fromEntries([...'abcdefg'].map((name) => [name, name.repeat(40)])));
    const store = new Checkpoints(homeWith(), { bytes: 100, count: 10 });
    const turns = async () => (await store.all()).map(({ turnId }) => turnId).join('');
    const overwrite = async (names, turnId) => {
      for (const name of names)
        await make(store, folder, 'write', { path: join(folder, name), content: '' }, { turnId });
      return turns();
    };
    await make(store, folder, 'delete', { paths: [join(folder, 'g')] }, { turnId: '1' });
    expect([await overwrite('ab', '1'), await overwrite('c', '2'), await overwrite('def', '3')]).toEqual([
      '111',
      '2',
      '333',
    ]);
    expect(namesIn(store.deleted).at(-1)).toMatch(/Documents\/g$/);
  });

  test('nothing changes when one cannot be saved, and a damaged one restores nothing', async () => {
    const folder = tempFolder({ 'a.txt': 'first' });
    const values = { path: join(folder, 'a.txt'), content: 'model' };
    const blocked = new Checkpoints(tempFolder({ checkpoints: 'a file in the way' }));
    await expect(make(blocked, folder, 'write', values)).rejects.toThrow('Nothing was changed');
    expect(readFileSync(values.path, 'utf8')).toBe('first');

    const home = homeWith();
    const store = new Checkpoints(home);
    await make(store, folder, 'write', values);
    const copy = readdirSync(home, { recursive: true }).find((name) => name.endsWith(hashOf('first')));
    writeFileSync(join(home, copy), 'fir');
    expect((await undo(store, TURN, true)).failures[0].why).toContain('missing or damaged');
    expect(readFileSync(values.path, 'utf8')).toBe('model');
  });

  test.each([1, 2])('of stored format %i are undone and redone', async (version) => {
    const root = join(tempFolder(), '..');
    cpSync(join(ROOT, `tests/fixtures/formats/checkpoints-${version}`), root, { recursive: true });
    for (const name of readdirSync(root, { recursive: true }).filter((other) => other.endsWith('checkpoint.json'))) {
      const stored = readFileSync(join(root, name), 'utf8');
      writeFileSync(join(root, name), stored.replaceAll('/sample', JSON.stringify(root).slice(1, -1)));
    }
    const store = new Checkpoints(join(root, 'home'));
    const contents = () =>
      Object.fromEntries(Object.entries(treeOf(join(root, 'Documents'))).map(([name, file]) => [name, file.slice(4)]));
    const [target, changed] = [await lastTarget(store), contents()];
    expect(await undo(store, target, false)).toMatchObject({ conflicts: [], failures: [] });
    expect([contents(), await lastTarget(store)]).toEqual([
      { 'list.txt': 'eggs\n', 'memo.txt': 'memo\n', 'old.txt': 'old\n', 'undone.txt': 'mine\n' },
      undefined,
    ]);
    await replay(store, { target, direction: 'redo' });
    // The first format did not keep what an undone edit had written.
    expect(contents()).toEqual({ ...changed, 'undone.txt': version === 1 ? 'mine\n' : 'x\n' });
  });
});
