import { describe, expect, test } from 'vitest';
import { startOpenAi } from '../support/models';
import { call } from '../support/scripted-ollama';
import { refusal } from '../support/scripted-openai';
import { NOTES, tempFolder } from '../support/world';

const KEY = 'sk-test-0123456789abcdef';
const TOOL = { name: 'read', description: '', parameters: { type: 'object', properties: {} } };
const of = (chunks, type) => chunks.filter((chunk) => chunk.type === type);
const withNotes = (script) => startOpenAi(script, { folders: [tempFolder(NOTES)] });
const READ = { name: 'read_text_file', arguments: { path: 'notes.txt' } };
const READ_DONE = { name: 'read_text_file', status: { state: 'done', result: NOTES['notes.txt'] } };

describe('a turn', () => {
  test('thinks, calls natively with broken JSON, and answers from the result', async () => {
    const { turn, model, server } = await withNotes({
      models: [{ id: 'qwen3-8b' }],
      replies: [{ thinking: 'I should read it.', ...call('read_text_file', "{'path': 'notes.txt',}") }, 'It is 4417.'],
    });
    expect(await turn(model, 'What is the gate code?')).toMatchObject({
      state: 'answered',
      parts: [{ type: 'thinking', text: 'I should read it.' }, READ_DONE, { text: 'It is 4417.' }],
    });
    expect(server.requests[1].messages.slice(-2)).toMatchObject([
      { role: 'assistant', content: null, reasoning_content: 'I should read it.' },
      { role: 'tool', content: expect.stringContaining('4417') },
    ]);
  });

  test("sends Gemini's signatures back with their own calls", async () => {
    const signed = (signature) => ({ ...READ, extra_content: { google: { thought_signature: signature } } });
    const { turn, model, server } = await withNotes({
      replies: [{ calls: [signed('one')] }, { calls: [signed('two')] }, 'Done.'],
    });
    await turn(model, 'What is the gate code?');
    const sent = server.requests[2].messages.flatMap((message) => message.tool_calls ?? []);
    expect(sent.map((made) => made.extra_content.google.thought_signature)).toEqual(['one', 'two']);
  });

  test('goes on in prompt mode where the server takes no tools', async () => {
    const { turn, model } = await withNotes({
      refuse: ({ tools }) =>
        tools && '"auto" tool choice requires --enable-auto-tool-choice and --tool-call-parser to be set',
      replies: [JSON.stringify({ tool: READ.name, arguments: READ.arguments }), 'It is 4417.'],
    });
    expect((await turn(model, 'What is the gate code?')).parts).toMatchObject([READ_DONE, { text: 'It is 4417.' }]);
  });
});

describe('a request', () => {
  test('carries sampling, images and a schema, and reports usage, without the key', async () => {
    const { chunks, model, server } = await startOpenAi({ key: KEY, replies: ['A long enough reply.'] });
    const all = await chunks(model, {
      messages: [{ role: 'user', content: `Is ${KEY} here?`, images: ['/9j/AAAA'] }],
      ...{
        temperature: 0,
        topK: 5,
        topP: 0.5,
        maxTokens: 9,
        think: false,
        format: { type: 'object' },
        likelihoods: true,
      },
    });
    expect(server.requests[0]).toMatchObject({
      messages: [{ content: [{ text: `Is ${KEY} here?` }, { image_url: { url: 'data:image/jpeg;base64,/9j/AAAA' } }] }],
      ...{ temperature: 0, top_k: 5, top_p: 0.5, max_tokens: 9, logprobs: true, top_logprobs: 20 },
      chat_template_kwargs: { enable_thinking: false },
      response_format: { type: 'json_schema', json_schema: { schema: { type: 'object' } } },
    });
    expect(all.at(-1)).toMatchObject({ type: 'end', promptTokens: 900, replyTokens: 5, replyMs: expect.any(Number) });
    expect(JSON.stringify(all)).not.toContain(KEY);
  });

  test('spells awkward tool names as providers need, and gives them back', async () => {
    const awkward = ['files.read', 'files/read', '3d', 'leer_página', 'x'.repeat(70), `${'x'.repeat(70)}y`];
    const callAll = ({ tools }) => ({ calls: tools.map((tool) => ({ name: tool.function.name, arguments: {} })) });
    const { chunks, model, server } = await startOpenAi({ replies: [callAll] });
    const parameters = { type: 'object', properties: { list: { type: 'array' } } };
    const all = await chunks(model, { tools: awkward.map((name) => ({ ...TOOL, name, parameters })) });
    expect(of(all, 'call').map((chunk) => chunk.call.name)).toEqual(awkward);
    expect(server.requests[0].tools[0].function.parameters.properties.list.items).toEqual({});
  });

  test('leaves out what the model refuses, says so once, and does not try it again', async () => {
    const refuse = (body) => {
      if ('top_k' in body) return 'Invalid JSON payload received. Unknown name "top_k": Cannot find field.';
      if ('stream_options' in body) return 'Unrecognized request argument supplied: stream_options';
      if ('max_tokens' in body) return "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.";
      return body.temperature > 1 ? 'temperature: range: 0..1' : undefined;
    };
    const { chunks, model, server } = await startOpenAi({ refuse, replies: ['a', 'b', 'c'] });
    const sampling = { topK: 5, topP: 0.5, maxTokens: 9, temperature: 2 };
    expect(of(await chunks(model, sampling), 'warning').map(({ message }) => message)).toEqual([
      expect.stringContaining('top_k'),
      expect.stringContaining('temperature'),
    ]);
    const [{ messages, ...taken }] = server.requests.splice(0).slice(-1);
    expect(taken).toEqual({ model: 'chat-1', top_p: 0.5, max_completion_tokens: 9, stream: true });
    expect(of(await chunks(model, sampling), 'warning')).toEqual([]);
    await chunks(model, { ...sampling, temperature: 0.5 });
    expect(server.requests.map(({ temperature }) => temperature)).toEqual([undefined, 0.5]);
  });

  test('goes without images that are refused, and with a stand-in for a lost signature', async () => {
    const refuse = ({ messages: [question, made] }) => {
      if (Array.isArray(question.content)) return 'chat-1 is not a multimodal model';
      return made.tool_calls[0].extra_content ? undefined : 'Function call is missing a thought_signature';
    };
    const { chunks, model, server } = await startOpenAi({ refuse, replies: ['Fine'] });
    const messages = [
      { role: 'user', content: 'Look', images: ['AAAA'] },
      { role: 'assistant', content: '', calls: [{ id: 'call_1', name: 'read', arguments: {} }] },
      { role: 'tool', content: 'x', answers: { id: 'call_1', name: 'read' } },
    ];
    const all = await chunks(model, { messages });
    expect([of(all, 'warning'), of(all, 'text')]).toMatchObject([
      [{ message: expect.stringContaining('refused the images') }],
      [{ text: 'Fine' }],
    ]);
    expect(server.requests.at(-1).messages[0].content).toBe('Look\n[The images could not be shown.]');
  });

  test('is closed when it is stopped, or its reader leaves', async () => {
    const { models, chunks, model, server } = await startOpenAi({
      replies: Array(2).fill({ text: 'Once', hang: true }),
    });
    const control = new AbortController();
    const stopped = chunks(model, {}, control.signal).catch((error) => error.name);
    await expect.poll(() => server.requests.length).toBe(1);
    control.abort();
    expect(await stopped).toBe('AbortError');
    for await (const chunk of models.chat({ model, messages: [] }, new AbortController().signal))
      if (chunk.type === 'text') break;
    await expect.poll(() => server.aborted).toBe(2);
  });
});

test.each([
  [refusal(401, `Incorrect API key provided: ${KEY}`), 'config-invalid', /refused the key.*\[secret\]/],
  [{ status: 400, body: [{ error: { message: 'API key not valid.' } }] }, 'config-invalid', /refused the key/],
  [refusal(429, 'Too many tokens a minute', { 'retry-after': '200' }), 'model-error', /rate limit.*Wait 200 s/],
  [refusal(429, 'Check your billing details. Please try again in 6m2.5s.'), 'model-error', /rate limit.*Wait 363 s/],
  [refusal(404, 'This model is only supported in v1/responses'), 'model-missing', /Pick another model/],
  [refusal(429, 'Check your plan and billing details'), 'model-error', /credit or quota/],
  [
    refusal(400, "'max_tokens' is too large. This model's maximum context length is 4096"),
    'context-overflow',
    /new chat/,
  ],
  [refusal(400, 'prompt is too long: 210000 tokens > 200000 maximum'), 'context-overflow', /new chat/],
  [refusal(400, 'The input token count exceeds the maximum number of tokens allowed'), 'context-overflow', /new chat/],
  [refusal(500, 'tools param requires --jinja flag'), 'tools-unsupported', /no native tool calls/],
  [refusal(404, 'No endpoints found that support tool use'), 'tools-unsupported', /no native tool calls/],
  [refusal(404, 'model: claude-old'), 'model-missing', /Refresh its models/],
  [{ status: 502, body: '<html><title>Bad Gateway</title></html>' }, 'model-error', /busy.*Bad Gateway/],
  [{ status: 200, body: '<!doctype html><p>Sign in' }, 'config-invalid', /web page/],
  [{ status: 200, body: 'data: {"choices": [\n\ndata: [DONE]\n\n' }, 'model-error', /not JSON/],
  [{ text: 'So', error: `${'x'.repeat(390)}${KEY}` }, 'model-error', /x\[secret\]/],
  [{ text: 'So', die: true }, 'stream-broken', /middle of the reply/],
  [{ ...call('read'), noEnd: true }, 'stream-broken', /before it replied/],
])('failure %# has its cause and next step', async (reply, code, message) => {
  const { chunks, model, server } = await startOpenAi({ key: KEY, replies: [reply] });
  await expect(chunks(model, { tools: [TOOL], maxTokens: 9 })).rejects.toMatchObject({
    code,
    message: expect.stringMatching(message),
  });
  expect(server.requests).toHaveLength(1);
});

test('a short rate limit is shown as a wait, and waited out', async () => {
  const { turn, model } = await withNotes({
    replies: [
      refusal(429, 'Slow down', { 'retry-after': '1' }),
      refusal(429, 'Check your plan and billing details. Please retry in 0.2s.'),
      'Hello.',
    ],
  });
  const wait = { type: 'notice', text: expect.stringContaining('Waiting 1 s.') };
  expect(await turn(model, 'Hi')).toMatchObject({ state: 'answered', parts: [wait, wait, { text: 'Hello.' }] });
});

test('a model that takes tools only without reasoning gets that, and keeps its reasoning otherwise', async () => {
  const { chunks, model, server } = await startOpenAi({
    replies: ['One.', 'Two.', 'Three.'],
    refuse: ({ tools, reasoning_effort }) =>
      tools && reasoning_effort !== 'none'
        ? "Function tools with reasoning_effort are not supported for gpt-5.6 in /v1/chat/completions. To use function tools, use /v1/responses or set reasoning_effort to 'none'."
        : undefined,
  });
  expect(of(await chunks(model, { tools: [TOOL] }), 'warning')).toHaveLength(1);
  await chunks(model, { tools: [TOOL] });
  await chunks(model, {});
  expect(server.requests.map((request) => request.reasoning_effort)).toEqual([undefined, 'none', 'none', undefined]);
});

test('thinking is switched off, and sent back, under the names that each server reads', async () => {
  const { chunks, model, server } = await startOpenAi({ replies: ['One.'] });
  const messages = [
    { role: 'assistant', content: '', thinking: 'Hm.', calls: [{ id: 'a', name: 'read', arguments: {} }] },
    { role: 'tool', content: 'x', answers: { id: 'a', name: 'read' } },
  ];
  await chunks(model, { think: false, messages });
  expect(server.requests[0]).toMatchObject({
    reasoning_effort: 'none',
    messages: [{ reasoning: 'Hm.', reasoning_content: 'Hm.' }, {}],
  });
});
