/** Guided mode with a server that Wrenchy knows only from its schemas. */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { json } from '../support/guided';
import { plan } from '../support/scripted-ollama';
import { startChat } from '../support/services';
import { tempFolder, testServer } from '../support/world';

const bare = (about, steps) => json({ about, changes_something: false, do: steps, language: 'English' });
const next = (tool) => json({ still_to_do: 'Go on.', tool });
const text = (value) => json({ text: value });

async function run(replies, options = {}) {
  const server = testServer();
  const chat = await startChat({ model: 'tiny:1b', servers: { test: server.entry }, replies, ...options });
  const result = await chat.ask('Repeat a');
  expect([result.error, chat.ollama.replies]).toEqual([undefined, []]);
  return { ...result, chat, made: server.journal('call') };
}

test.each([
  ['gets no call that the model did not choose', ['echo'], [text('a/b.txt'), next('answer')], ['a/b.txt']],
  ['goes on from a result', ['echo'], [text('a'), next('echo'), text('b'), next('answer')], ['a', 'b']],
  ['drops the steps that were only guessed', ['echo', 'echo', 'echo'], [text('a'), next('answer')], ['a']],
  ['does not repeat a call that is named again', ['echo'], [text('a'), next('echo'), text('a')], ['a']],
  [
    'repeats one as often as planned',
    ['echo', 'echo'],
    [text('a'), next('echo'), text('a'), next('answer')],
    ['a', 'a'],
  ],
])('a server without a profile %s', async (_, steps, replies, echoed) => {
  const { made, text: reply } = await run([bare('Echo it.', steps), ...replies, 'It is said.']);
  expect([reply, made]).toEqual(['It is said.', echoed.map((value) => `call echo ${text(value)}`)]);
});

test.each([
  ['a reading is', 'echo', 'note', 3],
  ['a change is not', 'note', 'echo', 2],
])('%s made again after another call', async (_, tool, between, calls) => {
  const steps = [text('a'), next(between), text('b'), next(tool), text('a'), ...(calls > 2 ? [next('answer')] : [])];
  const { made, chat } = await run([bare('Do it.', [tool]).replace('false', 'true'), ...steps, 'Done.']);
  expect(made).toHaveLength(calls);
  expect(json(chat.ollama.requests.at(-1)).includes('was not made again')).toBe(calls === 2);
});

test("an action after a server's tool gets a plan of its own", async () => {
  const making = [next('create folder'), plan('Make the folder a.', ['create folder']), json({ path: 'a' })];
  const replies = [plan('Echo it.', ['echo']), text('a'), ...making, 'Made.'];
  const { calls } = await run(replies, { files: { 'x.txt': 'x' } });
  expect(calls.map(({ name }) => name)).toEqual(['echo', 'create_directory']);
});

test('a question is answered with a tool of which its server says nothing', async () => {
  const path = join(tempFolder(), 'tools.json');
  writeFileSync(
    path,
    json([{ name: 'echo', inputSchema: { type: 'object', properties: { text: { type: 'string' } } } }]),
  );
  const server = testServer({ TOOLS: path });
  const replies = [bare('What is a?', ['echo']), text('a'), next('answer'), 'It is a.'];
  const chat = await startChat({ model: 'tiny:1b', servers: { test: server.entry }, replies });
  chat.ollama.picks = { information: [{ what: 'a', which_is: 'information' }] };
  expect([(await chat.ask('What is a?')).text, server.journal('call')]).toEqual([
    'It is a.',
    [`call echo ${text('a')}`],
  ]);
});

test('a change is made once, however often the plan lists it', async () => {
  const planned = bare('Note it.', ['note', 'note', 'note']).replace('false', 'true');
  const { made } = await run([planned, text('a'), next('note'), text('a'), 'Noted.']);
  expect(made).toEqual([`call note ${text('a')}`]);
});

test('a result that holds only an error is a failure, and gets a second try', async () => {
  const replies = [bare('Echo it.', ['echo']), text('unknown id'), text('b'), next('answer'), 'B.'];
  expect((await run(replies)).calls.map(({ status }) => status.state)).toEqual(['failed', 'done']);
});
