/** What the loop holds calls and answers against, whichever way the model writes them. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { citationsOf } from '../../src/shared/citations';
import { call } from '../support/scripted-ollama';
import { promptOf, startChat } from '../support/services';
import { NOTES } from '../support/world';

const lastSaid = (request) => request.messages.at(-1).content;

describe.each([
  ['native', 'native:8b'],
  ['prompt', 'plain:4b'],
])('in %s mode', (mode, model) => {
  const calling = (tool, values) =>
    mode === 'native' ? call(tool, values) : JSON.stringify({ tool, arguments: values });
  const READ = calling('read_text_file', { path: 'notes.txt' });
  const start = async (replies, { verdicts = [], files = NOTES } = {}) => {
    const chat = await startChat({ model, files, replies });
    chat.ollama.verdicts = verdicts;
    return chat;
  };

  test('the listing and the best passage come first, and an answer from them is cited', async () => {
    const chat = await start(['It is 4417.']);
    const { reply, notices } = await chat.ask('whats the gate code');
    const [system, user] = chat.ollama.requests[0].messages;
    expect(system.content).toMatch(/notes.txt: Side gate code: 4417; .*plumber/);
    expect(user.content).toMatch(/^Passages that may help:\n\[notes.txt, line 1\][^]*whats the gate code$/);
    expect([notices, chat.ollama.reviews, citationsOf(reply)]).toMatchObject([
      '',
      [],
      [{ file: 'notes.txt', line: 1 }],
    ]);
  });

  test('a refusal goes back once', async () => {
    const refusal = 'Dosyalarınıza erişemiyorum.';
    const chat = await start([refusal, READ, '4417.', refusal, refusal], {
      verdicts: Array(3).fill('says_cannot_find'),
    });
    expect(await chat.ask('notes.txt ne diyor?')).toMatchObject({ text: '4417.', shown: '4417.' });
    expect(lastSaid(chat.ollama.requests[1])).toContain('You do have tools');
    expect((await chat.ask('notes.txt, tekrar?')).text).toBe(refusal);
  });

  test('a figure from nowhere goes back once, and then gets a notice', async () => {
    const chat = await start([READ, 'It is 9021.', 'It is 4417.', READ, 'It is 9021.', 'It is 9021.']);
    expect(await chat.ask('The code?')).toMatchObject({ text: 'It is 4417.', notices: '' });
    expect(lastSaid(chat.ollama.requests[2])).toContain('in no file that you have read: 9021');
    expect((await chat.ask('Sure?')).notices).toMatch(/could not find this.*: 9021\.$/);
  });

  test('general knowledge and small talk are left alone', async () => {
    const chat = await start(['Hello!', 'Mont Blanc is 4,806 m high.'], { verdicts: ['topic_is_general_knowledge'] });
    expect([(await chat.ask('Hi')).notices, (await chat.ask('How high is Mont Blanc?')).notices]).toEqual(['', '']);
    expect(chat.ollama.requests).toHaveLength(2);
  });

  test('a change that is only claimed goes back, and then gets a notice', async () => {
    const claim = 'Ho spostato notes.txt.';
    const chat = await start([claim, claim], { verdicts: Array(2).fill('says_it_made_a_change') });
    expect((await chat.ask('sposta notes.txt')).notices).toMatch(/^Nothing was changed/);
    expect(lastSaid(chat.ollama.requests[1])).toContain('no tool changed anything');
  });

  test('a path that can mean only one file is that file, and a wrong one gets the nearest', async () => {
    const read = (path) => calling('read_text_file', { path });
    const files = { 'Home/Café menu.txt': 'soup\n' };
    const chat = await start([read('cafe menu.txt'), read('menu.md'), 'Soup.'], { files });
    expect((await chat.ask('Go')).calls.map(({ status }) => status.result)).toEqual([
      'soup\n',
      expect.stringContaining('Home/Café menu.txt'),
    ]);
  });

  test('a rewrite that drops lines is caught before the approval', async () => {
    const write = (content) => calling('write_file', { path: 'list.txt', content });
    const files = { 'list.txt': 'flour\nlemons\ncandles\n' };
    const chat = await start([write('flour\n'), write('flour\ncandles\n'), 'Done.'], { files });
    await chat.ask('got the lemons');
    expect(lastSaid(chat.ollama.requests[1])).toMatch(/would drop 1 line of list.txt[^]*candles/);
    expect([chat.asked.length, readFileSync(join(chat.folder, 'list.txt'), 'utf8')]).toEqual([1, 'flour\ncandles\n']);
  });

  test('a note that stood for a part of a file is never written in its place', async () => {
    const write = calling('write_file', { path: 'notes.txt', content: 'Side gate code: 1\n[lines 2-9 left out]\n' });
    const chat = await start([write, write, 'I could not.']);
    const { calls } = await chat.ask('Go');
    expect([calls.map(({ status }) => status.state), chat.asked]).toEqual([['invalid', 'invalid'], []]);
  });

  test('each request only adds to the one before, with roles that alternate, though files come and go', async () => {
    const write = calling('write_file', { path: 'new.txt', content: 'x' });
    const chat = await start([READ, 'It is 9021.', 'It is 4417.', write, 'Done.', 'Bye.']);
    for (const question of ['The code?', 'Write it', 'Thanks']) await chat.ask(question);
    const { requests } = chat.ollama;
    for (const [at, request] of requests.entries()) {
      expect(promptOf(request).startsWith(at > 0 ? promptOf(requests[at - 1]) : '')).toBe(true);
      expect(request.messages.map(({ role }) => role).join(' ')).toMatch(/^system user( assistant (user|tool))*$/);
    }
    expect(lastSaid(requests.at(-1))).toContain('New since the listing: new.txt');
  });

  test('nothing of a key file reaches the model unasked', async () => {
    const chat = await start(['Hi.'], {
      files: { 'server.pem': 'gate secretword', id_rsa: 'gate secretword', 'plain.txt': 'gate' },
    });
    await chat.ask('gate');
    expect(promptOf(chat.ollama.requests[0])).toMatch(/^(?![^]*(secretword|server\.pem))[^]*plain\.txt/);
  });
});

test('before results are dropped, the model notes what it learned, and the user is told', async () => {
  const names = [...'abcdef'].map((name) => `${name}.txt`);
  const files = Object.fromEntries(
    names.map((name, n) => [name, `${'a line of filler text\n'.repeat(130)}Sum ${n}71\n`]),
  );
  const reads = names.map((path) => call('read_text_file', { path }));
  const next = (request) =>
    lastSaid(request).includes('about to be removed') ? 'a.txt has the sum 071.' : (reads.shift() ?? 'Done.');
  const chat = await startChat({ model: 'narrow:8b', files, replies: Array(20).fill(next) });
  const { notices, reason } = await chat.ask('Go through them');
  expect([reason, notices]).toEqual(['answered', expect.stringMatching(/kept only its notes on .*Read a.txt/)]);
  expect(promptOf(chat.ollama.requests.at(-1))).toContain('a.txt has the sum 071.');
});
