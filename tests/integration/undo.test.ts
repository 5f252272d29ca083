import { spawnSync } from 'node:child_process';
import { chmodSync, cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Change } from '../../electron/changes/change';
import { Checkpoints } from '../../electron/changes/checkpoints';
import { Refusal } from '../../electron/changes/step';
import { lastTarget, statesOf, undo } from '../../electron/changes/undo';
import { startFiles } from '../support/changes';
import { BUILD, homeWith, namesIn, NOTES, ROOT, tempFolder, treeOf } from '../support/world';

const TURN = { turnId: 'turn' };
const write = (path, content = 'model') => ['write_file', { path, content }];
const move = (source, destination) => ['move_file', { source, destination }];

test('a whole turn is undone after a restart, with modes, and without the files and folders that it made', async () => {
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
  expect(files.tree()['run.sh']).toMatch(/^775 model/);

  const store = new Checkpoints(files.services.home);
  expect(await undo(store, TURN, false)).toMatchObject({ conflicts: [], failures: [] });
  expect(files.tree()).toEqual(files.original);
  expect((await statesOf(files.services.checkpoints, TURN)).map(({ undone }) => undone)).toEqual(Array(8).fill(true));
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
    expect(await files.undo()).toEqual({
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
    const copy = readdirSync(home, { recursive: true }).find((name) => /[\da-f]{64}$/.test(name));
    writeFileSync(join(home, copy), 'fir');
    expect((await undo(store, TURN, true)).failures[0].why).toContain('missing or damaged');
    expect(readFileSync(values.path, 'utf8')).toBe('model');
  });

  test('of the first stored format are undone', async () => {
    const root = join(tempFolder(), '..');
    cpSync(join(ROOT, 'tests/fixtures/formats/checkpoints-1'), root, { recursive: true });
    for (const name of readdirSync(root, { recursive: true }).filter((other) => other.endsWith('checkpoint.json'))) {
      const stored = readFileSync(join(root, name), 'utf8');
      writeFileSync(join(root, name), stored.replaceAll('/sample', JSON.stringify(root).slice(1, -1)));
    }
    const store = new Checkpoints(join(root, 'home'));
    expect(await undo(store, await lastTarget(store), false)).toMatchObject({ conflicts: [], failures: [] });
    const contents = Object.entries(treeOf(join(root, 'Documents'))).map(([name, file]) => [name, file.slice(4)]);
    expect([Object.fromEntries(contents), await lastTarget(store)]).toEqual([
      { 'list.txt': 'eggs\n', 'memo.txt': 'memo\n', 'old.txt': 'old\n', 'undone.txt': 'mine\n' },
      undefined,
    ]);
  });
});

test('any sequence of changes, once undone, gives the tree that it started from', async () => {
  const start = {
    'a.txt': 'one\r\ntwo\r\n',
    'b.txt': Buffer.from('\uFEFFone\ntwo', 'utf16le'),
    'c.pdf': Buffer.from([0, 1, 255]),
    'x/a.txt': Buffer.from('one caf\xe9', 'latin1'),
    'x/y/b.txt': '',
  };
  const folder = tempFolder(start);
  mkdirSync(join(folder, 'y'));
  const original = treeOf(folder);
  const path = fc
    .tuple(fc.constantFrom('', '', 'x', 'y', 'x/y', 'z'), fc.constantFrom('a.txt', 'b.txt', 'c.pdf', 'x', 'y', 'z'))
    .map((parts) => join(folder, ...parts));
  const pattern = fc.constantFrom('*', '*.txt', '**/*', '**/a.*');
  const pair = fc.record({ source: path, destination: path });
  const of = (kind, values) =>
    fc.tuple(fc.constant(kind), values, fc.subarray([0, 2], { maxLength: kind === 'move-many' ? 2 : 0 }));
  const change = fc.oneof(
    of('write', fc.record({ path, content: fc.constantFrom('', 'one', 'one\né\n') })),
    of('edit', fc.record({ path, edits: fc.constant([{ oldText: 'one', newText: 'one\nmore' }]) })),
    of('mkdir', fc.record({ path })),
    of('move', pair),
    of('move-many', fc.record({ moves: fc.array(pair, { minLength: 2, maxLength: 8 }) })),
    of('move-many', fc.record({ pattern, to: path, group_by: fc.constantFrom(undefined, 'type') })),
    of(
      'delete',
      fc.oneof(fc.record({ pattern }), fc.record({ paths: fc.array(path, { minLength: 1, maxLength: 4 }) })),
    ),
  );
  const files = (...folders) =>
    folders
      .flatMap((one) => Object.entries(treeOf(one)).flatMap(([name, file]) => (name.endsWith('/') ? [] : file)))
      .sort();
  let made = 0;
  const property = fc.asyncProperty(fc.array(change, { minLength: 4, maxLength: 12 }), async (changes) => {
    const store = new Checkpoints(homeWith());
    mkdirSync(store.deleted);
    for (const [kind, values, skip] of changes) {
      const before = files(folder, store.deleted);
      const outcome = await make(store, folder, kind, values, { skip }).catch(
        (error) => void expect(error).toBeInstanceOf(Refusal),
      );
      made += outcome?.steps?.length ?? 0;
      if (!/write|edit/.test(kind)) expect(files(folder, store.deleted)).toEqual(before);
    }
    if (await lastTarget(store)) expect(await undo(store, TURN, false)).toMatchObject({ conflicts: [], failures: [] });
    expect(treeOf(folder)).toEqual(original);
  });
  await fc.assert(property, { seed: 6, numRuns: 50, endOnFailure: true });
  expect(made).toBeGreaterThan(150);
});

test('`wrenchy undo` takes back the last turn, then the one before, and needs --yes to go over a later edit', async () => {
  const files = await startFiles({ 'a.txt': 'a' });
  await files.run(...write('a.txt'), { turnId: 'first' });
  await files.run(...write('b.txt'), { turnId: 'second' });
  await files.run(...move('b.txt', 'c.txt'), { turnId: 'second' });
  const wrenchy = (...flags) => {
    const env = { ...process.env, WRENCHY_HOME: files.services.home };
    const { status, stdout, stderr } = spawnSync(process.execPath, [join(BUILD, 'cli.js'), 'undo', ...flags], { env });
    return `${status} ${stdout}${stderr}`;
  };
  expect(wrenchy()).toBe('0 Moved c.txt back to b.txt\nRemoved b.txt\n');
  files.write('a.txt', 'mine');
  expect([wrenchy(), files.read('a.txt')]).toEqual([expect.stringMatching(/^1 a.txt was left[^]*--yes/), 'mine']);
  expect([wrenchy('--yes'), files.tree()]).toEqual([expect.stringMatching(/^0 Restored a.txt/), files.original]);
  expect(wrenchy()).toMatch(/^1 There is nothing to undo/);
});
