import { onTestFinished } from 'vitest';
import { directPorts } from '../../electron/direct-ports';
import { openServices } from '../../electron/services';
import { fileVault } from '../../electron/system/secrets';
import { AIService } from '../../src/ai/AIService';
import { applyEvent } from '../../src/shared/chat';
import { DEFAULT_SETTINGS } from '../../src/shared/settings';
import { textOf } from '../../src/shared/tools';
import { scriptedOllama } from './scripted-ollama';
import { BUILD, homeWith, tempFolder } from './world';

/** The real services, with real servers. */
export async function startServices({ servers, home = homeWith(servers), folders = [], wait = true, ...options } = {}) {
  const services = await openServices({
    home,
    build: BUILD,
    vault: fileVault(home),
    ...options,
    timing: { backoffMs: [20, 20], ...options.timing },
  });
  onTestFinished(() => services.close());
  services.settings.update({ folders });
  services.hub.start();
  if (wait) await services.hub.settled();
  return {
    ...services,
    home,
    state: (id) => services.hub.overview().servers.find((server) => server.id === id)?.state,
    log: (id) =>
      services.hub.logs
        .lines(id)
        .map(({ kind, text }) => `${kind} ${text}`)
        .join('\n'),
    /** Runs a tool, approving it if need be. */
    async run(server, tool, args = {}, callOptions = {}) {
      const request = { server, tool, arguments: args };
      let outcome = await services.runner.call(request, callOptions);
      if (outcome.status === 'needs-approval')
        outcome = await services.runner.call({ ...request, approval: { token: outcome.token } }, callOptions);
      const result = outcome.callId && (await services.calls.result(outcome.callId));
      return { ...outcome, ...result, text: result ? textOf(result) : outcome.message };
    },
  };
}

export const said = (role, text, id = crypto.randomUUID()) => ({
  id,
  parentId: null,
  role,
  createdAt: 0,
  parts: text ? [{ type: 'text', text }] : [],
  state: 'sent',
});

/** The real engine on the real services, talking to a scripted Ollama. */
export async function startChat({
  replies,
  model = 'native:8b',
  files,
  servers,
  approve = () => ({ choice: 'once' }),
  settings = {},
} = {}) {
  const ollama = await scriptedOllama({ replies });
  const folder = files && tempFolder(files);
  const services = await startServices({ servers, host: ollama.host, folders: folder ? [folder] : [] });
  const asked = [];
  const service = new AIService(directPorts(services, async (call) => (asked.push(call), approve(call))));
  const history = [];
  const input = (more) => ({
    model: { endpoint: 'ollama', name: model },
    history,
    settings: { ...DEFAULT_SETTINGS, ...settings },
    signal: new AbortController().signal,
    ...more,
  });
  return {
    ollama,
    folder,
    services,
    asked,
    history,
    headStart: () => service.headStart(input()),
    /** Without a question, the last turn is taken up again. */
    async ask(question, { onEvent, attachments = [], ...more } = {}) {
      if (question) history.push({ ...said('user'), parts: [...attachments, { type: 'text', text: question }] });
      const events = [];
      for await (const event of service.run(input(more))) {
        events.push(event);
        onEvent?.(event);
      }
      const reply = events.reduce(applyEvent, said('assistant'));
      history.push(reply);
      const of = (type) => reply.parts.filter((part) => part.type === type);
      return {
        ...events.at(-1),
        events,
        reply,
        calls: of('tool'),
        shown: of('text')
          .map(({ text }) => text)
          .join(''),
        notices: of('notice')
          .map(({ text }) => text)
          .join('\n'),
      };
    },
  };
}

export const promptOf = (request) => request.messages.map(({ content }) => content).join('\n');
