/** Changes, undo and redo when the process is killed, the disk fails, or the user changes files in between. */
import { existsSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { Change } from '../../electron/changes/change';
import { Checkpoints } from '../../electron/changes/checkpoints';
import { historyOf } from '../../electron/changes/history';
import { exclusively, recover } from '../../electron/changes/journal/journal';
import { Refusal } from '../../electron/folders/refusal';
import { foresee, lastTarget, replay } from '../../electron/changes/undo';
import { disk, revive } from '../support/mortal-disk';
import { homeWith, namesIn, tempFolder, treeOf } from '../support/world';

vi.mock('node:fs', async () => (await import('../support/mortal-disk')).mortal('node:fs'));
vi.mock('node:fs/promises', async () => (await import('../support/mortal-disk')).mortal('node:fs/promises'));
afterEach(() => (revive(), Object.assign(disk, { fault: undefined, watch: undefined })));

function world(files) {
  const [folder, home] = [tempFolder(files), homeWith()];
  const at = (path) => join(folder, path);
  return {
    folder,
    home,
    at,
    tree: () => treeOf(folder),
    moves: (...pairs) => ({
      moves: pairs.map(([source, destination]) => ({ source: at(source), destination: at(destination) })),
    }),
    /** Each of these is a new process, as it were. */
    restart: () => recover(new Checkpoints(home)),
    change(kind, values, turnId = 'turn', skip) {
      const store = new Checkpoints(home);
      const ids = { callId: crypto.randomUUID(), turnId };
      return exclusively(store, async () => (await Change.plan(kind, values, [folder])).make(store, ids, { skip }));
    },
    replay: (direction, turnId = 'turn', more) =>
      replay(new Checkpoints(home), { target: { turnId }, direction, ...more }),
    history: async () =>
      (await historyOf({ checkpoints: new Checkpoints(home), chats: { requestOf() {} } }, {})).entries,
    /** Makes the data folder another drive. */
    partition() {
      disk.fault = (name, from, to) => name === 'rename' && from.startsWith(home) !== to.startsWith(home) && 'EXDEV';
    },
  };
}

/** Kills `work` at its `count`th rename in the chosen folder. */
async function killAtRename({ folder }, count, work) {
  disk.watch = (name, from) => name === 'rename' && from.startsWith(folder) && --count === 0 && (disk.fuse = 0);
  await work().catch(() => undefined);
  expect(disk.dead).toBe(true);
  revive();
}

test('with a kill at every write of every change, undo, redo and recovery, the folder is as the user last saw it', async () => {
  const START = {
    'a.txt': 'one\r\ntwo\r\n',
    'b.txt': Buffer.from('\uFEFFone\ntwo', 'utf16le'),
    'c.txt': 'one\r\ntwo\r\n',
    'x/a.txt': Buffer.from('one caf\xe9', 'latin1'),
    'x/y/b.txt': '',
  };
  const path = fc
    .tuple(fc.constantFrom('', '', '', 'x', 'x/y', 'z'), fc.constantFrom('a.txt', 'b.txt', 'c.txt', 'd.txt', 'x', 'y'))
    .map((parts) => join(...parts));
  const pattern = fc.constantFrom('*', '**/*', '**/a.*');
  const linked = (isRing) =>
    fc
      .shuffledSubarray(['a.txt', 'b.txt', 'c.txt', 'x/a.txt', 'x'], { minLength: 2, maxLength: 4 })
      .map((names) => names.map((name, at) => [name, names[at + 1] ?? (isRing ? names[0] : 'd.txt')]));
  const change = (kind, values) => fc.record({ kind: fc.constant(kind), values, joins: fc.boolean() });
  const action = fc.oneof(
    change('write', fc.record({ path, content: fc.constantFrom('', 'one', 'one\né and more\n') })),
    change('edit', fc.record({ path, edits: fc.constant([{ oldText: 'one', newText: 'uno\nmore' }]) })),
    change('mkdir', fc.record({ path })),
    change('move-many', fc.record({ pairs: fc.oneof(linked(true), linked(false)) })),
    change('move-many', fc.record({ pairs: fc.array(fc.tuple(path, path), { minLength: 1, maxLength: 6 }) })),
    change('move-many', fc.record({ pattern, to: path })),
    change(
      'delete',
      fc.oneof(fc.record({ pattern }), fc.record({ paths: fc.array(path, { minLength: 1, maxLength: 3 }) })),
    ),
    { weight: 2, arbitrary: fc.record({ edited: fc.oneof(path, fc.nat()) }) },
    {
      weight: 5,
      arbitrary: fc.record({
        direction: fc.constantFrom('undo', 'redo'),
        turn: fc.nat(),
        file: fc.option(fc.nat(), { freq: 2 }),
        force: fc.boolean(),
      }),
    },
  );
  const counted = { kills: 0, changes: 0, conflicts: 0 };

  const property = fc.asyncProperty(
    fc.array(action, { minLength: 10, maxLength: 14 }),
    fc.boolean(),
    async (actions, twoDrives) => {
      const here = world(START);
      disk.fault = undefined;
      if (twoDrives) here.partition();
      const contentsOf = (folder) =>
        Object.entries(treeOf(folder)).flatMap(([name, file]) => (name.endsWith('/') ? [] : file.slice(4)));
      let usersOwn = contentsOf(here.folder);

      async function killedEverywhere(work) {
        const before = here.tree();
        const calls = (await new Checkpoints(here.home).all()).map(({ callId }) => callId);
        for (let writes = 0; ; writes++) {
          let finished;
          disk.watch = (name, path) => name === 'rm' && path.endsWith('.plan') && (finished = here.tree());
          disk.fuse = writes;
          const outcome = await work().catch((error) => void (disk.dead || expect(error).toBeInstanceOf(Refusal)));
          const { dead } = disk;
          disk.watch = undefined;
          revive();
          if (!dead) return outcome;
          counted.kills++;
          disk.fuse = writes % 7;
          await here.restart().catch(() => undefined);
          revive();
          await here.restart();
          expect(here.tree()).toEqual(finished ?? before);
          if (finished) return { conflicts: [], failures: [] };
          // A real turn ends at its kill, and has no second try at the same change.
          const store = new Checkpoints(here.home);
          for (const { callId } of await store.all()) if (!calls.includes(callId)) await store.drop(callId);
        }
      }

      let turn = { id: 0 };
      for (const { kind, values, joins, edited, direction, ...pick } of actions) {
        if (kind) {
          if (!joins || !turn.before) turn = { id: turn.id + 1, before: here.tree() };
          const { pairs, paths, path, to } = values;
          const full = pairs
            ? here.moves(...pairs)
            : { ...values, paths: paths?.map(here.at), path: path && here.at(path), to: to && here.at(to) };
          const before = here.tree();
          await killedEverywhere(() => here.change(kind, full, `turn ${turn.id}`));
          const after = here.tree();
          if (JSON.stringify(before) === JSON.stringify(after)) continue;
          counted.changes++;
          for (const [way, seen] of [
            ['undo', turn.before],
            ['redo', after],
          ]) {
            expect(await killedEverywhere(() => here.replay(way, `turn ${turn.id}`))).toMatchObject({
              conflicts: [],
              failures: [],
            });
            expect(here.tree()).toEqual(seen);
          }
        } else if (edited !== undefined) {
          const names = namesIn(here.folder).filter((name) => !name.endsWith('/'));
          const outside = typeof edited === 'string' ? edited : (names[edited % names.length] ?? 'a.txt');
          turn = { id: turn.id };
          const [old, text] = [here.tree()[outside]?.slice(4), `mine ${usersOwn.length} ${turn.id} ${counted.kills}`];
          try {
            writeFileSync(here.at(outside), text);
            usersOwn = [...usersOwn.filter((content) => content !== old), text];
          } catch {
            // It is a folder, or its folder is gone.
          }
        } else {
          turn = { id: turn.id };
          const entries = await here.history();
          const entry = entries[pick.turn % entries.length];
          if (!entry) continue;
          const only = pick.file === null ? undefined : [entry.files[pick.file % entry.files.length].id];
          const request = { target: entry.target, direction, only };
          counted.conflicts += (await foresee(new Checkpoints(here.home), request)).conflicts.length;
          await killedEverywhere(() => here.replay(direction, entry.id, { only, force: pick.force }));
        }
        expect([...contentsOf(here.folder), ...contentsOf(here.home)]).toEqual(expect.arrayContaining(usersOwn));
        expect([...namesIn(here.folder), ...namesIn(here.home)].filter((name) => name.includes('.wrenchy-'))).toEqual(
          [],
        );
      }
    },
  );
  const { JOURNAL_SEED = 14, JOURNAL_RUNS = 12 } = process.env;
  await fc.assert(property, { seed: Number(JOURNAL_SEED), numRuns: Number(JOURNAL_RUNS), endOnFailure: true });
  expect([counted.kills > 2000, counted.changes > 30, counted.conflicts > 0]).toEqual([true, true, true]);
}, 600_000);

describe('a chain of renames that is killed midway', () => {
  const NUMBERS = Array.from({ length: 600 }, (_, at) => at + 1);
  async function killedChain() {
    const here = world(Object.fromEntries(NUMBERS.map((number) => [number, `file ${number}`.padEnd(8)])));
    const original = here.tree();
    await here.change('write', { path: here.at('earlier.txt'), content: 'x' }, 'earlier');
    const chain = here.moves(...NUMBERS.map((number) => [`${number}`, `${number + 1}`]));
    await killAtRename(here, 300, () => here.change('move-many', chain));
    return { ...here, original: { ...original, 'earlier.txt': here.tree()['earlier.txt'] } };
  }

  test('is taken back at the next start, is the next thing to undo, and can be redone', async () => {
    const here = await killedChain();
    await here.restart();
    expect([here.tree(), (await here.history())[0].state]).toEqual([here.original, 'interrupted']);
    expect(await lastTarget(new Checkpoints(here.home))).toEqual({ turnId: 'turn' });
    await here.replay('undo');
    expect(await lastTarget(new Checkpoints(here.home))).toEqual({ turnId: 'earlier' });
    await here.replay('redo');
    expect([existsSync(here.at('1')), readFileSync(here.at('601'), 'utf8')]).toEqual([false, 'file 600']);
  });

  test('leaves a file that the user has edited since, and the History says what still stands', async () => {
    const here = await killedChain();
    writeFileSync(here.at('599'), 'edited');
    await here.restart();
    const [entry] = await here.history();
    expect(
      entry.files
        .filter(({ undone }) => !undone)
        .map(({ to }) => to)
        .sort(),
    ).toEqual(['599', '600', '601']);
    await here.replay('undo', 'turn', { force: true });
    expect(here.tree()).toEqual({ ...here.original, 598: expect.stringContaining('edited') });
  });

  test('waits for a drive that is unplugged, and holds up nothing else', async () => {
    const here = await killedChain();
    renameSync(here.folder, `${here.folder} unplugged`);
    expect((await here.replay('redo')).failures[0].why).toContain('is gone');
    const [other, store] = [tempFolder(), new Checkpoints(here.home)];
    const change = await Change.plan('write', { path: join(other, 'a'), content: '' }, [other]);
    await exclusively(store, () => change.make(store, { callId: crypto.randomUUID() }, {}));
    renameSync(`${here.folder} unplugged`, here.folder);
    await here.restart();
    expect([here.tree(), namesIn(other)]).toEqual([here.original, ['a']]);
  });
});

describe('a fault in mid-plan leaves the earlier state and names the cause', () => {
  test.each([
    ['ENOSPC', "c can't be saved, because the disk is full."],
    ['EROFS', 'c is on a disk that is read-only.'],
    ['EBUSY', 'c is open in another program. Close it there, then try again.'],
  ])('%s', async (code, cause) => {
    const here = world({ a: 'a', b: 'b', c: 'c', d: 'd' });
    const sort = () => here.change('move-many', { pattern: '*', to: here.at('New/In') });
    const original = here.tree();
    disk.fault = (name, from) => name === 'rename' && from === here.at('c') && code;
    await expect(sort()).rejects.toThrow(`Nothing was changed. ${cause}`);
    expect([here.tree(), await here.history()]).toEqual([original, []]);

    disk.fault = undefined;
    await sort();
    const sorted = here.tree();
    disk.fault = (name, _, to) => name === 'rename' && to === here.at('c') && code;
    expect((await here.replay('undo')).failures[0].why).toBe(`Nothing was changed. New/In/${cause}`);
    expect([here.tree(), (await here.history())[0].state]).toEqual([sorted, 'made']);
  });

  test('a folder with a locked file in it is deleted from another drive whole or not at all', async () => {
    const here = world({ 'old/a': 'a', 'old/b': 'b' });
    const original = here.tree();
    here.partition();
    const { fault } = disk;
    disk.fault = (name, from, to) => fault(name, from, to) || (name === 'rename' && from === here.at('old') && 'EPERM');
    await expect(here.change('delete', { paths: [here.at('old')] })).rejects.toThrow(
      'Nothing was changed. old is locked',
    );
    expect([here.tree(), existsSync(join(here.home, 'deleted'))]).toEqual([original, false]);
  });

  test('a file that another program writes between the plan and the change is not overwritten', async () => {
    const here = world({ a: 'first' });
    disk.watch = (name, _, to) =>
      name === 'rename' && to.endsWith('.plan') && (rmSync(here.at('a')), writeFileSync(here.at('a'), 'theirs'));
    await expect(here.change('write', { path: here.at('a'), content: 'model' })).rejects.toThrow(
      'changed by another program',
    );
    expect(readFileSync(here.at('a'), 'utf8')).toBe('theirs');
  });
});
