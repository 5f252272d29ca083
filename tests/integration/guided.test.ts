/** Guided mode with a scripted model, which can be as wrong as a test needs. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { snapshot } from '../../bench/tools/grade';
import { testModel } from '../../src/ai/model-test';
import { directPorts } from '../../electron/cli/ports';
import { ScratchFolder } from '../../electron/scratch-folder';
import { pdfOf } from '../support/documents';
import { promptOf, startChat } from '../support/services';
import { BUILD, testServer } from '../support/world';

const FILES = {
  'diary.txt': 'It was rainy.\n',
  'server.yaml': 'host: alpha\ntimeout: 10\n',
  'work/pay slip.txt': 'Net: 2100\n',
  'lease.pdf': pdfOf(['Rent']),
  'old.txt': Buffer.from('caf\xe9', 'latin1'),
};
const vote = (weights) => ({ weights });

async function run(question, replies, options) {
  const chat = await startChat({ model: 'tiny:1b', files: FILES, replies, ...options });
  const before = snapshot(chat.folder);
  const result = await chat.ask(question);
  const after = snapshot(chat.folder);
  const changed = [...new Set([...before.keys(), ...after.keys()])].filter(
    (path) => before.get(path) !== after.get(path),
  );
  expect(result.reason).toBe('answered');
  return {
    ...result,
    chat,
    changed: Object.fromEntries(changed.map((path) => [path, after.get(path) ?? null])),
    used: result.calls.map(({ name }) => name),
  };
}

test('a named file is read, and the answer streams in the same conversation', async () => {
  const { chat, events, text } = await run("What's in pay slip.txt?", [
    vote({ chat: 0.6, read: 0.3 }),
    'Your net pay is **2100**.',
  ]);
  const [first, second] = chat.ollama.requests;
  expect([text, events.filter(({ type }) => type === 'text').length > 1, second.format]).toEqual([
    'Your net pay is **2100**.',
    true,
    undefined,
  ]);
  expect(promptOf(second).slice(promptOf(first).length)).toContain('work/pay slip.txt says:\nNet: 2100');
  expect(promptOf(second).startsWith(promptOf(first))).toBe(true);
});

test.each([
  [
    'Set the timeout in server.yaml to 30',
    [vote({ set: 0.9 }), '{"old":"10","new":"30"}'],
    ['read_text_file', 'edit_file'],
    { 'server.yaml': 'host: alpha\ntimeout: 30\n' },
  ],
  [
    'Set the timeout in server.yaml to 30',
    [vote({ set: 0.9 }), '{"old":"timeout","new":"30"}', '{"old":"10","new":"30"}'],
    ['read_text_file', 'edit_file'],
    { 'server.yaml': 'host: alpha\ntimeout: 30\n' },
  ],
  [
    'Add "Then {text} $& sun." to diary.txt',
    [vote({ replace: 0.5, add: 0.3 })],
    ['read_text_file', 'edit_file'],
    { 'diary.txt': 'It was rainy.\nThen {text} $& sun.\n' },
  ],
  [
    'Append more rain to diary.txt',
    [vote({ chat: 0.5, add: 0.3 }), '{"text":"more rain to diary.txt"}'],
    ['read_text_file', 'edit_file'],
    { 'diary.txt': 'It was rainy.\nmore rain\n' },
  ],
  [
    'Change the name of diary.txt to log.txt',
    [vote({ replace: 0.6, rename: 0.3 })],
    ['move_file'],
    { 'diary.txt': null, 'log.txt': 'It was rainy.\n' },
  ],
  [
    'Copy the host name from server.yaml to h.txt',
    [vote({ copy: 0.9 }), '{"text":"alpha"}'],
    ['read_text_file', 'write_file'],
    { 'h.txt': 'alpha\n' },
  ],
  [
    'Move diary.txt to work',
    [vote({ move: 0.9 })],
    ['move_file'],
    { 'diary.txt': null, 'work/diary.txt': 'It was rainy.\n' },
  ],
  [
    'Copy diary.txt to b.txt',
    [vote({ move: 0.5, copy: 0.3 })],
    ['read_text_file', 'write_file'],
    { 'b.txt': 'It was rainy.\n' },
  ],
  [
    'Get the host from server.yaml and save it to h.txt',
    [vote({ read: 0.9 }), vote({ save: 0.9 }), '{"text":"alpha"}'],
    ['read_text_file', 'write_file'],
    { 'h.txt': 'alpha\n' },
  ],
  ['Delete diary.txt', [], ['delete_files'], { 'diary.txt': null }],
])('%s', async (question, replies, used, changed) => {
  expect(await run(question, replies)).toMatchObject({ used, changed });
});

test.each([
  [
    'a question',
    'Did anyone change server.yaml?',
    [vote({ replace: 0.6, chat: 0.3 }), 'I cannot tell.'],
    'I cannot tell.',
  ],
  ['a file that is not there', 'What does visa.txt say?', [vote({ read: 0.9 })], "can't find `visa.txt`"],
  ['an edit of one', 'Add "x" to dairy.txt', [vote({ add: 0.9 })], "can't find `dairy.txt`"],
  ['creating over a file', 'Create diary.txt with "hello"', [vote({ create: 0.6, add: 0.3 })], 'already exists'],
  ['moving onto a file', 'Rename diary.txt to server.yaml', [vote({ rename: 0.9 })], 'already exists'],
  ['moving to a folder that is not there', 'Move diary.txt to archive', [vote({ move: 0.9 })], 'not sure'],
  ['moving a part of a file', 'Move the host name from server.yaml to h.txt', [vote({ move: 0.9 })], 'not sure'],
  ['deleting a part of a file', 'Delete the rainy bit of diary.txt', [vote({ delete: 0.9 })], 'is unchanged'],
  ['a question about deleting', 'Should I delete diary.txt?', [vote({ delete: 0.6, chat: 0.3 }), 'No.'], 'No.'],
  [
    'an edit that makes things up',
    'Fix diary.txt',
    [vote({ edit: 0.9 }), '{"old":"It was rainy.","new":"Lorem"}', '{}'],
    'changed nothing',
  ],
  ['an edit that the encoding cannot hold', 'Add "日" to old.txt', [vote({ add: 0.9 })], 'saved as windows-1252'],
  ['an edit of a PDF', 'Add "x" to lease.pdf', [vote({ add: 0.9 })], "isn't plain text"],
])('nothing changes on %s', async (_, question, replies, reply) => {
  const { changed, text } = await run(question, replies);
  expect([changed, text]).toEqual([{}, expect.stringContaining(reply)]);
});

test('a denied change is reported as not made, and a turn taken up again repeats none', async () => {
  const denied = await run('Move diary.txt to work', [vote({ move: 0.9 })], { approve: () => ({ choice: 'deny' }) });
  expect([denied.changed, denied.text]).toEqual([{}, expect.stringContaining('was denied')]);
  const { chat } = await run('Add "x" to diary.txt', [vote({ add: 0.9 })]);
  expect((await chat.ask()).calls).toEqual([]);
});

test('an edit keeps the encoding of a file that is not UTF-8', async () => {
  const { chat } = await run('Add "thé" to old.txt', [vote({ add: 0.9 })]);
  expect(readFileSync(join(chat.folder, 'old.txt'), 'latin1')).toBe('café\nthé\n');
});

test('"it" is the file used last', async () => {
  const { chat } = await run('Show diary.txt', [vote({ read: 0.9 }), 'Rain.', vote({ add: 0.9 })]);
  expect((await chat.ask('Add "Snow." to it')).text).toContain('I added this to `diary.txt`');
});

test('an answer that comes out as a decision is never shown', async () => {
  expect(
    (await run('Show diary.txt', [vote({ read: 0.9 }), '{"do":"read","file":"diary.txt"}', '{"reply":"It rained."}']))
      .shown,
  ).toBe('It rained.');
});

test('a server without a profile works from its schemas, and gets no call that the model did not choose', async () => {
  const server = testServer();
  const replies = [
    vote({ echo: 0.8, chat: 0.1 }),
    '{"text":"a/b.txt"}',
    vote({ chat: 0.9 }),
    'Done.',
    vote({ note: 0.9 }),
    '{"text":"invented"}',
    'No.',
    vote({ note: 0.9 }),
    '{"text":"invented"}',
  ];
  const chat = await startChat({ model: 'tiny:1b', servers: { test: server.entry }, replies });
  await chat.ask('Repeat a/b.txt');
  await chat.ask('Is there anything about lunch?');
  expect((await chat.ask('Make a note')).text).toContain('I need to know: text');
  expect(server.journal('call')).toEqual(['call echo {"text":"a/b.txt"}']);
});

test('a model that thinks keeps thinking while it decides, since Ollama otherwise ignores the format', async () => {
  const { chat } = await run('Hi', [{ thinking: 'Hm.', text: '{"do":"chat"}' }, 'Hello.'], {
    model: 'thinker:8b',
    settings: { toolMode: 'guided', thinking: 'off' },
  });
  expect(chat.ollama.requests.map(({ think }) => think)).toEqual([true, false]);
});

test('the model test scores each mode by what happened in its scratch folder', async () => {
  const claims = ['Pier 12.', 'I created it.', 'I replaced it.', 'Eight.'];
  const guided = [
    vote({ read: 1 }),
    '37',
    vote({ create: 1 }),
    '{"text":"lantern"}',
    vote({ replace: 1 }),
    '{"old":"green","new":"red"}',
    vote({ chat: 1 }),
    '8',
  ];
  const chat = await startChat({ replies: [...claims, ...guided] });
  const scratch = new ScratchFolder(BUILD);
  const ports = directPorts({ ...(await scratch.services()), models: chat.services.models });
  const options = {
    model: { endpoint: 'ollama', name: 'tiny:1b' },
    ports,
    resetFolder: (files) => scratch.reset(files),
    onProgress() {},
    signal: new AbortController().signal,
  };
  expect(await testModel(options).finally(() => scratch.reset())).toMatchObject({
    best: 'guided',
    scores: [
      { mode: 'prompt', passed: 1 },
      { mode: 'guided', passed: 4 },
    ],
  });
});
