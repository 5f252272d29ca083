import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { tempFolder } from '../../tests/support/world';
import { CallStore } from './call-store';
import { ChatStore } from './chat-store';
import { Database } from './database';
import { TurnRecorder } from './turn-recorder';

async function open() {
  const database = await Database.open(join(tempFolder(), 'test.db'));
  onTestFinished(() => database.close());
  const chats = new ChatStore(database);
  return { database, chats, turns: new TurnRecorder(chats) };
}
const turn = (text, chatId) => ({
  chatId,
  parts: [{ type: 'text', text }],
  model: { endpoint: 'ollama', name: 'm' },
  serversOff: [],
});
const DONE = { type: 'done', reason: 'answered', text: '' };

test('a chat loads in pages, newest first', async () => {
  const { chats, turns } = await open();
  let id;
  for (const text of ['one', 'two', 'three']) {
    const { chat, reply } = await turns.begin(turn(text, id));
    turns.record(reply.id, [{ type: 'text', text: text.toUpperCase() }, DONE]);
    id = chat.id;
  }
  const newest = await chats.messages(id, 2);
  const texts = (page) => page.map(({ parts }) => parts[0].text);
  expect([texts(newest), texts(await chats.messages(id, 9, newest[0].parentId))]).toEqual([
    ['three', 'THREE'],
    ['one', 'ONE', 'two', 'TWO'],
  ]);
});

test('a chat runs one turn at a time, and streamed text is saved while it runs', async () => {
  const { chats, turns } = await open();
  const { chat, reply } = await turns.begin(turn('one'));
  await expect(turns.begin(turn('two', chat.id))).rejects.toMatchObject({ code: 'chat-busy' });
  turns.record(reply.id, [{ type: 'text', text: 'so far' }]);
  await expect
    .poll(async () => (await chats.messages(chat.id, 1))[0].parts)
    .toEqual([{ type: 'text', text: 'so far' }]);
});

test("recovery interrupts a dead process's turn and leaves a live one's", async () => {
  const { database, chats, turns } = await open();
  const [dead, live] = [await turns.begin(turn('dead')), await turns.begin(turn('live'))];
  turns.record(dead.reply.id, [{ type: 'tool', id: 'a', status: { state: 'running' } }]);
  database.run('UPDATE messages SET owner = ? WHERE id = ?', spawnSync(process.execPath, ['-v']).pid, dead.reply.id);
  chats.recover();
  expect(await chats.messages(dead.chat.id, 1)).toMatchObject([
    { state: 'interrupted', parts: [{ status: { state: 'interrupted' } }] },
  ]);
  expect(await chats.messages(live.chat.id, 1)).toMatchObject([{ state: 'running' }]);
});

test('tool history is searched as text, and counted', async () => {
  const calls = new CallStore((await open()).database);
  for (const [ms, state, q] of [
    [10, 'done', '100%'],
    [30, 'failed', 'b'],
    [1000, 'done', 'c'],
    [50, 'done', 'd'],
  ]) {
    await calls.finish(await calls.start({ server: 's', tool: 't', arguments: { q } }), state, ms, { content: [] });
  }
  expect(await calls.stats()).toEqual([{ server: 's', tool: 't', calls: 4, failures: 1, medianMs: 40 }]);
  expect(await calls.search('%')).toMatchObject([{ arguments: { q: '100%' } }]);
});

test('a database from a newer release, or a corrupt one, is refused and left untouched', async () => {
  const folder = tempFolder({ 'corrupt.db': 'not a database '.repeat(100) });
  const newer = await Database.open(join(folder, 'newer.db'));
  newer.run('PRAGMA user_version = 999');
  newer.close();
  for (const [name, cause] of [
    ['newer.db', 'newer Wrenchy'],
    ['corrupt.db', 'not a database'],
  ]) {
    const before = readFileSync(join(folder, name));
    await expect(Database.open(join(folder, name))).rejects.toThrow(cause);
    expect(readFileSync(join(folder, name)).equals(before)).toBe(true);
  }
});
