/** A disk that is really full: a small tmpfs where mounting is allowed, and a limit on the size of files. */
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, rmdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { backUp, lastBackup } from '../../electron/store/backups';
import { Database } from '../../electron/store/database';
import { startFiles } from '../support/changes';
import { DONE, openStore, turn } from '../support/store';
import { BUILD, tempFolder } from '../support/world';

const mount = (folder) => spawnSync('mount', ['-t', 'tmpfs', '-o', 'size=4m', 'tmpfs', folder]).status === 0;
const unmount = (folder) => execFileSync('umount', ['-l', folder]);

function canMount() {
  const folder = mkdtempSync(join(tmpdir(), 'wrenchy-'));
  const mounted = mount(folder);
  if (mounted) unmount(folder);
  rmdirSync(folder);
  return mounted;
}

function smallDisk() {
  const home = tempFolder();
  expect(mount(home)).toBe(true);
  onTestFinished(() => void unmount(home));
  const filler = join(home, 'filler');
  return {
    home,
    fill: () => expect(() => writeFileSync(filler, Buffer.alloc(5e6))).toThrow('ENOSPC'),
    free: () => rmSync(filler),
  };
}

function limitedFiles() {
  const limit = (bytes) => void execFileSync('prlimit', ['--pid', String(process.pid), `--fsize=${bytes}:`]);
  const home = tempFolder();
  onTestFinished(() => limit('unlimited'));
  return { home, fill: () => limit(1), free: () => limit('unlimited') };
}

for (const [name, available, makeDisk, cause] of [
  ['a full tmpfs', canMount(), smallDisk, 'The disk is full'],
  ['a limit on file size', spawnSync('prlimit', ['--version']).status === 0, limitedFiles, 'the disk has room'],
]) {
  const FULL = { code: 'storage', message: expect.stringContaining(cause) };

  describe.runIf(available)(name, () => {
    test('refuses writes clearly, keeps the reply, and saves it when there is room', async () => {
      const { home, fill, free } = makeDisk();
      const { database, place, chats, turns, calls, say, shown } = await openStore(home);
      const { id } = await say('before', 'kept');
      const { reply } = await turns.begin(turn('during', id));
      const other = await turns.begin(turn('in a window that closes'), 2);
      fill();
      for (const write of [
        () => say('new', '.'),
        () => chats.update(id, { title: 'x' }),
        () => chats.drafts.setText(id, 'x'),
        () => calls.start({ server: 's', tool: 't', arguments: {} }),
        () => backUp(place),
        async () => turns.record(reply.id, [{ type: 'text', text: 'not lost' }, DONE]),
        () => say('after', '.', id),
      ])
        await expect(write()).rejects.toMatchObject(FULL);
      turns.abandon(2);
      expect([await shown(id), await chats.search('kept', 9)]).toMatchObject([['before', 'kept', 'during', ''], [{}]]);
      expect([lastBackup(place.databasePath), readdirSync(join(home, 'backups'))]).toEqual([undefined, []]);

      free();
      await say('after', 'saved', id);
      expect(await shown(id)).toEqual(['before', 'kept', 'during', 'not lost', 'after', 'saved']);
      await expect.poll(async () => (await chats.messages(other.chat.id, 1))[0].state).toBe('interrupted');
      database.check();
    });

    test('closing and recovering do not throw, and the turn is recovered later', async () => {
      const { home, fill, free } = makeDisk();
      const [first, second] = [await openStore(home), await openStore(home)];
      const { chat } = await first.turns.begin(turn('cut off'));
      await first.calls.start({ server: 's', tool: 't', arguments: {} });
      await first.chats.remove((await first.say('deleted', '.')).id);
      fill();
      await first.chats.purge({ closing: true });
      first.close();
      second.chats.recover();
      second.calls.recover();
      second.close();
      free();
      const { chats, calls } = await openStore(home);
      expect([await chats.messages(chat.id, 9), await calls.search('')]).toMatchObject([
        [{ parts: [{ text: 'cut off' }] }, { state: 'interrupted' }],
        [{ state: 'interrupted' }],
      ]);
    });

    test('a first start says why it fails, and works once there is room', async () => {
      const { home, fill, free } = makeDisk();
      fill();
      await expect(Database.open(join(home, 'wrenchy.db'))).rejects.toMatchObject(FULL);
      const { status, stderr } = spawnSync(process.execPath, [join(BUILD, 'cli.js'), 'tools'], {
        env: { ...process.env, WRENCHY_HOME: home },
        encoding: 'utf8',
      });
      free();
      expect([status, stderr]).toEqual([1, FULL.message]);
      const { say, shown } = await openStore(home);
      expect(await shown((await say('a', 'b')).id)).toEqual(['a', 'b']);
    });
  });
}

test.runIf(canMount())("an edit that a full disk cuts off leaves the user's file as it was", async () => {
  const { home: folder, fill, free } = smallDisk();
  writeFileSync(join(folder, 'a.txt'), 'first\n');
  const files = await startFiles({}, { folder });
  fill();
  for (const path of ['a.txt', 'New/b.txt'])
    expect((await files.run('write_file', { path, content: 'x'.repeat(100_000) })).text).toBe(
      `Nothing was changed. ${path} can't be saved, because the disk is full.`,
    );
  free();
  expect(files.tree()).toEqual(files.original);
  // The data folder is on another drive, so this is a real move between drives.
  await files.run('delete_files', { paths: ['a.txt'] });
  expect([files.tree(), (await files.undo()).restored, files.tree()]).toEqual([{}, ['Restored a.txt'], files.original]);
});
