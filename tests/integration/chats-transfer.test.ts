/** Export and import, through the built worker. */
import { mkdirSync, readdirSync, readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { marked } from 'marked';
import { expect, test } from 'vitest';
import { english } from '../../src/shared/i18n';
import { seedChats } from '../../bench/app/seed';
import { exportChats, importChats } from '../../electron/store/transfer';
import { readExport } from '../../electron/store/transfer/read-export';
import { applyEvent, changesIn } from '../../src/shared/chat';
import { DONE, openStore, turn } from '../support/store';
import { ROOT, tempFolder } from '../support/world';

const SAMPLE = readFileSync(join(ROOT, 'tests/fixtures/formats/export-1.json'), 'utf8');
const fileWith = (content) => join(tempFolder({ 'chats.json': content }), 'chats.json');

async function exported({ place }, more) {
  const path = join(tempFolder(), 'out');
  await exportChats({ ...place, format: 'json', path, ...more });
  return { path, text: readFileSync(path, 'utf8') };
}

test('importing twice adds nothing, and what was changed here stays', async () => {
  const [there, here] = [await openStore(), await openStore()];
  const { id } = await there.say('q1', 'a1');
  await there.chats.drafts.setText(id, 'theirs');
  const { path } = await exported(there);
  expect(await importChats({ ...here.place, path })).toEqual({ imported: 1, skipped: 0 });
  await here.chats.update(id, { title: 'Mine', pinned: true });
  await here.chats.drafts.setText(id, 'mine');
  await here.say('q2', 'a2', id);
  const before = await exported(here);
  expect(await importChats({ ...here.place, path })).toEqual({ imported: 0, skipped: 1 });
  expect((await exported(here)).text).toBe(before.text);

  // Where it only went on, the new end is shown. Where both went on, the other's becomes a branch.
  await importChats({ ...there.place, path: before.path });
  expect(await there.shown(id)).toEqual(['q1', 'a1', 'q2', 'a2']);
  const [theirs, mine] = [await there.say('q3', 'there', id), await here.say('q3', 'here', id)];
  expect(await importChats({ ...here.place, path: (await exported(there)).path })).toEqual({ imported: 1, skipped: 0 });
  expect(await here.chats.messages(id, 2)).toMatchObject([
    { branches: [mine.question.id, theirs.question.id] },
    { id: mine.reply.id },
  ]);
  expect([(await here.chats.get(id)).title, (await here.chats.drafts.get(id)).text]).toEqual(['Mine', 'mine']);
});

test('a deleted chat is not exported, and importing it brings it back', async () => {
  const store = await openStore();
  const [kept, deleted] = [await store.say('kept', '.'), await store.say('deleted', '.')];
  const one = await exported(store, { ids: [deleted.id] });
  await store.chats.remove(deleted.id);
  expect(JSON.parse((await exported(store)).text).chats).toMatchObject([{ id: kept.id }]);
  await expect(exported(store, { ids: [deleted.id] })).rejects.toThrow('no longer exists');
  expect(await importChats({ ...store.place, path: one.path })).toEqual({ imported: 1, skipped: 0 });
  expect(await store.chats.list(9)).toHaveLength(2);
});

test('a turn that ran during the export arrives as interrupted', async () => {
  const [there, here] = [await openStore(), await openStore()];
  const { chat, reply } = await there.turns.begin(turn('q'));
  await there.calls.start({ server: 's', tool: 't', arguments: {}, chatId: chat.id });
  const call = { id: 'c', step: 1, server: 's', name: 't', arguments: {}, changes: true, label: ['a', 'b'] };
  there.turns.record(reply.id, [{ type: 'tool', ...call, status: { state: 'running' } }]);
  await importChats({ ...here.place, path: (await exported(there)).path });
  expect([await here.chats.messages(chat.id, 1), await here.calls.search('')]).toMatchObject([
    [{ state: 'interrupted', parts: [{ status: { state: 'interrupted' } }] }],
    [{ state: 'interrupted' }],
  ]);
});

test('a long chat goes through, while turns are saved beside it', async () => {
  const [there, here] = [await openStore(), await openStore()];
  const [id] = await seedChats(there.home, { chats: 1, messagesPerChat: 3000 });
  let ended = false;
  const work = importChats({ ...here.place, path: (await exported(there)).path }).finally(() => (ended = true));
  const counts = new Set();
  while (!ended) {
    await here.say('meanwhile', '.');
    counts.add(here.database.get('SELECT count(*) AS n FROM messages WHERE chat_id = ?', id).n);
    await new Promise((resolve) => setTimeout(resolve, 10));
  }
  await work;
  expect([...counts].filter((count) => count > 0 && count < 3000)).not.toEqual([]);
  expect(await here.chats.messages(id, 9999)).toEqual(await there.chats.messages(id, 9999));
});

test('Markdown has the active branch, and nothing breaks out of its place', async () => {
  const store = await openStore();
  const { id, question } = await store.say('Hi', 'first try');
  const { reply } = await store.turns.begin(turn('', id, { parentId: question.id }));
  const status = { state: 'done', result: '```\n# not a heading', whole: true, durationMs: 1 };
  store.turns.record(reply.id, [
    { type: 'tool', id: 'c', server: 's', name: 'read_file', arguments: { path: 'a' }, status },
    { type: 'text', text: 'Like **so**:\n```js\nlet cut' },
    { ...DONE, reason: 'stopped' },
  ]);
  await store.say('Thanks', 'Welcome', id);
  await store.chats.update(id, { title: '<b>A *title*' });
  const { text } = await exported(store, { format: 'markdown' });
  const html = marked.parse(text);
  expect(html.match(/(?<=<h\d>).*(?=<\/h)/g)).toEqual(['&lt;b&gt;A *title*', 'You', 'm', 'You', 'm']);
  for (const piece of ['<strong>so</strong>', 'read_file on s (done)', '# not a heading', 'Unfinished: stopped'])
    expect(html).toContain(piece);
  expect(text).not.toContain('first try');
});

test('an export that fails leaves nothing behind', async () => {
  const { place } = await openStore();
  const folder = tempFolder();
  mkdirSync(join(folder, 'taken'));
  for (const name of ['taken', 'absent/out.json']) {
    const path = join(folder, name);
    await expect(exportChats({ ...place, format: 'json', path })).rejects.toThrow(path);
  }
  expect(readdirSync(folder)).toEqual(['taken']);
});

function changed(change) {
  const file = JSON.parse(SAMPLE);
  change(file.chats.at(-1), file);
  return JSON.stringify(file);
}

test.each([
  ['it is empty', ''],
  ['it is not JSON', '# A Markdown export'],
  ['cut short', SAMPLE.slice(0, SAMPLE.length / 2)],
  ['broken at line 2 (1 was not expected', '{\n"a" 1}'],
  ['} was not expected', '{"a": 1,}'],
  ['not an export of Wrenchy', '[{"mapping": {}}]'],
  ['500 levels deep', '['.repeat(1e6)],
  ['newer Wrenchy', changed((_, file) => Object.assign(file, { version: 2, chats: 'another shape' }))],
  ['form a cycle', changed(({ messages: [first, second] }) => (first.parentId = second.id))],
  ['parent of message', changed(({ messages }) => (messages[1].parentId = 'nowhere'))],
  ['leafId is not one', changed((chat) => (chat.leafId = 'nowhere'))],
  ['id of an earlier message', changed(({ messages }) => messages.push(messages[0]))],
  ['id of an earlier chat', changed((chat, file) => file.chats.push(chat))],
  ['messages.0.parts.0.text', changed(({ messages }) => (messages[0].parts = [{ type: 'text', text: {} }]))],
  ['messages.0.parts.0.type', changed(({ messages }) => (messages[0].parts = [{ type: 'hologram' }]))],
  ['updatedAt', changed((chat) => (chat.updatedAt = 1e300))],
])('a bad file is refused: %s', (cause, content) => {
  expect(() => readExport(fileWith(content))).toThrow(cause);
});

test('a file that is refused leaves the database as it was', async () => {
  const { place, chats, say } = await openStore();
  const { reply } = await say('mine', '.');
  const huge = fileWith('{');
  truncateSync(huge, 500_000_001);
  for (const [cause, path] of [
    ['larger than 500 MB', huge],
    ['title', fileWith(changed((chat) => (chat.title = null)))],
    ['another chat', fileWith(changed(({ messages }) => messages.push({ ...messages[0], id: reply.id })))],
  ]) {
    const message = expect.stringContaining(cause);
    await expect(importChats({ ...place, path })).rejects.toMatchObject({ code: 'bad-input', message });
  }
  expect(await chats.list(9)).toHaveLength(1);
});

test('a file saved again by an editor reads the same', () => {
  const resaved = `\ufeff${SAMPLE.replaceAll('\n', '\r\n')}`;
  for (const encoding of ['utf8', 'utf16le'])
    expect(readExport(fileWith(Buffer.from(resaved, encoding)))).toEqual(readExport(fileWith(SAMPLE)));
});

test('whatever one value is changed to, the file is refused or its messages can be used', () => {
  const path = fileWith('');
  const places = (value) =>
    Object.entries(value).flatMap(([key, item]) => [[value, key], ...(item instanceof Object ? places(item) : [])]);
  const replacement = fc.constantFrom(undefined, null, 'x', -1, true, [], {}, [null]);
  fc.assert(
    fc.property(fc.nat(), replacement, (pick, value) => {
      const file = JSON.parse(SAMPLE);
      const all = places(file);
      const [holder, key] = all[pick % all.length];
      holder[key] = value;
      writeFileSync(path, JSON.stringify(file));
      let chats;
      try {
        ({ chats } = readExport(path));
      } catch (error) {
        return void expect(error.message).toMatch(/is wrong|missing|cycle|not one of|not an export|version/);
      }
      for (const message of chats.flatMap(({ messages }) => messages)) {
        const shown = [
          ...changesIn(applyEvent(message, DONE).parts).map(({ text }) => ({ text: english(text) })),
          ...message.parts,
        ];
        expect(shown.filter((item) => typeof (item.text ?? item.name) !== 'string')).toEqual([]);
      }
    }),
    { seed: 1, numRuns: 300 },
  );
});
