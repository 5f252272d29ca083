import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { DONE, openStore as open, turn } from '../../tests/support/store';
import { CallStore } from './call-store';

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

test('a running turn is announced at its start and at each save, with its holder', async () => {
  const { turns } = await open();
  const seen = [];
  turns.changed.on(({ chatId, reply, holder }) => seen.push([chatId, reply.state, reply.parts.length, holder]));
  const { chat, reply } = await turns.begin(turn('one'), 7);
  turns.record(reply.id, [{ type: 'text', text: 'so' }]);
  turns.record(reply.id, [{ type: 'text', text: ' far' }]);
  await expect.poll(() => seen.length).toBe(2);
  turns.abandon(8);
  expect(turns.running()).toMatchObject([{ chatId: chat.id, holder: 7 }]);
  turns.abandon(7);
  expect(turns.running()).toEqual([]);
  expect(seen).toEqual([
    [chat.id, 'running', 0, 7],
    [chat.id, 'running', 1, 7],
    [chat.id, 'interrupted', 1, 7],
  ]);
});
