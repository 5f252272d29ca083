import { directPorts } from '../../electron/direct-ports';
import { Models } from '../../electron/models/models';
import { AIService } from '../../src/ai/AIService';
import { applyEvent } from '../../src/shared/chat';
import { scriptedOpenAi } from './scripted-openai';
import { said, startServices } from './services';

/** The real endpoints on the real services, with ways to send one request and to run one turn. */
export async function startModels(options = {}) {
  const services = await startServices(options);
  const models = new Models({ ...services, host: options.host });
  const engine = new AIService({ ...directPorts(services, async () => ({ choice: 'once' })), model: models });
  return {
    ...services,
    models,
    async chunks(model, request = {}, signal = new AbortController().signal) {
      const all = [];
      for await (const chunk of models.chat({ model, messages: [{ role: 'user', content: 'Hi' }], ...request }, signal))
        all.push(chunk);
      return all;
    },
    async turn(model, question, trace) {
      const input = { model, history: [said('user', question)], settings: services.settings.get(), trace };
      let reply = said('assistant');
      for await (const event of engine.run({ ...input, signal: new AbortController().signal }))
        reply = applyEvent(reply, event);
      return reply;
    },
  };
}

/** The same, with a scripted OpenAI-compatible server saved as an endpoint. */
export async function startOpenAi(script = {}, options = {}) {
  const server = await scriptedOpenAi(script);
  const started = await startModels(options);
  const endpoint = await started.models.saveEndpoint({
    kind: 'openai',
    title: 'Lab',
    url: server.url,
    key: script.key,
  });
  return { ...started, server, endpoint, model: { endpoint: endpoint.id, name: endpoint.models[0]?.name } };
}
