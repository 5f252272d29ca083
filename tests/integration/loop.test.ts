import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { msg } from '../../src/shared/i18n';
import { today } from '../../src/ai/context/system-prompt';
import { changesIn } from '../../src/shared/chat';
import { call, plan } from '../support/scripted-ollama';
import { promptOf, startChat } from '../support/services';
import { NOTES, official, testServer } from '../support/world';

const READ = call('read_text_file', { path: 'notes.txt' });
const WRITE = call('write_file', { path: 'new.txt', content: 'x' });
const lastSaid = (request) => request.messages.at(-1).content;

describe('modes', () => {
  test('a model with tools gets one for each job, and one request a step', async () => {
    const chat = await startChat({ files: NOTES, replies: [READ, 'It is 4417.'] });
    expect(await chat.ask('What does notes.txt say?')).toMatchObject({
      reason: 'answered',
      text: 'It is 4417.',
      calls: [{ label: ['Reading notes.txt', 'Read notes.txt'] }],
    });
    const [first, second, ...others] = chat.ollama.requests;
    expect(first).toMatchObject({ truncate: false, options: { temperature: 0.2, num_ctx: second.options.num_ctx } });
    expect(first.tools.map(({ function: { name } }) => name)).toEqual([
      'read_document',
      'search_documents',
      'list_directory_with_sizes',
      'query_tables',
      'edit_file',
      'write_file',
      'write_document',
      'create_directory',
      'move_files',
      'delete_files',
    ]);
    expect(second.messages.at(-1)).toMatchObject({
      role: 'tool',
      tool_name: 'read_text_file',
      content: NOTES['notes.txt'],
    });
    expect([others, chat.asked, first.format]).toEqual([[], [], undefined]);
  });

  test('a model without them gets a prompt made from the live schemas', async () => {
    const written =
      'Looking.\n```json\n{"use_tool": "read_text_file", "serverId": "files", "arguments": {"path": "notes.txt"}}\n```\nIt says nothing.';
    const chat = await startChat({
      model: 'plain:4b',
      files: NOTES,
      servers: { test: testServer().entry },
      replies: [written, 'Done.'],
    });
    expect((await chat.ask('Read it')).shown).toBe('Looking.\nDone.');
    const [{ content }] = chat.ollama.requests[0].messages;
    const wanted = [
      'edits: [{oldText: string, newText: string}, …]',
      '- wait: The wait tool.\n  - ms (integer, required)',
      'test-server 1.2.3',
      'Always be kind.',
      chat.folder,
    ];
    for (const text of wanted) expect(content).toContain(text);
    expect(content.endsWith(today())).toBe(true);
    expect(lastSaid(chat.ollama.requests[1])).toContain('4417');
  });

  test('a call that arrives as text in native mode counts', async () => {
    const chat = await startChat({
      files: NOTES,
      replies: ['<tool_call>{"name":"read_text_file","arguments":{"path":"notes.txt"}}</tool_call>', 'Done.'],
    });
    expect(await chat.ask('Read it')).toMatchObject({ shown: 'Done.', calls: [{ status: { state: 'done' } }] });
  });

  test('"does not support tools" is never shown', async () => {
    const chat = await startChat({
      files: NOTES,
      replies: [{ status: 400, error: 'm does not support tools' }, 'Hello.'],
    });
    expect(JSON.stringify((await chat.ask('Hi')).events)).not.toContain('support');
    expect(chat.ollama.requests[1].tools).toBeUndefined();
  });

  test.each([[''], [{ status: 500, error: 'error parsing tool call: unexpected end of JSON input' }]])(
    'in auto, %j gets one retry in guided mode',
    async (failure) => {
      const chat = await startChat({
        files: NOTES,
        replies: [failure, plan('What?', ['answer'], ['notes.txt']), 'It is 4417.', failure, failure],
      });
      expect(await chat.ask('What does notes.txt say?')).toMatchObject({
        text: 'It is 4417.',
        calls: [{ name: 'read_text_file' }],
      });
      expect(chat.ollama.requests.map((request) => 'format' in request)).toEqual([false, true, false]);
      expect((await chat.ask('And notes.txt again?')).reason).toBe('error');
    },
  );

  test('with the wrench off, no schema is sent and nothing runs', async () => {
    const text = '{"tool": "write_file", "arguments": {"path": "new.txt", "content": ""}}';
    const chat = await startChat({ files: NOTES, settings: { toolsOn: false }, replies: [{ text, ...WRITE }] });
    expect(await chat.ask('Hi')).toMatchObject({ text, calls: [] });
    expect(JSON.stringify(chat.ollama.requests)).not.toMatch(/write_file|"tools"/);
  });

  test.each([
    ['thinker:8b', 'off', false],
    ['thinker:8b', 'high', true],
    ['gpt-oss:20b', 'high', 'high'],
    ['gpt-oss:20b', 'off', 'low'],
    ['native:8b', 'on', undefined],
  ])('%s with thinking %s is sent think=%s', async (model, thinking, think) => {
    const chat = await startChat({ model, settings: { thinking }, replies: ['Hi.'] });
    expect([(await chat.ask('Hi')).reason, chat.ollama.requests[0].think]).toEqual(['answered', think]);
  });

  test('thinking triggers no call, and goes back only within its turn', async () => {
    const thinking = '<tool_call>{"name":"write_file","arguments":{"path":"new.txt","content":""}}</tool_call>';
    const chat = await startChat({
      model: 'thinker:8b',
      files: NOTES,
      replies: [{ thinking, ...READ }, 'Done.', 'Yes.'],
    });
    expect((await chat.ask('Read it')).calls).toHaveLength(1);
    await chat.ask('Sure?');
    expect(chat.ollama.requests.map(({ messages }) => messages[2]?.thinking)).toEqual([undefined, thinking, undefined]);
  });

  test('images in a result reach only a model that can see', async () => {
    const servers = { all: { command: process.execPath, args: [official('everything')] } };
    for (const [model, images] of [
      ['plain:4b', 1],
      ['native:8b', 0],
    ]) {
      const chat = await startChat({ model, servers, replies: ['{"tool":"get-tiny-image"}', 'A logo.'] });
      await chat.ask('Show it');
      expect(chat.ollama.requests[1].messages.flatMap((message) => message.images ?? [])).toHaveLength(images);
    }
  });
});

describe('calls', () => {
  test('a denial and its reason go back to the model, and the record says what did not change', async () => {
    const chat = await startChat({
      files: NOTES,
      approve: () => ({ choice: 'deny', reason: 'wrong name' }),
      replies: [WRITE, 'I wrote it!'],
    });
    const { reply } = await chat.ask('Write it');
    expect(lastSaid(chat.ollama.requests[1])).toMatch(/denied.*wrong name/);
    expect([existsSync(join(chat.folder, 'new.txt')), changesIn(reply.parts)]).toMatchObject([
      false,
      [{ made: false, text: msg('labels.denied', { label: msg('labels.writing', { path: 'new.txt' }) }) }],
    ]);
  });

  test('"always allow" is asked once', async () => {
    const chat = await startChat({
      files: NOTES,
      approve: () => ({ choice: 'always' }),
      replies: [WRITE, call('write_file', { path: 'b.txt', content: '' }), 'Done.'],
    });
    expect([(await chat.ask('Write')).calls.map(({ status }) => status.state), chat.asked.length]).toEqual([
      ['done', 'done'],
      1,
    ]);
  });

  test('invalid and failing calls go back to the model with their cause', async () => {
    const server = testServer();
    const chat = await startChat({
      servers: { test: server.entry },
      replies: [call('echo'), call('nothing'), call('fail'), 'Sorry.'],
    });
    await chat.ask('Go');
    expect(chat.ollama.requests.slice(1).map(lastSaid)).toEqual([
      expect.stringMatching(/"text" is missing.*echo\(text: string\)/),
      expect.stringContaining('no tool called "nothing"'),
      'Error: the printer is on fire',
    ]);
    expect(server.journal('call')).toHaveLength(1);
  });

  test('two servers with the same tool both work', async () => {
    const servers = { a: testServer({ NAME: 'first' }).entry, b: testServer({ NAME: 'second' }).entry };
    const chat = await startChat({
      servers,
      replies: [
        call('b__echo', { text: 'x' }),
        '{"tool":"echo","server":"a","arguments":{"text":"y"}}',
        call('echo', { text: 'z' }),
        'Done.',
        'Hi.',
      ],
    });
    expect((await chat.ask('Go')).calls.map(({ name, status }) => [name, status.result ?? status.fault])).toEqual([
      ['echo', 'second echo: x'],
      ['echo', 'first echo: y'],
      ['echo', expect.stringContaining('a__echo, b__echo')],
    ]);
    await chat.ask('Hi', { serversOff: ['a'] });
    expect(chat.ollama.requests.at(-1).tools).toHaveLength(11);
  });

  test('read-only calls run side by side, and others in order', async () => {
    const server = testServer();
    const calls = [call('wait', { ms: 300 }), call('wait', { ms: 301 }), call('note', { text: 'x' })].flatMap(
      (step) => step.calls,
    );
    await (await startChat({ servers: { test: server.entry }, replies: [{ calls }, 'Done.'] })).ask('Go');
    expect(
      server
        .journal('')
        .slice(1)
        .map((line) => line.split(' {')[0]),
    ).toEqual(['call wait', 'call wait', 'end wait', 'end wait', 'call note']);
  });

  test('a read is reused only while the file is unchanged', async () => {
    const chat = await startChat({ files: NOTES, replies: [READ, 'A', READ, 'B', READ, 'C'] });
    const read = async () => (await chat.ask('Read it')).calls[0].status;
    await delay(2100);
    expect([(await read()).reused, (await read()).reused]).toEqual([undefined, true]);
    writeFileSync(join(chat.folder, 'notes.txt'), NOTES['notes.txt'].replace('4417', '9999'));
    expect((await read()).result).toContain('9999');
  });
});

describe('bounds', () => {
  const start = (replies, settings) => startChat({ servers: { test: testServer().entry }, replies, settings });

  test('the same call with the same result stops at its third run', async () => {
    const chat = await start([...Array(3).fill(call('echo', { text: 'x' })), 'That is all.']);
    expect(await chat.ask('Go')).toMatchObject({ reason: 'repeating', text: 'That is all.', calls: { length: 3 } });
  });

  test('other arguments, or a new result, do not stop it', async () => {
    const chat = await start([
      ...[...'abcd'].map((text) => call('echo', { text })),
      ...Array(4).fill(call('count')),
      'Done.',
    ]);
    expect(await chat.ask('Go')).toMatchObject({ reason: 'answered', calls: { length: 8 } });
  });

  test('at the limit the model answers from what it has, and can continue', async () => {
    const chat = await start(
      [call('count'), call('count'), { text: 'So far, 2.', ...call('count') }, call('count'), 'It is 3.'],
      { maxSteps: 2 },
    );
    expect(await chat.ask('Count')).toMatchObject({ reason: 'step-limit', text: 'So far, 2.', calls: { length: 2 } });
    expect(await chat.ask()).toMatchObject({ reason: 'answered', calls: [{ status: { result: '3' } }] });
    expect(chat.ollama.requests[3].messages.at(-1)).toMatchObject({ role: 'tool', content: '2' });
  });

  test('Stop works before the first token, during a call and during an approval', async () => {
    const server = testServer();
    const chat = await startChat({
      servers: { test: server.entry },
      approve: () => new Promise(() => {}),
      replies: [{ hang: true }, call('wait', { ms: 60_000 }), call('note', { text: 'x' })],
    });
    for (const reached of [
      () => chat.ollama.requests.length,
      () => server.journal('call').length,
      () => chat.asked.length,
    ]) {
      const control = new AbortController();
      const turn = chat.ask('Go', { signal: control.signal });
      await expect.poll(reached).toBe(1);
      control.abort();
      const { reason, calls } = await turn;
      expect([reason, ...calls.map(({ status }) => status.state)]).toEqual(Array(calls.length + 1).fill('stopped'));
    }
    expect([chat.ollama.aborted, server.journal('cancelled').length, server.journal('call').length]).toEqual([1, 1, 1]);
  });
});

describe('bad days', () => {
  test.each([
    [{ status: 500, error: 'model requires more system memory (9 GiB) than is available' }, 'out-of-memory', ''],
    [{ status: 404, error: 'model "native:8b" not found' }, 'model-missing', ''],
    [{ text: 'Half of [it', die: true }, 'stream-broken', 'Half of [it'],
    [{ text: 'la la la', noDone: true }, 'stream-broken', 'la la la'],
    [{ text: 'Half', error: 'the runner broke' }, 'model-error', 'Half'],
  ])('%j names its cause, keeps the partial reply, and can be retried', async (failure, code, text) => {
    const chat = await startChat({ replies: [failure, 'Whole.'] });
    expect(await chat.ask('Hi')).toMatchObject({ reason: 'error', error: { code }, text });
    expect([(await chat.ask()).text, lastSaid(chat.ollama.requests[1])]).toEqual(['Whole.', 'Hi']);
  });

  test('Ollama being down names its address', async () => {
    const chat = await startChat();
    chat.ollama.close();
    expect((await chat.ask('Hi')).error).toEqual({
      code: 'ollama-down',
      message: expect.stringContaining(new URL(chat.ollama.host).host),
      coded: { message: msg('models.ollamaNotAnsweringStart', { address: new URL(chat.ollama.host).host }) },
    });
  });

  test('a folder that has vanished stops the turn, and a server that is down is mentioned once', async () => {
    const chat = await startChat({
      files: NOTES,
      servers: { bad: testServer({ MODE: 'fails' }).entry },
      replies: ['One.', 'Two.'],
    });
    expect([(await chat.ask('Hi')).notices, (await chat.ask('Hi')).notices]).toEqual([
      expect.stringContaining('"bad" aren\'t available'),
      '',
    ]);
    rmSync(chat.folder, { recursive: true });
    expect((await chat.ask('Hi')).error).toMatchObject({
      code: 'folder-missing',
      message: expect.stringContaining(chat.folder),
    });
    expect(promptOf(chat.ollama.requests[0])).not.toContain('"bad"');
  });
});
