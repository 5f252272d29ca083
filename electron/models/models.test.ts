import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { OLLAMA_CHAT_TEMPLATE_MAPPING } from '../../node_modules/@huggingface/ollama-utils/src/chat-template-automap';
import { expect, onTestFinished, test, vi } from 'vitest';
import { scriptedOllama } from '../../tests/support/scripted-ollama';
import { tempFolder } from '../../tests/support/world';
import { betterTemplate } from './chat-template';
import { contextLengthFor } from './context-length';
import { ollamaUrl } from './host';
import { chooseFiles, download, parseRepository } from './hugging-face';
import { OllamaEndpoint } from './ollama';
import { recommend } from './recommend';
import { modelNameOf, stock } from './add-model';

const GB = 2 ** 30;
const job = (onProgress = () => {}, signal = new AbortController().signal) => ({ onProgress, signal });

test.each([
  [undefined, 'http://127.0.0.1:11434'],
  ['box', 'http://box:11434'],
  [' "box:99" ', 'http://box:99'],
  [':99', 'http://127.0.0.1:99'],
  ['http://box', 'http://box'],
  ['https://box/ollama/', 'https://box/ollama'],
  ['0.0.0.0', 'http://127.0.0.1:11434'],
  ['::', 'http://[::1]:11434'],
  ['[::]:99', 'http://[::1]:99'],
  ['::1', 'http://[::1]:11434'],
  ['box:99999', 'http://box:11434'],
])('OLLAMA_HOST=%s means %s', (spelling, url) => expect(ollamaUrl(spelling)).toBe(url));

test('an address that is none is refused by name', () => {
  expect(() => ollamaUrl('my box')).toThrow('"my box" is not an address');
});

test("the window grows with memory, within the model's limit", () => {
  const shape = {
    'general.architecture': 'q',
    'q.context_length': 20_000,
    'q.block_count': 36,
    'q.attention.head_count': 32,
    'q.attention.head_count_kv': 8,
    'q.embedding_length': 4096,
  };
  expect([8, 16, 32, 128].map((size) => contextLengthFor(shape, size * GB))).toEqual([4096, 8192, 16_384, 20_000]);
  expect(contextLengthFor(shape, 8 * GB, 131_072)).toBe(20_000);
});

test('the recommended model fits the memory', () => {
  expect([2, 8, 16, 32, 64].map((size) => recommend(size * GB)[0].name)).toEqual([
    'qwen3:1.7b',
    'qwen3.5:4b',
    'qwen3.5:9b',
    'qwen3.5:9b',
    'qwen3.6:35b-a3b',
  ]);
});

test('a repository gives its four-bit GGUF, or else its safetensors', () => {
  const pick = (paths, quantization) =>
    chooseFiles(
      paths.map((path) => ({ path })),
      quantization,
    ).map(({ path }) => path);
  expect(pick(['m-Q8_0.gguf', 'mmproj-Q4_K_M.gguf', 'm-Q4_K_M.gguf'])).toEqual(['m-Q4_K_M.gguf']);
  expect(pick(['m-Q8_0.gguf', 'm-Q4_K_M.gguf'], 'q8_0')).toEqual(['m-Q8_0.gguf']);
  expect(pick(['README.md', 'config.json', '../x.json', 'model.safetensors'])).toEqual([
    'config.json',
    'model.safetensors',
  ]);
  expect(() => pick(['model.bin'])).toThrow('no single-file GGUF');
});

test('a link to one file picks that file, and an import is named after its source', () => {
  expect(parseRepository('https://huggingface.co/o/r/blob/main/r-Q8_0.gguf?download=true')).toEqual({
    repository: 'o/r',
    quantization: 'r-Q8_0.gguf',
  });
  expect(modelNameOf({ kind: 'hugging-face', repository: 'o/Big-GGUF:Q8_0' })).toBe('big:q8_0');
});

test('a download goes on where it stopped', async () => {
  const ranges = [];
  const hub = createServer((request, response) => {
    if (request.url.startsWith('/api/'))
      return response.end(JSON.stringify([{ type: 'file', path: 'm.gguf', size: 10 }]));
    ranges.push(request.headers.range);
    response.writeHead(206).end('456789');
  });
  await once(hub.listen(0, '127.0.0.1'), 'listening');
  vi.stubEnv('HF_ENDPOINT', `http://127.0.0.1:${hub.address().port}`);
  onTestFinished(() => (vi.unstubAllEnvs(), hub.close()));
  const folder = tempFolder({ 'm.gguf.part': '0123' });
  await download('https://huggingface.co/some/model/tree/main', folder, () => {}, job().signal);
  expect([ranges, readFileSync(join(folder, 'm.gguf'), 'utf8')]).toEqual([['bytes=4-'], '0123456789']);
});

test('an import that lost its tool format gets a template with it', async () => {
  const { gguf } = OLLAMA_CHAT_TEMPLATE_MAPPING.find(({ model }) => model.includes('qwen2.5:'));
  const detected = { template: '{{ range .Messages }}{{ end }}', capabilities: ['completion'], modelfile: '' };
  expect((await betterTemplate({ jinja: gguf }, detected)).template).toMatch(/\.Tools[^]*json (\.Function|\$tool)/);
  expect(await betterTemplate({ jinja: gguf }, { ...detected, capabilities: ['tools'] })).toBeUndefined();
});

test('a pull reports its progress over all layers, can be cancelled, and says when the library is out of reach', async () => {
  const ollama = await scriptedOllama();
  const pull = (...args) =>
    stock(new OllamaEndpoint(() => ollama.host), tempFolder(), { kind: 'library', name: 'new' }, job(...args));
  const seen = [];
  ollama.pull = [
    { status: 'a', digest: 'a', total: 10, completed: 10 },
    { status: 'b', digest: 'b', total: 5 },
    { status: 'success' },
  ];
  expect(await pull((progress) => seen.push(progress))).toBe('new:latest');
  expect(seen[1]).toMatchObject({ status: 'Downloading new', completed: 10, total: 15 });

  const control = new AbortController();
  ollama.pull = [{ status: 'pulling manifest' }, { hang: true }];
  await expect(pull(() => control.abort(), control.signal)).rejects.toMatchObject({ code: 'cancelled' });
  await expect.poll(() => ollama.aborted).toBe(1);

  ollama.pull = [{ error: 'pull model manifest: dial tcp: no such host' }];
  await expect(pull()).rejects.toMatchObject({ code: 'library-unreachable' });
});

test('a file that is no model is refused by name', async () => {
  const path = join(tempFolder(), 'fake.gguf');
  writeFileSync(path, '<html>');
  const { host } = await scriptedOllama();
  await expect(stock(new OllamaEndpoint(() => host), '', { kind: 'local', path }, job())).rejects.toThrow(
    'fake.gguf is not a GGUF file',
  );
});
