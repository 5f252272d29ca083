import { expect, test } from 'vitest';
import { ENDPOINT_PRESETS } from '../../src/shared/endpoint-presets';
import { endpointUrl, isRemote } from './host';

test.each([
  ['openai', ' localhost:8080 ', 'http://localhost:8080/v1'],
  ['openai', '"HTTP://0.0.0.0:8000/v1/"', 'http://127.0.0.1:8000/v1'],
  ['openai', 'api.example.com', 'https://api.example.com/v1'],
  ['openai', 'gpu.local/llm/v1/chat/completions', 'http://gpu.local/llm/v1'],
  ['openai', 'https://example.com:443/v1/models', 'https://example.com/v1'],
  ['openai', '[::1]:1234', 'http://[::1]:1234/v1'],
  ['ollama', 'attic', 'http://attic:11434'],
  ['ollama', 'https://example.com/ollama/api/tags', 'https://example.com/ollama'],
  ['ollama', 'attic:11434/v1', 'http://attic:11434'],
  ...ENDPOINT_PRESETS.filter(({ url }) => url).map(({ kind, url }) => [kind, url, url]),
])('the %s address %s is %s', (kind, typed, url) => {
  expect(endpointUrl(kind, typed)).toBe(url);
});

test.each([
  '',
  'http://',
  'my server',
  'ftp://example.com',
  'localhost:99999',
  'https://me:hunter2@example.com',
  'example.com/v1?key=hunter2',
])('"%s" is refused as an address, without being repeated', (typed) => {
  expect(() => endpointUrl('openai', typed)).toThrow(/^(?!.*hunter2).*Write it like/);
});

test('only a model on loopback, without a cloud tag, stays on this machine', () => {
  const hosts = ['localhost', '127.0.0.1:1', '[::1]', '192.0.2.1', 'localhost.example.com', '127.0.0.1.example.com'];
  expect(hosts.map((host) => isRemote(`http://${host}/v1`, 'a'))).toEqual([false, false, false, true, true, true]);
  expect(isRemote('http://localhost:11434/v1', 'gpt-oss:120b-cloud')).toBe(true);
});
