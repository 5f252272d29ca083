import { expect, onTestFinished, test, vi } from 'vitest';
import { DONE, openStore, texts, turn } from '../../tests/support/store';

const FILE = { type: 'attachment', name: 'a.txt', text: 'attached' };

function clock() {
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => void vi.useRealTimers());
  return (minutes) => vi.setSystemTime(Date.now() + minutes * 60_000);
}

test('pinned chats come first, then the newest', async () => {
  const pass = clock();
  const { chats, say } = await openStore();
  const made = [];
  for (const title of ['a', 'b', 'c']) made.push((pass(1), await say(title, '.')));
  await chats.update(made[0].id, { pinned: true });
  pass(1);
  await say('again', '.', made[1].id);
  expect((await chats.list(9)).map(({ title }) => title)).toEqual(['a', 'b', 'c']);
  await chats.update(made[0].id, { pinned: false });
  expect((await chats.list(2)).map(({ title }) => title)).toEqual(['b', 'c']);
});

test('a chat keeps its options, and its model through a turn without one', async () => {
  const { chats, say } = await openStore();
  const { id } = await say('a', '.', undefined, { options: { topK: 3 }, serversOff: ['s'] });
  const { reply } = await say('b', '.', id, { model: undefined });
  expect(reply).not.toHaveProperty('model');
  expect(await chats.update(id, { pinned: true })).toMatchObject({ options: { topK: 3 }, model: { name: 'm' } });
  const { options, serversOff } = await chats.update(id, { options: { temperature: 0 } });
  expect([options, serversOff]).toEqual([{ temperature: 0 }, ['s']]);
});

test('a chat is found by its title, and once renamed by the new one', async () => {
  const { chats, say } = await openStore();
  const { id } = await say('', '.', undefined, { parts: [{ ...FILE, name: 'invoice.pdf' }] });
  expect(await chats.search('invoice', 9)).toMatchObject([{ title: 'invoice.pdf' }]);
  await expect(chats.update(id, { title: ' ' })).rejects.toThrow('needs a title');
  await chats.update(id, { title: ' All\nmine ' });
  await say('more', '.', id);
  expect([await chats.search('invoice', 9), await chats.search('mine', 9)]).toMatchObject([
    [],
    [{ title: 'All mine' }],
  ]);
});

test('a deleted chat is gone at once, comes back whole, and is erased after ten minutes', async () => {
  const pass = clock();
  const { database, chats, calls, say, shown } = await openStore();
  const { id } = await say('walrus', 'tusks');
  await calls.finish(await calls.start({ server: 's', tool: 't', arguments: {}, chatId: id }), 'done', 1, {});
  await chats.drafts.set(id, { text: 'more', attachments: [FILE] });
  const traces = async () =>
    (await Promise.all([chats.list(9), chats.search('tusks', 9), calls.search(''), calls.stats()])).flat().length;
  await chats.remove(id);
  expect([await traces(), await chats.get(id)]).toEqual([0, undefined]);
  await expect(say('more', '.', id)).rejects.toThrow('no longer exists');
  pass(9);
  await chats.purge();
  await chats.restore(id);
  expect([await traces(), await shown(id)]).toEqual([4, ['walrus', 'tusks']]);

  await chats.remove(id);
  pass(11);
  await chats.purge();
  await chats.drafts.setText(id, 'a late keystroke');
  await expect(chats.restore(id)).rejects.toThrow('no longer exists');
  const tables = ['chats', 'messages', 'calls', 'drafts', 'draft_attachments', 'search_entries', 'search_terms'];
  expect(tables.filter((table) => database.get(`SELECT 1 FROM ${table}`))).toEqual([]);
});

test('closing erases what this process deleted, and leaves another its undo', async () => {
  const app = await openStore();
  const command = await openStore(app.home);
  const { id } = await app.say('a', '.');
  await app.chats.remove(id);
  await command.chats.purge({ closing: true });
  await app.chats.restore(id);
  const { reply } = await app.turns.begin(turn('still running', id));
  await app.chats.remove(id);
  await app.chats.purge({ closing: true });
  app.turns.record(reply.id, [{ type: 'text', text: 'late' }, DONE]);
  await expect(app.chats.restore(id)).rejects.toThrow('no longer exists');
});

test('editing and regenerating make branches, and switching follows the newest descendants', async () => {
  const { database, chats, say, shown } = await openStore();
  const first = await say('q1', 'a1');
  const { id } = first;
  const second = await say('q2', 'a2', id);
  const again = await say('', 'a2 again', id, { parentId: second.question.id });
  expect([again.question, again.reply.branches]).toEqual([undefined, [second.reply.id, again.reply.id]]);
  const edited = await say('q1 edited', 'b1', id, { parentId: null });
  expect(await shown(id)).toEqual(['q1 edited', 'b1']);
  expect((await chats.messages(id, 9)).map(({ branches }) => branches)).toEqual([
    [first.question.id, edited.question.id],
    undefined,
  ]);
  await chats.switchTo(id, first.question.id);
  expect(await shown(id)).toEqual(['q1', 'a1', 'q2', 'a2 again']);
  await chats.switchTo(id, second.reply.id);
  await chats.switchTo(id, first.reply.id);
  await say('q3', 'a3', id);
  expect(await shown(id)).toEqual(['q1', 'a1', 'q2', 'a2', 'q3', 'a3']);
  expect(database.all("SELECT id FROM messages WHERE body LIKE '%branches%'")).toEqual([]);
});

test("a running turn holds the branch, and another chat's message is refused", async () => {
  const { chats, turns, say } = await openStore();
  const [{ id, question, reply }, other] = [await say('q', 'a'), await say('x', 'y')];
  await expect(say('z', '.', id, { parentId: other.reply.id })).rejects.toThrow('message no longer exists');
  await expect(say('', '.', id, { parentId: null })).rejects.toThrow('needs a message');
  await expect(chats.switchTo(id, other.reply.id)).rejects.toThrow('message no longer exists');
  await turns.begin(turn('', id, { parentId: question.id }));
  await chats.switchTo(id, question.id);
  await expect(chats.switchTo(id, reply.id)).rejects.toMatchObject({ code: 'chat-busy' });
  await expect(chats.around(id, reply.id, 5)).rejects.toThrow('not in the branch');
});

test('a page opens around a message and goes on downwards, in the active branch', async () => {
  const { chats, say } = await openStore();
  const { id, reply } = await say('0', '1');
  for (let number = 2; number < 10; number += 2) await say(`${number}`, `${number + 1}`, id);
  const ids = (await chats.messages(id, 99)).map((message) => message.id);
  await say('newer branch', '.', id, { parentId: reply.id });
  await chats.switchTo(id, ids[2]);
  const page = async (method, at, limit) => texts(await chats[method](id, ids[at], limit)).join('');
  expect(await Promise.all([4, 0, 1, 9].map((at) => page('around', at, 5)))).toEqual([
    '23456',
    '01234',
    '01234',
    '56789',
  ]);
  expect([await page('around', 4, 1), await page('around', 4, 99)]).toEqual(['4', '0123456789']);
  expect(await Promise.all([1, 7, 9].map((at) => page('after', at, 3)))).toEqual(['234', '89', '']);
});

test('drafts survive a restart, and typing keeps the attachments', async () => {
  const before = await openStore();
  const { id } = await before.say('a', '.');
  await before.chats.drafts.set(undefined, { text: 'new', attachments: [FILE] });
  await before.chats.drafts.setText(undefined, 'newer');
  await before.chats.drafts.setText(id, 'old');
  before.close();
  const { drafts } = (await openStore(before.home)).chats;
  expect([await drafts.get(undefined), await drafts.get(id)]).toEqual([
    { text: 'newer', attachments: [FILE] },
    { text: 'old', attachments: [] },
  ]);
  await drafts.set(undefined, { text: '', attachments: [] });
  expect(await drafts.get(undefined)).toEqual({ text: '', attachments: [] });
});
