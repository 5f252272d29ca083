/** `wrenchy ask --chat`, with the built command. */
import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { call, scriptedOllama } from '../support/scripted-ollama';
import { startServices } from '../support/services';
import { BUILD, homeWith, tempFolder } from '../support/world';

async function setUp(replies) {
  const { host, requests } = await scriptedOllama({ replies });
  const home = homeWith();
  const env = { ...process.env, WRENCHY_HOME: home, OLLAMA_HOST: host };
  const wrenchy = (...args) =>
    new Promise((resolve) =>
      execFile(process.execPath, [join(BUILD, 'cli.js'), ...args], { env }, (error, out, err) =>
        resolve({ code: error?.code ?? 0, out, err }),
      ),
    );
  const ask = async (...args) => JSON.parse((await wrenchy('ask', ...args, '--json')).out.trim().split('\n').at(-1));
  return { requests, wrenchy, ask, open: (options) => startServices({ home, ...options }) };
}
const said = ({ messages }) => messages.filter(({ role }) => role !== 'system').map(({ content }) => content);

test('a chat goes on by its id, and "last" is the one last written in, pinned or not', async () => {
  const { ask, requests, open } = await setUp(['One.', 'Other.', 'Two.', 'Three.']);
  const [{ chatId }, other] = [await ask('First'), await ask('Elsewhere')];
  const { chats } = await open();
  await chats.update(other.chatId, { pinned: true });
  expect(await ask('Second', '--chat', chatId)).toEqual({ type: 'done', reason: 'answered', text: 'Two.', chatId });
  expect(await ask('Third', '--chat', 'last')).toMatchObject({ chatId });
  expect(said(requests[3])).toEqual(['First', 'One.', 'Second', 'Two.', 'Third']);
  expect([(await chats.list(9)).length, (await chats.messages(chatId, 9)).length]).toEqual([2, 6]);
});

test("the chat's model, options and servers apply unless a flag says otherwise", async () => {
  const { ask, requests, open } = await setUp(['A.', 'B.', 'C.']);
  const { chatId } = await ask('First', '--model', 'thinker:8b');
  const folder = tempFolder();
  const { chats } = await open({ folders: [folder] });
  const options = { systemPrompt: 'Talk like a pirate.', temperature: 0.3, contextLength: 6000, thinking: 'off' };
  await chats.update(chatId, { options, serversOff: ['files', 'documents'] });
  await ask('Second', '--chat', chatId);
  await ask('Third', '--chat', chatId, '--model', 'native:8b', '--folder', folder);
  const [, own, flagged] = requests;
  expect(own).toMatchObject({ model: 'thinker:8b', think: false, options: { temperature: 0.3, num_ctx: 6000 } });
  expect([own.tools, own.messages[0].content]).toEqual([undefined, expect.stringContaining('Talk like a pirate.')]);
  expect([flagged.model, flagged.tools.length > 0]).toEqual(['native:8b', true]);
  expect((await chats.get(chatId)).serversOff).toEqual(['files', 'documents']);
});

test('the model learns that a change was undone', async () => {
  const { ask, wrenchy, requests } = await setUp([call('write_file', { path: 'a.txt', content: 'x' }), 'Done.', 'No.']);
  const folder = tempFolder();
  await ask('Write', '--folder', folder, '--yes');
  await wrenchy('undo');
  await ask('Is it there?', '--chat', 'last', '--folder', folder);
  expect(said(requests.at(-1)).join('\n')).toContain('the user has undone it since');
});

test('no chats, an unknown id, a busy chat and a lost endpoint each say so, and store nothing', async () => {
  const { wrenchy, requests, open } = await setUp([]);
  const failure = (err) => ({ code: 1, out: '', err: expect.stringContaining(err) });
  expect(await wrenchy('ask', 'Hi', '--chat', 'last')).toEqual(failure('no chat to continue yet'));
  for (const id of ['nope', ''])
    expect(await wrenchy('ask', 'Hi', '--chat', id)).toEqual(failure(`no chat with the id "${id}"`));
  const { chats, turns } = await open();
  const { chat } = await turns.begin({ parts: [{ type: 'text', text: 'Busy' }], serversOff: [] });
  expect(await wrenchy('ask', 'Hi', '--chat', chat.id)).toEqual(failure('still answering'));
  await chats.update(chat.id, { model: { endpoint: 'gone', name: 'far' } });
  expect(await wrenchy('ask', 'Hi', '--chat', chat.id)).toEqual(failure("This chat's model, far,"));
  expect([requests, (await chats.messages(chat.id, 9)).length]).toEqual([[], 2]);
});
