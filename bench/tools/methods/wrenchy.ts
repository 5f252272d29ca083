/** The product: its engine on its services, with the default settings and every call approved. */
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { directPorts } from '../../../electron/direct-ports';
import { openServices } from '../../../electron/services';
import { AIService } from '../../../src/ai/AIService';
import type { Trace } from '../../../src/ai/ports';
import { applyEvent, type Message, type TurnEvent } from '../../../src/shared/chat';
import { OLLAMA } from '../../../src/shared/models';
import { DEFAULT_SETTINGS, type Settings } from '../../../src/shared/settings';
import type { Entry } from '../transcript';
import type { Answer, Method } from './method';

const BUILD = join(import.meta.dirname, '..', '..', '..', 'out', 'main');
/** Wrenchy starts its own for a chosen folder. */
const BUNDLED = ['filesystem', 'documents'];

const message = (role: Message['role'], text?: string): Message => ({
  id: crypto.randomUUID(),
  parentId: null,
  role,
  createdAt: 0,
  parts: text === undefined ? [] : [{ type: 'text', text }],
  state: 'sent',
});

function entryOf(event: TurnEvent): Entry | undefined {
  if (event.type === 'notice') return event;
  if (event.type !== 'tool') return undefined;
  const { name, status } = event;
  if (status.state === 'running' || status.state === 'awaiting-approval') return undefined;
  const detail = 'result' in status ? status.result : 'fault' in status ? status.fault : '';
  const result = status.state === 'done' ? detail : `(${status.state}) ${detail}`;
  return { type: 'call', name, arguments: event.arguments, result };
}

/** `embeddings`: the Ollama holds a model for them, which Wrenchy finds by itself. */
export function wrenchy(host: string, name: string, toolMode: Settings['toolMode'], embeddings: boolean): Method {
  return {
    name: 'wrenchy',
    variant: [toolMode !== 'auto' && `${toolMode} mode`, embeddings && 'embeddings'].filter(Boolean).join(', '),
    async open({ servers, folder, contextLength }, log) {
      const home = mkdtempSync(join(tmpdir(), 'wrenchy-bench-home-'));
      const mcpServers = Object.fromEntries(Object.entries(servers).filter(([id]) => !BUNDLED.includes(id)));
      writeFileSync(join(home, 'mcp.json'), JSON.stringify({ mcpServers }));
      const services = await openServices({ home, host, build: BUILD, folders: () => (folder ? [folder] : []) });
      if (contextLength) services.settings.update({ contextLength });
      services.hub.start();
      await services.hub.settled();
      const service = new AIService(directPorts(services, async () => ({ choice: 'once' })));
      const history: Message[] = [];
      const input = {
        model: { endpoint: OLLAMA, name },
        history,
        settings: { ...DEFAULT_SETTINGS, toolMode },
        trace: (trace: Trace): void => void (trace.kind === 'note' && log({ type: 'note', text: trace.text })),
      };
      return {
        headStart: (signal) => service.headStart({ ...input, signal }),
        async send(text, signal, onCall) {
          history.push(message('user', text));
          let reply = message('assistant');
          let answer: Answer = { text: '' };
          for await (const event of service.run({ ...input, signal })) {
            reply = applyEvent(reply, event);
            if (event.type === 'tool') onCall();
            if (event.type === 'done') answer = { text: event.text, error: event.error?.message };
            const entry = entryOf(event);
            if (entry) log(entry);
          }
          history.push(reply);
          return answer;
        },
        async close() {
          await services.close();
          rmSync(home, { recursive: true });
        },
      };
    },
  };
}
