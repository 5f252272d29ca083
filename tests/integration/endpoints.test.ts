import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { Models } from '../../electron/models/models';
import { stock } from '../../electron/models/add-model';
import { startModels, startOpenAi } from '../support/models';
import { MODELS, scriptedOllama } from '../support/scripted-ollama';
import { refusal, scriptedOpenAi } from '../support/scripted-openai';

const KEY = 'sk-test-0123456789abcdef';
const vault = (home) => Object.values(JSON.parse(readFileSync(join(home, 'secrets.json'), 'utf8')));
const names = (models) => models.map(({ name }) => name);

describe('saving an endpoint', () => {
  test('stores its models, and its key apart, and a later run describes them without a request', async () => {
    const models = [{ id: 'chat-1', max_model_len: 32_768 }, { id: 'text-embedding-3' }, { id: 7 }, { id: 'chat-1' }];
    const { server, settings, secrets, home, model } = await startOpenAi({ key: KEY, models });
    expect(settings.get().endpoints).toMatchObject([
      { url: server.url, hasKey: true, models: [{ name: 'chat-1', remote: false }] },
    ]);
    expect(JSON.stringify(settings.get())).not.toContain(KEY);
    expect(vault(home)).toEqual([KEY]);

    const later = new Models({ settings, secrets });
    const window = async (contextLength) => (await later.describe({ ...model, contextLength })).contextLength;
    expect([await window(), await window(4096), await window(1e6)]).toEqual([32_768, 4096, 32_768]);
    expect(server.seen).toHaveLength(1);
  });

  test('keeps the key on an edit, removes it when emptied, and never sends it to another server', async () => {
    const { server, models, endpoint, settings, home } = await startOpenAi({ key: KEY });
    await models.saveEndpoint({ ...endpoint, title: 'Renamed' });
    expect(server.seen.at(-1).authorization).toBe(`Bearer ${KEY}`);

    const locked = await scriptedOpenAi({ key: KEY });
    await expect(models.saveEndpoint({ ...endpoint, url: locked.url })).rejects.toThrow(/not sent to a new address/);
    expect([settings.get().endpoints, vault(home)]).toMatchObject([[{ title: 'Renamed', url: server.url }], [KEY]]);
    settings.update({ endpoints: [{ ...endpoint, url: locked.url }] });
    await expect(models.refreshEndpoint(endpoint.id)).rejects.toThrow(/needs a key/);
    expect(locked.seen.map(({ authorization }) => authorization)).toEqual([undefined, undefined]);

    settings.update({ endpoints: [endpoint] });
    const open = await scriptedOpenAi();
    expect(await models.saveEndpoint({ ...endpoint, url: open.url })).toMatchObject({ hasKey: false });
    expect(vault(home)).toEqual([]);
    await models.saveEndpoint({ ...endpoint, url: open.url, key: ` "Bearer ${KEY}"\n` });
    expect(vault(home)).toEqual([KEY]);
    await models.saveEndpoint({ ...endpoint, url: open.url, key: '' });
    expect(vault(home)).toEqual([]);
  });

  test('stores nothing when the server refuses, is down or is something else, and says which', async () => {
    const { models, settings } = await startModels();
    const failure = async (script, key) => {
      const server = await scriptedOpenAi(script);
      if (script.down) server.close();
      return models.saveEndpoint({ kind: 'openai', title: '', url: server.url, key }).catch(({ message }) => message);
    };
    expect(await failure({ key: 'another' }, KEY)).toMatch(/refused the key.*provided: \[secret\]/);
    expect(await failure({}, `${KEY}\nmore`)).toMatch(/^The key .* Copy it again/);
    expect(await failure({ down: true })).toMatch(/isn't answering at http/);
    expect(await failure({ models: null })).toMatch(/usually ends in \/v1/);
    expect(await failure({ routes: { '/v1/models': '<html>Welcome</html>' } })).toMatch(/no list of models/);
    expect(settings.get().endpoints).toEqual([]);
  });

  test('follows a redirect only within the server', async () => {
    const other = await scriptedOpenAi();
    const to = (location) => () => ({ status: 307, headers: { location } });
    const routes = {
      '/v1/models': to('/moved'),
      '/moved': { data: [{ id: 'chat-1' }] },
      '/v1/chat/completions': to(`${other.url}/chat/completions`),
    };
    const { chunks, model } = await startOpenAi({ key: KEY, routes });
    await expect(chunks(model)).rejects.toThrow(/redirects to .* not followed/);
    expect(other.seen).toEqual([]);
  });

  test('refreshing renews the list, and removing takes the key and the chosen model along', async () => {
    const { server, models, endpoint, model, settings, home } = await startOpenAi({ key: KEY });
    server.models.push({ id: 'chat-2' });
    expect(names((await models.refreshEndpoint(endpoint.id)).models)).toEqual(['chat-1', 'chat-2']);
    settings.update({ model });
    await models.removeEndpoint(endpoint.id);
    expect([settings.get(), vault(home)]).toMatchObject([{ endpoints: [], model: null }, []]);
    await expect(models.describe(model)).rejects.toMatchObject({ code: 'model-missing' });
  });
});

describe('what a server says of its models', () => {
  const infoFrom = async (script) => {
    const { models, endpoint } = await startOpenAi(script);
    const entries = endpoint.models.map(async (model) => [model.name, await models.describe(model)]);
    return Object.fromEntries(await Promise.all(entries));
  };

  test('llama.cpp', async () => {
    const props = {
      default_generation_settings: { n_ctx: 2048 },
      modalities: { vision: false },
      chat_template: '{% if enable_thinking %}',
      chat_template_caps: { supports_tools: false },
    };
    const models = [{ id: 'a.gguf', owned_by: 'llamacpp', meta: { n_params: 135e6 } }];
    expect(await infoFrom({ models, routes: { '/props': props } })).toMatchObject({
      'a.gguf': { contextLength: 2048, parameters: 135e6, capabilities: ['completion', 'thinking'] },
    });
  });

  test('LM Studio', async () => {
    const data = [
      { id: 'loaded', type: 'vlm', max_context_length: 131_072, loaded_context_length: 16_384 },
      { id: 'idle', type: 'llm', max_context_length: 131_072 },
      { id: 'bge', type: 'embeddings' },
    ];
    const models = data.map(({ id }) => ({ id, owned_by: 'organization_owner' }));
    const found = await infoFrom({ models, routes: { '/api/v0/models': { data } } });
    expect(Object.keys(found)).toEqual(['loaded', 'idle']);
    expect(found).toMatchObject({
      loaded: { contextLength: 16_384, capabilities: ['completion', 'tools', 'vision'] },
      idle: { contextLength: 4096, capabilities: ['completion', 'tools'] },
    });
  });

  test('Claude, whose list wants its own headers', async () => {
    const list = ({ headers }) =>
      headers['x-api-key'] === KEY && headers['anthropic-version']
        ? { body: { data: [{ id: 'claude-x', max_input_tokens: 200_000 }] } }
        : { status: 401, body: { type: 'error', error: { message: 'Invalid bearer token' } } };
    expect(await infoFrom({ key: KEY, routes: { '/v1/models': list } })).toMatchObject({
      'claude-x': { contextLength: 200_000 },
    });
  });

  test('Gemini, and a server that says nothing', async () => {
    const models = ['gemini-x', 'imagen-4'].map((name) => ({ id: `models/${name}`, owned_by: 'google' }));
    expect(Object.keys(await infoFrom({ models }))).toEqual(['gemini-x']);
    const plain = await startOpenAi();
    expect((await plain.models.describe(plain.model)).contextLength).toBe(8192);
    plain.settings.update({ contextLength: 20_000 });
    expect((await plain.models.describe(plain.model)).contextLength).toBe(20_000);
  });
});

describe('Ollama', () => {
  const EMBEDDER = { 'nomic:latest': { capabilities: ['embedding'], size: '137M', family: 'nomic-bert' } };

  test('gets sampling, a clamped window and keep-alive, and reports its speed', async () => {
    const server = await scriptedOllama({ replies: ['a', 'b', 'c'] });
    const { chunks, settings } = await startModels({ host: server.host });
    const model = { endpoint: 'ollama', name: 'native:8b' };
    await chunks({ ...model, contextLength: 2048 });
    settings.update({ keepAlive: -1 });
    await chunks(model);
    settings.update({ keepAlive: 30 });
    const sampling = { temperature: 0, topK: 5, topP: 0.5, maxTokens: 9 };
    const end = (await chunks({ ...model, contextLength: 1e6 }, sampling)).at(-1);
    expect(end).toMatchObject({ replyTokens: 5, replyMs: 250 });
    expect(server.requests.map((request) => request.keep_alive)).toEqual([undefined, -1, 1800]);
    expect(server.requests[0].options).toEqual({ num_ctx: 2048 });
    expect(server.requests[2].options).toEqual({ num_ctx: 8192, temperature: 0, top_k: 5, top_p: 0.5, num_predict: 9 });
  });

  test('a second one answers for its own models, with its key, and is not asked about remote ones', async () => {
    const own = await scriptedOllama();
    const server = await scriptedOllama({ replies: ['Hello'], models: { ...MODELS, ...EMBEDDER }, key: KEY });
    const { models, chunks, settings, secrets } = await startModels({ host: own.host });
    const draft = { kind: 'ollama', title: 'Attic', url: `${server.host.slice(7)}/api/` };
    await expect(models.saveEndpoint({ ...draft, key: `${KEY}x` })).rejects.toThrow(/refused.*Bearer \[secret\]/);
    const { id, models: listed } = await models.saveEndpoint({ ...draft, key: KEY });
    expect(names(listed)).toEqual(Object.keys(MODELS));
    server.paths.length = 0;
    expect(await new Models({ settings, secrets }).describe({ endpoint: id, name: 'big:120b-cloud' })).toMatchObject({
      remote: true,
      contextLength: 8192,
    });
    expect(server.paths).toEqual([]);
    expect(await chunks({ endpoint: id, name: 'native:8b' })).toContainEqual({ type: 'text', text: 'Hello' });
    expect(own.paths).toEqual([]);
  });

  test('its models are listed, pulled, unloaded and deleted', async () => {
    const server = await scriptedOllama({ models: { 'narrow:8b': MODELS['narrow:8b'], ...EMBEDDER } });
    const { models, settings, home } = await startModels();
    const { id } = await models.saveEndpoint({ kind: 'ollama', title: '', url: server.host });
    const model = { endpoint: id, name: 'narrow:8b' };
    const expires_at = '2020-01-01T00:00:00Z';
    server.loaded = [{ name: model.name, size: 800, size_vram: 200, context_length: 2048, expires_at }];
    const loaded = { bytes: 800, gpuShare: 0.25, contextLength: 2048, until: Date.parse(expires_at) };
    expect(await models.installed(id)).toMatchObject([
      { ...model, bytes: 4e9, maxContext: 4096, capabilities: ['completion', 'tools'], loaded },
      { name: 'nomic:latest', capabilities: ['embedding'], loaded: undefined },
    ]);
    await models.unload(model);
    server.pull = [{ status: 'success' }];
    const job = { onProgress: () => undefined, signal: new AbortController().signal };
    await stock(models.ollama(id), home, { kind: 'library', name: 'new:1b' }, job);
    expect((await models.installed(id))[0].loaded).toBeUndefined();
    await models.remove(model);
    expect(Object.keys(server.models)).toEqual(['nomic:latest', 'new:1b']);
    expect(names(settings.get().endpoints[0].models)).toEqual(['new:1b']);
    await expect(models.remove(model)).rejects.toMatchObject({ code: 'model-missing' });
  });
});

describe("the command's model", () => {
  test('with a --host that ends in /v1, is the first listed, with a key that is not stored', async () => {
    vi.stubEnv('WRENCHY_API_KEY', KEY);
    onTestFinished(() => vi.unstubAllEnvs());
    const server = await scriptedOpenAi({ key: KEY, replies: ['Hello'], models: [{ id: 'a' }, { id: 'b' }] });
    const { models, chunks, settings, home } = await startModels({ host: `${server.url}/` });
    const model = await models.forCommand();
    expect(model.name).toBe('a');
    expect(await chunks(model)).toContainEqual({ type: 'text', text: 'Hello' });
    expect(settings.get().endpoints).toEqual([]);
    expect(() => vault(home)).toThrow(/ENOENT/);
  });

  test('needs a name, and nothing else, where the server lists none', async () => {
    const server = await scriptedOpenAi({
      models: null,
      replies: ['Hello', refusal(404, 'The model `x` does not exist')],
    });
    const { models, turn } = await startModels({ host: server.url });
    await expect(models.forCommand()).rejects.toThrow(/--model/);
    expect((await turn(await models.forCommand('mine'), 'Hi')).parts).toEqual([{ type: 'text', text: 'Hello' }]);
    expect((await turn(await models.forCommand('x'), 'Hi')).error.code).toBe('model-missing');
  });

  test("is the app's choice, unless a name or a host says otherwise, and else a local one", async () => {
    const own = await scriptedOllama({ models: { 'big:120b-cloud': MODELS['big:120b-cloud'], ...MODELS } });
    const { models, model, settings, secrets } = await startOpenAi();
    settings.update({ model, ollamaHost: own.host });
    expect(await models.forCommand()).toEqual(model);
    expect(await models.forCommand('chat-1')).toEqual({ endpoint: 'ollama', name: 'chat-1' });
    const local = { endpoint: 'ollama', name: 'native:8b' };
    expect(await new Models({ settings, secrets, host: own.host }).forCommand()).toEqual(local);
    settings.update({ endpoints: [] });
    expect(await models.forCommand()).toEqual(local);
  });
});
