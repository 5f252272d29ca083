import { expect, test } from 'vitest';
import { scriptedOpenAi } from '../../../tests/support/scripted-openai';
import { assumedFacts, listModels } from './listing';

const listed = async (script) =>
  listModels({ id: 'e', url: (await scriptedOpenAi(script)).url }, undefined, new AbortController().signal);

test.each([
  ['google/gemma-3-1b-it', 1e9],
  ['SmolLM2-360M-Instruct', 360e6],
  ['Qwen3-30B-A3B', 30e9],
  ['qwen2.5-7b-instruct-1m', 7e9],
  ['mixtral-8x7b', undefined],
  ['gpt-4.1-mini', undefined],
])('the size of %s is read from its name', (name, size) => expect(assumedFacts('', name).parameters).toBe(size));

test("llama.cpp's router is asked only about a loaded model, and the others' windows come from their arguments", async () => {
  const owned_by = 'llamacpp';
  const models = await listed({
    models: [
      { id: 'a', owned_by, status: { value: 'loaded' } },
      { id: 'b', owned_by, status: { value: 'unloaded', args: ['llama-server', '--ctx-size', '32768'] } },
    ],
    routes: {
      '/props': ({ url }) => ({ body: url.includes('model=') ? { default_generation_settings: { n_ctx: 2048 } } : {} }),
    },
  });
  expect(models.map(({ facts }) => facts.usualContext)).toEqual([2048, 32_768]);
});

test('models that OpenAI serves only through Responses are not offered', async () => {
  const models = ['gpt-5.6', 'gpt-5.3-codex', 'gpt-5.4-pro', 'o3-pro'].map((id) => ({ id, owned_by: 'system' }));
  expect((await listed({ models })).map(({ name }) => name)).toEqual(['gpt-5.6']);
});
