/** A real llama-server with a real model. How often the model is right is for the benchmark. */
import { join } from 'node:path';
import { afterAll, beforeAll, beforeEach, expect, test, vi } from 'vitest';
import { llamaServer, openLab } from '../../bench/lab';
import { startGroup } from '../../electron/system/process-group';
import { planSchema } from '../../src/ai/guided/plan';
import { startModels } from '../support/models';
import { freePort, ROOT } from '../support/world';

const KEY = 'live-0123456789abcdef';
const groups = [];
let plain;
let withTools;
let missing;

async function serve(program, weights, ...more) {
  const port = await freePort();
  const args = ['-m', weights, '--port', `${port}`, '-c', '4096', '-np', '1', '-t', '1', '--api-key', KEY, ...more];
  const group = await startGroup(program, args, { env: process.env });
  groups.push(group);
  let log = '';
  for (const stream of [group.child.stdout, group.child.stderr])
    stream.on('data', (text) => (log = (log + text).slice(-2000)));
  const url = `http://127.0.0.1:${port}`;
  await vi.waitFor(
    async () => expect((await fetch(`${url}/health`).catch(() => undefined))?.ok, log).toBe(true),
    120_000,
  );
  return url;
}

beforeAll(async () => {
  const program = await llamaServer().catch((error) => void (missing = `llama.cpp: ${error.message}`));
  if (program) {
    const lab = await openLab();
    try {
      const weights = await lab.weights(await lab.model('HuggingFaceTB/SmolLM2-135M-Instruct'));
      plain = await serve(program, weights);
      withTools = await serve(program, weights, '--chat-template-file', join(ROOT, 'tests', 'fixtures', 'tools.jinja'));
    } catch (error) {
      if (error.code !== 'library-unreachable') throw error;
      missing = error.message;
    } finally {
      lab.close();
    }
  }
  if (missing) console.error(`\nLLAMA-SERVER TESTS SKIPPED: ${missing}\n`);
});
beforeEach(({ skip }) => skip(!!missing, missing));
afterAll(() => Promise.all(groups.map((group) => group.stop())));

async function connect(url, options) {
  const started = await startModels(options);
  const { models } = await started.models.saveEndpoint({ kind: 'openai', title: 'llama.cpp', url, key: KEY });
  return { ...started, model: models[0] };
}

test('it is described as it runs, and refuses a wrong key and an overflow in words that Wrenchy knows', async () => {
  const { models, model, chunks } = await connect(plain);
  expect(await models.describe(model)).toMatchObject({
    contextLength: 4096,
    capabilities: ['completion'],
    parameters: 134_515_008,
    remote: false,
  });
  await expect(models.saveEndpoint({ kind: 'openai', title: '', url: plain, key: 'wrong' })).rejects.toThrow(
    /refused the key/,
  );
  await expect(chunks(model, { messages: [{ role: 'user', content: '1 '.repeat(5000) }] })).rejects.toMatchObject({
    code: 'context-overflow',
  });
});

test('a reply streams within its limits, and without an image that the model cannot see', async () => {
  const { model, chunks } = await connect(plain);
  const messages = [{ role: 'user', content: 'Tell a long story.', images: ['AAAA'] }];
  const all = await chunks(model, { messages, topK: 1, topP: 0.9, maxTokens: 6 });
  expect(all.filter(({ type }) => type === 'text').length).toBeGreaterThan(3);
  expect(all.find(({ type }) => type === 'warning').message).toMatch(/refused the images/);
  expect(all.at(-1)).toMatchObject({ cutOff: true, replyTokens: 6 });
  expect(all.at(-1).replyMs).toBeGreaterThan(0);
});

test("it keeps to the schema of guided mode's plan", async () => {
  const { model, chunks } = await connect(plain);
  const schema = planSchema(['edit'], false);
  // So that a model of this size comes to an end.
  schema.properties.about.maxLength = 20;
  const messages = [{ role: 'user', content: 'Tell a long story.' }];
  const all = await chunks(model, { messages, format: schema, temperature: 0, maxTokens: 120 });
  const written = all.flatMap((chunk) => (chunk.type === 'text' ? chunk.text : [])).join('');
  expect(written).toMatch(/^\s*\{\s*"about":\s*"[^]*"do":\s*\[\s*"(answer|clarify|edit)"/);
});

test("a native call streams through the server's own parser, and its result is taken back", async () => {
  const { models, model, chunks } = await connect(withTools);
  expect((await models.describe(model)).capabilities).toContain('tools');
  const parameters = { type: 'object', properties: { city: { type: 'string' } }, required: ['city'] };
  const request = {
    tools: [{ name: 'sky.weather', description: 'The weather in a city', parameters }],
    temperature: 0,
    maxTokens: 80,
  };
  // This model was not trained to call tools, so it is shown how.
  const asked = (city) => ({ role: 'user', content: `Weather in ${city}?` });
  const shown = ['Paris', 'Lima', 'Oslo'].flatMap((city) => [
    asked(city),
    { role: 'assistant', content: '', calls: [{ id: city, name: 'sky.weather', arguments: { city } }] },
    { role: 'tool', content: 'sunny', answers: { id: city, name: 'sky.weather' } },
    { role: 'assistant', content: 'It is sunny.' },
  ]);
  const all = await chunks(model, { ...request, messages: [...shown, asked('Rome')] });
  expect(all.filter(({ type }) => type === 'call' || type === 'text')).toMatchObject([
    { call: { name: 'sky.weather', arguments: { city: 'Rome' } } },
  ]);
});
