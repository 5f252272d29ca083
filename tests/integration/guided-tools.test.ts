/** Guided mode with a server that Wrenchy knows only from its schemas. */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { json, lastSaid } from '../support/guided';
import { plan } from '../support/scripted-ollama';
import { startChat } from '../support/services';
import { tempFolder, testServer } from '../support/world';

const bare = (about, steps) => json({ about, changes_something: false, do: steps, language: 'English' });
const next = (tool, left = tool === 'answer' ? 'nothing' : `Use ${tool}.`) => json({ still_to_do: left, tool });
const around = (tool) => json({ cause: 'It lacks something.', still_to_do: `Use ${tool}.`, tool });
const offered = ({ format }) => format.properties.tool.enum;
const text = (value) => json({ text: value });

/** Tools that take a text, by their names and annotations. */
function serverWith(tools) {
  const path = join(tempFolder(), 'tools.json');
  const inputSchema = { type: 'object', properties: { text: { type: 'string' } }, required: ['text'] };
  writeFileSync(path, json(Object.entries(tools).map(([name, annotations]) => ({ name, inputSchema, annotations }))));
  return testServer({ TOOLS: path });
}

async function run(replies, { server = testServer(), question = 'Repeat a', ...options } = {}) {
  const chat = await startChat({ model: 'tiny:1b', servers: { test: server.entry }, replies, ...options });
  const result = await chat.ask(question);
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
  const { made, chat } = await run([bare(`Use ${tool}.`, [tool]).replace('false', 'true'), ...steps, 'Done.']);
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
  const server = serverWith({ echo: undefined });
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

const FAILING = [bare('Note it.', ['note']), text('unknown id')];
const sequence = ({ calls }) => calls.map(({ name, status }) => `${name} ${status.state}`);

test('a result that holds only an error is a failure, and gets a second try', async () => {
  const result = await run([...FAILING, around('note'), text('b'), next('answer'), 'B.']);
  expect([sequence(result), result.notices]).toEqual([['note failed', 'note done'], '']);
});

test.each([
  ['goes back to it', next('note')],
  ['takes it for done', next('answer')],
])('a failed step runs again after a tool that prepares it, when the model %s', async (_, after) => {
  const result = await run([...FAILING, around('echo'), text('a'), after, text('b'), next('answer'), 'Noted.']);
  expect(sequence(result)).toEqual(['note failed', 'echo done', 'note done']);
});

test('a call that failed is not made again as it was, and a notice says that it did not work', async () => {
  const result = await run([...FAILING, around('note'), text('unknown id'), around('answer'), 'It is noted.']);
  expect([sequence(result), result.notices]).toEqual([['note failed'], 'Running note did not work.']);
  expect(offered(result.chat.ollama.requests.at(-2))).not.toContain('note');
});

test('a failure does not lead to a tool that destroys, unless that was planned', async () => {
  const server = serverWith({ note: undefined, erase_id: { destructiveHint: true }, find_id: undefined });
  const { chat } = await run([...FAILING, around('answer'), 'It failed.'], { server });
  expect(offered(chat.ollama.requests.at(-2))).toEqual(['answer', 'note', 'find_id']);
});

test('a tool without arguments that fails twice is given up, and the rest is still done', async () => {
  const rest = [next('note'), text('b'), next('answer'), 'B.'];
  const result = await run([bare('Use fail.', ['fail']), around('echo'), text('a'), next('answer'), ...rest]);
  expect(sequence(result)).toEqual(['fail failed', 'echo done', 'fail failed', 'note done']);
});

test('a number that stands nowhere is looked up before it is used', async () => {
  const lookUp = [around('echo'), text('a'), next('note'), text('test-server')];
  const { made } = await run([bare('Note it.', ['note']), text('USR4471'), ...lookUp, next('answer'), 'Noted.']);
  expect(made).toEqual([`call echo ${text('a')}`, `call note ${text('test-server')}`]);
});

test('a guess that the model keeps gets a notice', async () => {
  const replies = [bare('Note it.', ['note']), text('4471'), around('note'), text('4471'), next('answer'), 'Noted.'];
  const { made, notices } = await run(replies);
  expect([made, notices]).toEqual([[`call note ${text('4471')}`], expect.stringContaining('check it: 4471.')]);
});

test.each(['4471', '2031-11-24', '3', 'see you at 1830'])('%s is no guess', async (value) => {
  const replies = [bare('Note it.', ['note']), text(value), next('answer'), 'Noted.'];
  expect((await run(replies, { question: 'note order 4471' })).notices).toBe('');
});

test('a number with a needless zero is a number', async () => {
  const replies = [bare('Wait.', ['wait']), '{"ms": 2.0}', next('answer'), 'Waited.'];
  expect((await run(replies)).made).toEqual(['call wait {"ms":2}']);
});

test("each of the plan's sentences is gone through, with the tools that fit it", async () => {
  const planned = bare('Echo it. Be quick. Note it.', ['echo', 'note']);
  const { made, chat } = await run([
    planned,
    text('a'),
    next('answer'),
    next('note'),
    text('b'),
    next('answer'),
    'Done.',
  ]);
  expect(made).toEqual([`call echo ${text('a')}`, `call note ${text('b')}`]);
  expect(lastSaid(chat.ollama.requests[3])).toMatch(/Tools that may fit:\n- note: [^]*only this part: Note it\./);
});

test("a plan's tool that does not fit its words is chosen again", async () => {
  const { made } = await run([bare('Note it.', ['wait']), next('note'), text('a'), next('answer'), 'Noted.']);
  expect(made).toEqual([`call note ${text('a')}`]);
});

test('a model that says what is left and stops is shown the tools for it', async () => {
  const rest = [next('answer', 'Note it.'), next('note'), text('b'), next('answer'), 'Noted.'];
  expect(sequence(await run([bare('Echo it.', ['echo']), text('a'), ...rest]))).toEqual(['echo done', 'note done']);
});

test('after a tool that prepares a step, no other tool that changes things is offered', async () => {
  const server = serverWith({ note: undefined, find_id: undefined, send: undefined });
  const replies = [...FAILING, around('find_id'), text('a'), next('note'), text('b'), next('answer'), 'Noted.'];
  const { chat } = await run(replies, { server });
  expect(offered(chat.ollama.requests[4])).toEqual(['answer', 'note', 'find_id']);
});

test('a search that finds nothing goes on word by word', async () => {
  const tries = [text('no hit'), around('echo'), text('no'), text('hit')];
  const { made, chat } = await run([bare('Echo it.', ['echo']), ...tries, next('answer'), 'Found.']);
  expect(made).toEqual(['no hit', 'no', 'hit'].map((value) => `call echo ${text(value)}`));
  expect(chat.ollama.requests.slice(3, 5).map(({ format }) => format.properties.text.enum)).toEqual([
    ['no', 'hit'],
    ['hit', 'Repeat'],
  ]);
});

test("a plan that answers in place of retelling gives way to the user's own words", async () => {
  const planned = bare('The echo comes from mountains. Bats steer by sound.', ['echo']);
  const { chat } = await run([planned, text('a'), next('answer'), 'It is a.']);
  expect(lastSaid(chat.ollama.requests[1])).toContain('This step: Repeat a\n');
});
