/** Damaged and newer databases, backups, and owners that only seem to be there. */
import { spawn, spawnSync } from 'node:child_process';
import { copyFileSync, existsSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { backUp, lastBackup, recoverDatabase } from '../../electron/store/backups';
import { Database } from '../../electron/store/database';
import { DamagedDatabase } from '../../electron/store/faults';
import { scriptedOllama } from '../support/scripted-ollama';
import { openStore, turn } from '../support/store';
import { BUILD, isRunning, ROOT, tempFolder } from '../support/world';

const PAGE = 4096;
const CLI = join(BUILD, 'cli.js');

/** A closed database with a chat and a backup, which `harm` has then been done to. */
async function harmed(harm) {
  const source = await openStore();
  const { id } = await source.say('precious', 'words');
  await backUp(source.place);
  const { rootpage } = source.database.get("SELECT rootpage FROM sqlite_schema WHERE name = 'messages'");
  source.database.get('PRAGMA wal_checkpoint(TRUNCATE)');
  source.close();
  const sound = readFileSync(source.place.databasePath);
  const bytes = harm(Buffer.from(sound), (rootpage - 1) * PAGE);
  const home = tempFolder({ 'wrenchy.db': bytes });
  renameSync(join(source.home, 'backups'), join(home, 'backups'));
  return { home, id, bytes, sound, path: join(home, 'wrenchy.db') };
}

const overwritten = (bytes) => bytes.fill('not a database');
const badPage = (bytes, messages) => bytes.fill(0xff, messages, messages + PAGE);
const badText = (bytes, messages) => bytes.fill(1, bytes.indexOf('"parts"', messages), messages + PAGE);

test.each([
  ['overwritten', overwritten],
  ['cut short', (bytes) => bytes.subarray(0, bytes.length / 2)],
  ['emptied', () => Buffer.alloc(0)],
])('a database that was %s is set aside, and the backup takes its place', async (_, harm) => {
  const { home, path, id, bytes } = await harmed(harm);
  await expect(Database.open(path)).rejects.toBeInstanceOf(DamagedDatabase);
  const folder = recoverDatabase(path, { restore: true });
  expect(readFileSync(join(folder, 'wrenchy.db')).equals(bytes)).toBe(true);
  const { chats, shown } = await openStore(home);
  expect([await shown(id), await chats.search('words', 9)]).toMatchObject([['precious', 'words'], [{ chatId: id }]]);
});

test('starting afresh keeps the damaged file, its log and the backups', async () => {
  const { home, path } = await harmed(overwritten);
  const { status, stderr } = spawnSync(process.execPath, [CLI, 'tools'], {
    env: { ...process.env, WRENCHY_HOME: home },
    encoding: 'utf8',
  });
  expect([status, stderr]).toEqual([1, expect.stringMatching(/is damaged.*Open the app/)]);
  writeFileSync(`${path}-wal`, 'a log');
  const folder = recoverDatabase(path, { restore: false });
  expect(readdirSync(folder)).toEqual(expect.arrayContaining(['backups', 'wrenchy.db', 'wrenchy.db-wal']));
  expect(await (await openStore(home)).chats.list(9)).toEqual([]);
  expect(() => recoverDatabase(path, { restore: true })).toThrow('no backup');
});

function age(databasePath, day) {
  const { path } = lastBackup(databasePath);
  renameSync(path, join(dirname(path), `${day}T00-00-00.000Z-daily.db`));
}

test.each([
  ['a query', 'a page', badPage],
  ['a query', 'a text', badText],
  ['the daily check', 'a page', badPage],
  ['the daily check', 'a text', badText],
])('damage that %s finds in %s stops the next start, and is never backed up', async (finder, _, harm) => {
  const { home, path, id } = await harmed(harm);
  age(path, '2020-01-01');
  const { chats, place, close } = await openStore(home);
  await expect(finder === 'a query' ? chats.messages(id, 9) : backUp(place)).rejects.toBeInstanceOf(DamagedDatabase);
  close();
  await expect(Database.open(path)).rejects.toBeInstanceOf(DamagedDatabase);
  expect(lastBackup(path).at).toBe(Date.UTC(2020, 0, 1));
  recoverDatabase(path, { restore: true });
  expect(await (await openStore(home)).shown(id)).toEqual(['precious', 'words']);
});

test('a damaged database that the user has replaced opens again', async () => {
  const { home, path, id, sound } = await harmed(overwritten);
  await expect(Database.open(path)).rejects.toBeInstanceOf(DamagedDatabase);
  writeFileSync(`${path}.new`, sound);
  renameSync(`${path}.new`, path);
  expect([await (await openStore(home)).shown(id), existsSync(`${path}-suspect`)]).toEqual([
    ['precious', 'words'],
    false,
  ]);
});

test('a damaged database of an older version is not upgraded', async () => {
  const bytes = readFileSync(join(ROOT, 'tests/fixtures/formats/version-1/wrenchy.db')).fill(0xff, PAGE, PAGE * 2);
  const path = join(tempFolder({ 'wrenchy.db': bytes }), 'wrenchy.db');
  await expect(Database.open(path)).rejects.toBeInstanceOf(DamagedDatabase);
  expect([readFileSync(path).equals(bytes), lastBackup(path)]).toEqual([true, undefined]);
});

test('a backup is made at most daily, and three are kept', async () => {
  const { home, place } = await openStore();
  for (const day of ['2999-01-01', '2020-01-01', '2020-01-02', '2020-01-03']) {
    expect([await backUp(place), await backUp(place)]).toEqual([true, false]);
    age(place.databasePath, day);
  }
  expect(readdirSync(join(home, 'backups')).map((name) => name.slice(0, 10))).toEqual([
    '2020-01-01',
    '2020-01-02',
    '2020-01-03',
  ]);
});

test.each([
  ['closed', ['']],
  ['killed', ['', '-wal']],
])('a database that a newer release left when %s is refused, byte for byte untouched', async (how, endings) => {
  const { database, place } = await openStore();
  database.run('PRAGMA user_version = 999');
  if (how === 'closed') database.get('PRAGMA wal_checkpoint(TRUNCATE)');
  const home = tempFolder();
  const path = join(home, 'wrenchy.db');
  for (const ending of endings) copyFileSync(place.databasePath + ending, path + ending);
  const read = () => endings.map((ending) => readFileSync(path + ending, 'base64'));
  const before = read();
  const { status, stderr } = spawnSync(process.execPath, [CLI, 'tools'], {
    env: { ...process.env, WRENCHY_HOME: home },
    encoding: 'utf8',
  });
  expect([status, stderr]).toEqual([1, expect.stringContaining('newer Wrenchy')]);
  await expect(Database.open(path)).rejects.not.toBeInstanceOf(DamagedDatabase);
  expect([read(), lastBackup(path)]).toEqual([before, undefined]);
});

test("a turn is recovered though its owner's process id is in use again", async () => {
  const { database, chats, turns } = await openStore();
  const { chat } = await turns.begin(turn('from before a restart'));
  database.run('UPDATE messages SET owner = ? WHERE owner IS NOT NULL', process.pid);
  chats.recover();
  expect(await chats.messages(chat.id, 1)).toMatchObject([{ state: 'interrupted' }]);
});

test.runIf(process.platform === 'linux')("a live command's turn is left alone, and a zombie's recovered", async () => {
  const { home, chats } = await openStore();
  const { host, requests } = await scriptedOllama({ replies: [{ text: 'So far', hang: true }] });
  // `sleep` takes the shell's place as the parent, and never collects its child.
  const script = '"$@" >/dev/null & echo $!; exec sleep 60';
  const parent = spawn('sh', ['-c', script, 'sh', process.execPath, CLI, 'ask', 'Hi', '--host', host], {
    env: { ...process.env, WRENCHY_HOME: home },
    detached: true,
  });
  onTestFinished(() => void process.kill(-parent.pid, 'SIGKILL'));
  const pid = Number(await new Promise((resolve) => parent.stdout.once('data', resolve)));
  await expect.poll(() => requests.length).toBe(1);
  const [{ id }] = await chats.list(1);
  const state = async () => (chats.recover(), (await chats.messages(id, 1))[0].state);
  expect(await state()).toBe('running');
  process.kill(pid, 'SIGKILL');
  await expect.poll(state).toBe('interrupted');
  expect([process.kill(pid, 0), isRunning(pid)]).toEqual([true, false]);
});
