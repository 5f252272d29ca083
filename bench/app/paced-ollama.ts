/** Ollama's API with one made-up model, which writes what it is told to at a set pace. */
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout as delay } from 'node:timers/promises';

const CHARS_PER_TOKEN = 4;
const DETAILS = { family: 'llama', parameter_size: '8B' };
const FACTS: Record<string, object> = {
  '/api/tags': { models: [{ name: 'paced:8b', size: 5e9, details: DETAILS }] },
  '/api/show': {
    capabilities: ['completion', 'tools'],
    details: DETAILS,
    model_info: { 'general.architecture': 'llama', 'llama.context_length': 8192 },
  },
};

interface Script {
  text?: string;
  call?: { name: string; arguments: object };
  tokensPerSecond?: number;
  /** Called with the share of the text that is out, after each token. */
  onProgress?(share: number): void;
}

export interface PacedOllama {
  host: string;
  reply(lastRole: string): Script;
  close(): void;
}

export async function pacedOllama(): Promise<PacedOllama> {
  const server = createServer(async (request, response) => {
    const body = Buffer.concat(await request.toArray()).toString();
    if (request.url !== '/api/chat') return void response.end(JSON.stringify(FACTS[request.url ?? ''] ?? {}));
    const { messages, options } = JSON.parse(body) as {
      messages: { role: string }[];
      options: { num_predict?: number };
    };
    const isHeadStart = options.num_predict === 1;
    const {
      text = '',
      call,
      tokensPerSecond = Infinity,
      onProgress,
    }: Script = isHeadStart ? {} : paced.reply(messages.at(-1)?.role ?? '');
    const say = (message: object, done = false): boolean =>
      response.write(`${JSON.stringify({ message: { role: 'assistant', content: '', ...message }, done })}\n`);
    const start = performance.now();
    for (let at = 0; at < text.length && !response.destroyed; at += CHARS_PER_TOKEN) {
      const wait = start + (1000 * at) / CHARS_PER_TOKEN / tokensPerSecond - performance.now();
      if (wait > 0) await delay(wait);
      say({ content: text.slice(at, at + CHARS_PER_TOKEN) });
      onProgress?.(Math.min(1, (at + CHARS_PER_TOKEN) / text.length));
    }
    if (call) say({ tool_calls: [{ function: call }] });
    say({}, true);
    response.end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const paced: PacedOllama = {
    host: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    reply: () => ({}),
    close: () => (server.closeAllConnections(), void server.close()),
  };
  return paced;
}
