import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { sharedPrefix } from './head-start';
import { OllamaEndpoint } from './ollama';

const chatMl = (messages) =>
  `${messages.map(({ role, content }) => `<|im_start|>${role}\n${content}<|im_end|>\n`).join('')}<|im_start|>assistant\n`;
const PREFIX = '<|im_start|>system\nBe brief.<|im_end|>\n<|im_start|>user\n';

/** An Ollama that renders prompts. `read` has the requests that reached the model. */
async function rendering({ template = chatMl, version = '0.24.0', shown = {}, loading } = {}) {
  const [read, rendered] = [[], []];
  const server = createServer(async (request, response) => {
    const body = JSON.parse(Buffer.concat(await request.toArray()).toString() || '{}');
    const json = (value) => response.end(JSON.stringify(value));
    if (request.url === '/api/version') return json({ version });
    if (request.url === '/api/ps') return json({ models: [] });
    if (request.url === '/api/show') return json({ parameters: 'num_ctx 2048', ...shown });
    if (body._debug_render_only && template) {
      rendered.push(body);
      await loading;
      return json({ done: false, _debug_info: { rendered_template: template(body.messages) } });
    }
    read.push({ path: request.url, ...body });
    json({ done: true, done_reason: 'length', prompt_eval_count: 12 });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => (server.closeAllConnections(), void server.close()));
  const endpoint = new OllamaEndpoint(() => `http://127.0.0.1:${server.address().port}`, undefined, {
    keepAlive: () => 10,
  });
  const send = async (content = '', system = {}) => {
    const messages = [
      { role: 'system', content: 'Be brief.', ...system },
      { role: 'user', content },
    ];
    const request = { model: { endpoint: 'ollama', name: 'm' }, messages, maxTokens: 1, think: false };
    const chunks = [];
    for await (const chunk of endpoint.chat(request, new AbortController().signal)) chunks.push(chunk);
    return chunks.at(-1);
  };
  return { read, rendered, send };
}

test('the head start ends where the message will begin, with the options of a chat', async () => {
  const { read, rendered, send } = await rendering();
  expect(await send()).toMatchObject({ type: 'end', promptTokens: 12 });
  expect(rendered.map(({ think }) => think)).toEqual([false, false]);
  expect(read).toEqual([
    {
      path: '/api/generate',
      model: 'm',
      prompt: PREFIX,
      raw: true,
      options: { num_ctx: 2048, num_predict: 1 },
      keep_alive: 600,
      truncate: false,
      shift: false,
      stream: true,
    },
  ]);
});

test.each([
  ['a\n[INST]  [/INST]', 'a\n[INST] x [/INST]', 'a\n[INST]'],
  ['a\nUser: \nBot:', 'a\nUser: x\nBot:', 'a\n'],
  ['<|user|><|end|>', '<|user|>x<|end|>', '<|user|>'],
])('the prefix of %j ends between two tokens', (one, other, prefix) => expect(sharedPrefix(one, other)).toBe(prefix));

test.each([
  ['0.24.0', 'RENDERER lfm2', `<|startoftext|>${PREFIX}`],
  ['0.33.0-rc2', 'RENDERER lfm2', PREFIX],
  ['0.33.0-rc2', 'TEMPLATE x', `<|startoftext|>${PREFIX}`],
])('on %s with %s, it has as many start tokens as the chat will', async (version, line, prompt) => {
  const { read, send } = await rendering({
    version,
    template: (messages) => `<|startoftext|>${chatMl(messages)}`,
    shown: { modelfile: `FROM m\n${line}\n`, model_info: { 'tokenizer.ggml.add_bos_token': true } },
  });
  await send();
  expect(read).toMatchObject([{ prompt }]);
});

test.each([
  ['an Ollama that cannot render', { template: null }, []],
  ['a template with no prefix', { template: (messages) => messages.at(-1).content }, []],
  ['a chat with an image', {}, ['', { images: ['AAAA'] }]],
  ['a real message with a reply of one token', {}, ['Hello']],
])('%s gets one chat request', async (_, options, message) => {
  const { read, send } = await rendering(options);
  expect(await send(...message)).toMatchObject({ type: 'end', promptTokens: 12 });
  expect(read.map(({ path }) => path)).toEqual(['/api/chat']);
});

test('a head start that the message has overtaken leaves the cache alone', async () => {
  let loaded;
  const { read, rendered, send } = await rendering({ loading: new Promise((resolve) => (loaded = resolve)) });
  const early = send();
  await expect.poll(() => rendered.length).toBe(1);
  await send('Hello');
  loaded();
  expect([(await early).type, read.map(({ path }) => path)]).toEqual(['end', ['/api/chat']]);
});
