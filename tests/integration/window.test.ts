/** Fitting the context window, and keeping the model's cache. */
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { call, plan } from '../support/scripted-ollama';
import { promptOf, said, startChat } from '../support/services';
import { NOTES, tempFolder, testServer } from '../support/world';

const OVERFLOW = { status: 400, error: 'the input length exceeds the context length' };
const sizeOf = (request) => promptOf(request).length + JSON.stringify(request.tools ?? '').length;
const addHistory = (chat, turns) => {
  for (let n = 0; n < turns; n++)
    chat.history.push(said('user', `question ${n} ${'word '.repeat(150)}`, `u${n}`), said('assistant', `answer ${n}`));
};

function crowd() {
  const tools = Array.from({ length: 200 }, (_, n) => ({
    name: n === 150 ? 'tide_table' : `tool_${n}`,
    description:
      n === 150
        ? 'Gives the times of high water.'
        : `Does chore number ${n}. ${'It has a long description. '.repeat(8)}`,
    inputSchema: { type: 'object', properties: { text: { type: 'string' } } },
  }));
  return { many: testServer({ TOOLS: join(tempFolder({ 'tools.json': JSON.stringify(tools) }), 'tools.json') }).entry };
}

test('a question that cannot fit is refused with its size, and nothing is sent', async () => {
  const chat = await startChat({ model: 'narrow:8b' });
  expect((await chat.ask('word '.repeat(9000))).error).toMatchObject({
    code: 'question-too-long',
    message: expect.stringMatching(/about 9,90\d tokens.*4,096/),
  });
  expect(chat.ollama.requests).toEqual([]);
});

test('old turns go in a block, so the start stays put, and the chat learns where it is', async () => {
  const chat = await startChat({ model: 'narrow:8b', replies: ['A', 'B', 'C'] });
  addHistory(chat, 40);
  const { reply } = await chat.ask('First new question');
  await chat.ask(`Second ${'word '.repeat(150)}`);
  await chat.ask(`Third ${'word '.repeat(150)}`);
  const [first, , third] = chat.ollama.requests;
  expect(first.messages[1].content).toContain('Notes on the start');
  expect(first.messages[3].content).toMatch(`question ${reply.usage.startsAt.slice(1)} `);
  expect(promptOf(third).startsWith(promptOf(first))).toBe(true);
});

test('old results shrink before any turn goes', async () => {
  const read = (path) => [call('read_text_file', { path }), 'Read.'];
  const long = 'a line of filler text\n'.repeat(180);
  const chat = await startChat({
    model: 'narrow:8b',
    files: { a: long, b: long, c: long },
    replies: [...read('a'), ...read('b'), ...read('c')],
  });
  for (const name of 'abc') await chat.ask(`Open ${name}`);
  const { messages } = chat.ollama.requests.at(-1);
  const lengths = messages.filter(({ role }) => role === 'tool').map(({ content }) => content.length);
  expect([messages[1].content, lengths[0] < 400, lengths[2] > 2000]).toEqual(['Open a', true, true]);
});

test('an overflow shrinks the request and retries, keeping the question', async () => {
  const chat = await startChat({ model: 'narrow:8b', replies: [OVERFLOW, 'Fits.'] });
  addHistory(chat, 15);
  expect((await chat.ask('The question')).text).toBe('Fits.');
  const [first, second] = chat.ollama.requests;
  expect([sizeOf(second) < sizeOf(first), second.messages.at(-1).content]).toEqual([true, 'The question']);
});

test("the budget learns from the model's own count", async () => {
  const chat = await startChat({ model: 'narrow:8b', replies: [{ text: 'A', promptTokens: 3900 }, 'B'] });
  addHistory(chat, 12);
  expect([(await chat.ask('One')).reply.usage.startsAt, (await chat.ask('Two')).reply.usage.startsAt]).toEqual([
    undefined,
    expect.any(String),
  ]);
});

test('a 20 MB result is stored whole, its matching part reaches the model, and more can be asked for', async () => {
  const chat = await startChat({
    model: 'narrow:8b',
    servers: { test: testServer().entry },
    replies: [call('big', { bytes: 20e6 }), call('read_more', { from_line: 700_000 }), 'Done.'],
  });
  const { calls } = await chat.ask('What is the needle?');
  const [, second, third] = chat.ollama.requests;
  expect(second.messages.at(-1).content).toMatch(/8675309[^]*read_more/);
  expect(third.messages.at(-1).content).toMatch(/^\[lines 1-699999 left out\]\nfiller/);
  expect((await chat.services.calls.result(calls[0].status.callId)).content[0].text.length).toBeGreaterThan(19.9e6);
});

test.each(['native', 'prompt'])(
  '200 tools work in 4,096 tokens in %s mode: matches, named ones and a search',
  async (toolMode) => {
    const replies = [
      '{"tool":"search_tools","arguments":{"query":"chore 42"}}',
      '{"tool":"tool_199","arguments":{}}',
      'Done.',
      'Hi.',
    ];
    const chat = await startChat({ model: 'narrow:8b', servers: crowd(), settings: { toolMode }, replies });
    const { calls } = await chat.ask('When is high water? Also use tool_77');
    await chat.ask('Something else');
    const [first, , , other] = chat.ollama.requests;
    for (const name of ['tide_table', 'tool_77', 'search_tools']) expect(JSON.stringify(first)).toContain(name);
    expect(calls.map(({ status }) => status.result)).toEqual([
      expect.stringMatching(/^- tool_42/),
      expect.stringContaining('tool_199'),
    ]);
    expect(Math.max(...chat.ollama.requests.map(sizeOf))).toBeLessThan(4096 * 3);
    expect(other.messages[0]).toEqual(first.messages[0]);
  },
);

test.each(['native:8b', 'plain:4b', 'tiny:1b'])(
  'the head start of %s reads exactly what comes before the message',
  async (model) => {
    const chat = await startChat({ model, files: NOTES, replies: [plan('Hello.'), 'Hi.'] });
    await chat.headStart();
    await chat.ask('Hello there');
    const [[early], [real]] = [chat.ollama.headStarts, chat.ollama.requests];
    expect([`${promptOf(early)}Hello there`, early.tools, early.options.num_ctx]).toEqual([
      promptOf(real),
      real.tools,
      real.options.num_ctx,
    ]);
  },
);

test('a remote model gets no head start', async () => {
  const chat = await startChat({ model: 'big:120b-cloud', files: NOTES });
  await chat.headStart();
  expect([chat.ollama.headStarts, chat.ollama.requests]).toEqual([[], []]);
});

test('a model that spills out of the GPU is warned about once', async () => {
  const chat = await startChat({ replies: ['A', 'B'] });
  chat.ollama.loaded = [{ name: 'native:8b', size: 100, size_vram: 60 }];
  expect([(await chat.ask('One')).notices, (await chat.ask('Two')).notices]).toEqual([
    expect.stringContaining('Only 60%'),
    '',
  ]);
});
