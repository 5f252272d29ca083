import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { modeFor, thinkFor } from '../../src/ai/tool-mode';
import { DEFAULT_SETTINGS } from '../../src/shared/settings';
import { listening } from '../../tests/support/gateway';
import { tempFolder } from '../../tests/support/world';
import { loadDriver } from '../system/sqlite';
import { betterTemplate } from './chat-template';
import { desktopDatabase, desktopEnvironment } from './desktop-settings';
import { OllamaEndpoint } from './ollama';
import { explain } from './ollama-errors';
import { stock } from './add-model';

const JINJA = `{{ '<|s|>system\\nToday: ' ~ strftime_now('%d %B') ~ '\\n' ~ messages[0].content }}
{%- if tools %}{{ '\\n### Tools\\n' }}{% for tool in tools %}{{ tool | tojson }}{% endfor %}{{ '\\n<tool_call>\\n{"name": …}' }}{% endif %}
{{- '<|e|>' }}{% for m in messages[1:] %}{{ '<|s|>' ~ m.role ~ '\\n' ~ m.content ~ '<|e|>' }}{% endfor %}{{ '<|s|>assistant\\n' }}`;

test("a template that Ollama doesn't know keeps its tools and a living date, and stops only at its own token", async () => {
  const { template, stop } = await betterTemplate(
    { jinja: JINJA },
    { template: '{{ .Prompt }}', capabilities: [], modelfile: '' },
  );
  expect(stop).toEqual(['<|e|>']);
  expect(template).toMatch(
    /^\{\{ if \.Tools \}\}<\|s\|>system\nToday: \{\{ currentDate \}\}[^]*### Tools\n[^]*json \$tool[^]*if \.ToolCalls \}\}\{\{ range \.ToolCalls \}\}<tool_call>/,
  );
});

/** An Ollama after the one that dropped conversion, on a machine without MLX, and a hub with these repositories. */
async function newOllama({ repositories = {}, reply = { message: { content: 'hello' } }, shown = {} } = {}) {
  const [seen, remarks] = [[], []];
  const host = await listening(async (request, response) => {
    const text = Buffer.concat(await request.toArray()).toString();
    const json = (value, status = 200) => response.writeHead(status).end(`${JSON.stringify(value)}\n`);
    const { url } = request;
    const body = /^\{/.test(text) ? JSON.parse(text) : {};
    seen.push({ url, ...body });
    const files = repositories[/^\/api\/models\/(.*)\/tree/.exec(url)?.[1]];
    if (url.startsWith('/api/models/'))
      return files ? json(files.map((path) => ({ type: 'file', path, size: 4 }))) : json({}, 404);
    if (url.startsWith('/api/models?')) return json([{ id: 'other/m-GGUF' }]);
    if (url.includes('/resolve/')) return response.end('GGUF');
    if (url === '/api/create' && /^q/.test(body.quantize))
      return json({ error: `unsupported quantize type "${body.quantize}": supported types are int4, int8` }, 400);
    if (url === '/api/create')
      return json(body.quantize ? { error: 'unsupported MLX architecture' } : { status: 'success' });
    if (url === '/api/pull')
      return json({
        error: 'pull model manifest: 412: The model you are attempting to pull requires a newer version of Ollama.',
      });
    if (url === '/api/chat') return json({ done: true, ...reply });
    return json({ version: '0.34.1', models: [], capabilities: ['completion'], ...shown });
  });
  vi.stubEnv('HF_ENDPOINT', host);
  onTestFinished(() => void vi.unstubAllEnvs());
  const endpoint = new OllamaEndpoint(() => host);
  const job = { onProgress: ({ remark }) => remark && remarks.push(remark), signal: new AbortController().signal };
  return { seen, remarks, endpoint, get: (source) => stock(endpoint, tempFolder(), source, job) };
}
const HUB = { kind: 'hugging-face', repository: 'o/m' };
const fileOf = (name) => ({ kind: 'local', path: join(tempFolder({ [name]: 'GGUF' }), name) });

test("where Ollama can't convert, the publisher's GGUF is taken, keeps its own template and is tried", async () => {
  const { get, seen, remarks } = await newOllama({
    repositories: { 'o/m': ['model.safetensors'], 'o/m-GGUF': ['m-Q4_K_M.gguf'] },
  });
  expect([await get(HUB), remarks]).toEqual(['m:latest', []]);
  expect(seen.filter(({ url }) => /resolve|chat/.test(url)).map(({ url }) => url)).toEqual([
    '/o/m-GGUF/resolve/main/m-Q4_K_M.gguf',
    '/api/chat',
  ]);
  expect(seen.some(({ template }) => template)).toBe(false);
});

test('without one, other builds are named before anything is downloaded', async () => {
  const { get, seen } = await newOllama({ repositories: { 'o/m': ['model.safetensors'] } });
  await expect(get(HUB)).rejects.toThrow('Use a GGUF build of it, such as: other/m-GGUF');
  expect(seen.some(({ url }) => url.includes('resolve'))).toBe(false);
});

test('a folder of safetensors goes to MLX, whose refusal is explained', async () => {
  const { get, seen } = await newOllama();
  await expect(get({ kind: 'local', path: tempFolder({ 'model.safetensors': 'x' }) })).rejects.toThrow(
    'Use a GGUF build',
  );
  expect(seen.at(-1).quantize).toBe('int8');
});

test.each([
  [{ reply: { message: { content: 'and on' }, done_reason: 'length' } }, 'template may be missing'],
  [{ shown: { capabilities: ['completion', 'tools'] } }, 'made no tool call'],
])('an import that fails its trial says so', async (script, remark) => {
  const { get, remarks } = await newOllama(script);
  await get(fileOf('m.gguf'));
  expect(remarks).toEqual([expect.stringContaining(remark)]);
});

test('an Ollama that is too old is called that, and keeps no model that it cannot load', async () => {
  const { get, seen } = await newOllama({
    reply: { error: "error loading model: unknown model architecture: 'next'" },
  });
  await expect(get({ kind: 'library', name: 'next' })).rejects.toThrow('Your Ollama is too old for next.');
  await expect(get(fileOf('m.gguf'))).rejects.toMatchObject({ code: 'ollama-outdated' });
  expect(seen.at(-1).url).toBe('/api/delete');
});

test('a small model whose abilities Ollama only guessed is guided, and a newer Ollama gets thinking levels', async () => {
  const shown = {
    capabilities: ['tools', 'thinking'],
    template: '{% if tools %}',
    details: { family: 'smollm3', parameter_size: '3.1B' },
  };
  const model = { endpoint: 'ollama', name: 'm' };
  const info = await (await newOllama({ shown })).endpoint.describe(model);
  expect([info, { ...info, family: 'qwen3' }].map((one) => modeFor(model, one, DEFAULT_SETTINGS))).toEqual([
    'guided',
    'native',
  ]);
  expect(['off', 'on', 'high'].map((level) => thinkFor(info, level))).toEqual([false, true, 'high']);
});

test("MLX's words for too little memory are known", () => {
  const said = new Error('model requires 20 GiB but only 11 GiB are available (after 1 GiB overhead)');
  expect(explain(said, { host: 'http://box', model: 'm' }).code).toBe('out-of-memory');
});

test("the desktop app's folder of models is passed on", async () => {
  const folder = tempFolder();
  const database = new (await loadDriver()).DatabaseSync(join(folder, 'db.sqlite'));
  database.exec('CREATE TABLE settings (models TEXT)');
  database.prepare('INSERT INTO settings VALUES (?)').run(folder);
  database.close();
  expect(await desktopEnvironment(join(folder, 'db.sqlite'))).toEqual({ OLLAMA_MODELS: folder });
  expect(desktopDatabase('win32', { LOCALAPPDATA: 'Local' })).toBe(join('Local', 'Ollama', 'db.sqlite'));
});
