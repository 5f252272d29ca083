/** What each release stored opens whole. */
import { execFile } from 'node:child_process';
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { ShortcutFile } from '../../electron/shortcuts/shortcut-file';
import { lastBackup } from '../../electron/store/backups';
import { Database } from '../../electron/store/database';
import { MIGRATIONS } from '../../electron/store/migrations';
import { exportChats, importChats } from '../../electron/store/transfer';
import { FORMAT_VERSION } from '../../electron/store/transfer/format';
import { loadDriver } from '../../electron/system/sqlite';
import { startServices } from '../support/services';
import { openStore } from '../support/store';
import { BUILD, ROOT, tempFolder } from '../support/world';

const FIXTURES = join(ROOT, 'tests/fixtures/formats');
const read = (path) => JSON.parse(readFileSync(path, 'utf8'));
const upTo = (last) => Array.from({ length: last }, (_, index) => index + 1);

function homeOf(version) {
  const home = tempFolder();
  cpSync(join(FIXTURES, `version-${version}`), home, { recursive: true });
  return { home, contents: read(join(home, 'contents.json')) };
}

async function contentsOf({ chats, calls }) {
  const withMessages = async (chat) => ({
    ...chat,
    messages: await chats.messages(chat.id, 99),
    draft: await chats.drafts.get(chat.id),
  });
  const withResult = async (call) => ({ ...call, result: await calls.result(call.id).catch(() => undefined) });
  return {
    chats: await Promise.all((await chats.list(99)).map(withMessages)),
    calls: await Promise.all((await calls.search('')).map(withResult)),
    draft: await chats.drafts.get(undefined),
  };
}

test.each(upTo(MIGRATIONS.length))('version %i of the database opens whole', async (version) => {
  const { home, contents } = homeOf(version);
  const services = await startServices({ home });
  const { chats, policies, settings } = services;
  expect({
    ...(await contentsOf(services)),
    settings: settings.get(),
    memories: services.memories.list(),
    routines: services.routines.list(),
    policies: { desk: policies.rules('desk'), remote: policies.rules('remote') },
  }).toMatchObject(contents);
  expect([services.state('remote').status, (await services.run('desk', 'echo', { text: 'hi' })).text]).toEqual([
    'off',
    'desk echo: hi',
  ]);
  expect(await services.run('desk', 'crash')).toMatchObject({ status: 'refused' });
  for (const [query, match] of [
    ['CAFE', 'café'],
    ['很好', '很好'],
    ['one mom', 'One mom'],
  ])
    expect((await chats.search(query, 9)).map(({ snippet }) => snippet[1])).toEqual([match]);
  expect((await chats.list(99)).filter(({ model }) => !model)).toEqual([]);
});

test('an upgrade first copies the database as it was, and happens once', async () => {
  const { home } = homeOf(1);
  const [{ place, database }] = [await openStore(home), await openStore(home)];
  database.check();
  expect(readdirSync(join(home, 'backups'))).toEqual([expect.stringMatching(/-v1\.db$/)]);
  database.run('ATTACH ? AS old', lastBackup(place.databasePath).path);
  expect(database.get('PRAGMA old.user_version').user_version).toBe(1);
  expect(database.all('SELECT id FROM old.messages ORDER BY id')).toEqual(
    database.all('SELECT id FROM main.messages ORDER BY id'),
  );
});

test('an upgrade is refused while an earlier release has the database open', async () => {
  const path = join(homeOf(1).home, 'wrenchy.db');
  const earlier = new (await loadDriver()).DatabaseSync(path);
  earlier.exec('PRAGMA journal_mode = WAL; SELECT count(*) FROM chats');
  await expect(Database.open(path)).rejects.toThrow('an earlier Wrenchy');
  expect(lastBackup(path)).toBeUndefined();
  // As that release writes it, with no names of columns.
  earlier.exec(`INSERT INTO messages VALUES ('late', (SELECT id FROM chats), NULL, NULL,
    '{"id":"late","createdAt":1,"parts":[{"type":"text","text":"latecomer"}]}')`);
  earlier.close();
  expect(await (await openStore(dirname(path))).chats.search('latecomer', 9)).toMatchObject([{ messageId: 'late' }]);
});

test('commands that start together upgrade once, and all work', async () => {
  const { home } = homeOf(1);
  const env = { ...process.env, WRENCHY_HOME: home };
  const tools = () => promisify(execFile)(process.execPath, [join(BUILD, 'cli.js'), 'tools', '--json'], { env });
  for (const { stdout } of await Promise.all([tools(), tools(), tools()])) expect(stdout).toContain('"echo"');
  expect(readdirSync(join(home, 'backups'))).toHaveLength(1);
});

test('the first version of shortcuts.json opens whole', () => {
  const path = join(FIXTURES, 'shortcuts-1.json');
  expect(new ShortcutFile(path).list()).toEqual({ ...read(path), path, problems: [] });
});

test.each(upTo(FORMAT_VERSION))('version %i of the export restores everything', async (version) => {
  const path = join(FIXTURES, `export-${version}.json`);
  const store = await openStore();
  expect(await importChats({ ...store.place, path })).toEqual({ imported: 4, skipped: 0 });
  const { chats, calls, draft } = homeOf(2).contents;
  // A call from outside any chat is not exported.
  const ofChats = calls.filter((call) => call.arguments.text !== 'outside any chat');
  expect(await contentsOf(store)).toEqual({ chats, calls: ofChats, draft });
  expect(await store.chats.search('guten', 9)).toHaveLength(1);

  const again = join(store.home, 'again.json');
  await exportChats({ ...store.place, format: 'json', path: again });
  const byId = (a, b) => a.id.localeCompare(b.id);
  const sorted = (file) => file.chats.map((chat) => ({ ...chat, messages: chat.messages.toSorted(byId) }));
  expect(sorted(read(again))).toEqual(sorted(read(path)));
});
