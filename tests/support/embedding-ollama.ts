import { once } from 'node:events';
import { createServer } from 'node:http';
import { onTestFinished } from 'vitest';

const TOPICS = [/\b(car|automobile|vehicle)\b/i, /\b(dog|puppy)\b/i, /\b(doctor|physician)\b/i];

/** An Ollama whose embeddings know three topics. `fault` is 'error', 'hang' or 'garbage'. */
export async function embeddingOllama(models = { 'chat:8b': ['completion'], 'nomic-embed-text': ['embedding'] }) {
  const state = { host: '', embedded: [], fault: '' };
  const server = createServer(async (request, response) => {
    const { model, input } = JSON.parse(Buffer.concat(await request.toArray()).toString() || '{}');
    const json = (value) => response.end(JSON.stringify(value));
    if (request.url === '/api/tags') return json({ models: Object.keys(models).map((name) => ({ name })) });
    if (request.url === '/api/show')
      return json({ capabilities: models[model], ...(model.includes('remote') && { remote_host: 'elsewhere' }) });
    state.embedded.push(...input.map((text) => ({ model, text })));
    if (state.fault === 'hang') return;
    if (state.fault === 'error') return response.writeHead(500).end('{"error":"out of memory"}');
    if (state.fault === 'garbage') return json({ embeddings: input.map(() => ['x']) });
    const vectorOf = (text) => [...TOPICS.map((topic) => Number(topic.test(text))), 0.1];
    json({ embeddings: input.map(vectorOf) });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  state.host = `127.0.0.1:${server.address().port}`;
  return state;
}
