/** Shortcuts in a turn, and in the command. */
import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { promptOf, startChat } from '../support/services';
import { BUILD, freePort, homeWith, NOTES } from '../support/world';

async function chatWithRules(options) {
  const chat = await startChat({ files: NOTES, replies: Array(9).fill('From the model.'), ...options });
  chat.services.shortcuts.save({
    name: 'Read',
    phrases: ['read {path}'],
    tool: 'read_text_file',
    answer: '**{path}**: {text}',
  });
  chat.services.shortcuts.save({ name: 'Folder', phrases: ['make folder {path}'], tool: 'create_directory' });
  return chat;
}

test('a shortcut answers with no model, and the model sees that answer later', async () => {
  const chat = await chatWithRules();
  const { text, reason, reply, calls } = await chat.ask('Read notes.txt!', { model: undefined });
  expect([reason, reply.shortcut, text]).toEqual([
    'answered',
    'Read',
    '**notes.txt**: Side gate code: 4417  \nThe plumber comes on Thursday.',
  ]);
  expect([calls, chat.ollama.requests]).toMatchObject([[{ name: 'read_text_file', status: { state: 'done' } }], []]);
  expect((await chat.ask('And now?', { model: undefined })).error.code).toBe('model-missing');
  await chat.ask('When does he come?');
  expect(promptOf(chat.ollama.requests[0])).toContain('Thursday');
});

test('a failed call ends the turn with its cause, and going on from there is for the model', async () => {
  const chat = await chatWithRules();
  expect(await chat.ask('read gone.txt')).toMatchObject({
    reason: 'error',
    error: { message: expect.stringContaining('read_text_file failed') },
  });
  expect((await chat.ask()).text).toBe('From the model.');
});

test('the model is asked when it is wanted, or the shortcut may not run', async () => {
  const chat = await chatWithRules();
  const attachments = [{ type: 'attachment', name: 'a.txt', text: 'x' }];
  for (const more of [
    { skipShortcuts: true },
    { serversOff: ['files'] },
    { attachments },
    { settings: { toolsOn: false, maxSteps: 3 } },
  ])
    expect((await chat.ask('read notes.txt', more)).text).toBe('From the model.');
  chat.services.catalog.setToolPolicy('files', 'read_text_file', 'off');
  expect((await chat.ask('read notes.txt')).text).toBe('From the model.');
});

test.each([
  ['once', true],
  ['deny', false],
])('a shortcut that changes something asks, and "%s" decides', async (choice, made) => {
  const chat = await chatWithRules({ approve: () => ({ choice }) });
  const { text } = await chat.ask('make folder Trips');
  expect([chat.asked.length, existsSync(join(chat.folder, 'Trips')), text.includes('not approved')]).toEqual([
    1,
    made,
    !made,
  ]);
});

test('ask answers by shortcut while Ollama is down, and otherwise says that it is', async () => {
  const env = { ...process.env, WRENCHY_HOME: homeWith(), OLLAMA_HOST: `127.0.0.1:${await freePort()}` };
  const ask = (question) =>
    promisify(execFile)(process.execPath, [join(BUILD, 'cli.js'), 'ask', question, '--example', 'shop'], { env });
  expect((await ask('orders of yesterday')).stdout).toContain('| Juan Pérez | pending |');
  await expect(ask('orders of magnitude')).rejects.toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/"magnitude" in \{period\} is not a date[^]*Ollama/),
  });
});
