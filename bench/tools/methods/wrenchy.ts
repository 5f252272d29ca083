/** The product: its engine on its services, with the default settings and every call approved. */
import { createHash } from 'node:crypto';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { directPorts } from '../../../electron/cli/ports';
import { OllamaEndpoint } from '../../../electron/models/ollama';
import { openServices } from '../../../electron/services';
import { AIService } from '../../../src/ai/AIService';
import type { Ports, Trace } from '../../../src/ai/ports';
import type { TurnInput } from '../../../src/ai/turn';
import { applyEvent, type Message } from '../../../src/shared/chat';
import { OLLAMA } from '../../../src/shared/models';
import { DEFAULT_SETTINGS } from '../../../src/shared/settings';
import { launchOf } from '../servers';
import type { Call, Method, Reply } from './method';

const ROOT = join(import.meta.dirname, '..', '..', '..');
const ENGINE = ['src/ai', 'electron/tools/profiles'];

/** A change to the engine makes its results run again; the baselines' stay. */
export function engineVersion(): string {
  const hash = createHash('sha256');
  for (const folder of ENGINE) {
    const files = readdirSync(join(ROOT, folder), { recursive: true, encoding: 'utf8' }).filter((name) =>
      /(?<!\.test)\.ts$/.test(name),
    );
    for (const name of files.sort()) hash.update(readFileSync(join(ROOT, folder, name)));
  }
  return hash.digest('hex').slice(0, 8);
}

const message = (role: Message['role'], text?: string): Message => ({
  id: crypto.randomUUID(),
  parentId: null,
  role,
  createdAt: 0,
  parts: text === undefined ? [] : [{ type: 'text', text }],
  state: 'sent',
});

export function wrenchy(host: string, name: string): Method {
  const model = { endpoint: OLLAMA, name };
  const inputOf = (history: Message[], signal = new AbortController().signal): TurnInput => ({
    model,
    history,
    settings: DEFAULT_SETTINGS,
    signal,
  });
  const approve: Ports['approve'] = async () => ({ choice: 'once' });
  return {
    name: 'wrenchy',
    version: engineVersion(),

    async firstCalls(question, specs) {
      const stop = new AbortController();
      const calls: Call[] = [];
      const notes: string[] = [];
      const tools = specs.map((spec) => ({
        description: '',
        ...spec,
        server: 'cases',
        readOnly: false,
        policy: 'allow' as const,
      }));
      const unused = (): never => {
        throw new Error('The leaderboard runs no tool.');
      };
      const service = new AIService({
        model: new OllamaEndpoint(() => host),
        approve,
        tools: {
          toolbox: async () => ({
            servers: [{ id: 'cases', name: 'cases', version: '1', folders: [] }],
            tools,
            unavailable: [],
            missingFolders: [],
          }),
          listing: unused,
          excerpt: unused,
          call: async (request) => (
            calls.push({ name: request.tool, arguments: request.arguments }),
            { status: 'refused', message: 'Recorded.' }
          ),
        },
      });
      const trace = (entry: Trace): unknown =>
        entry.kind === 'note' ? notes.push(entry.text) : entry.kind === 'reply' && notes.push(entry.raw);
      for await (const event of service.run({ ...inputOf([message('user', question)], stop.signal), trace })) {
        if (event.type === 'done' && event.error) throw new Error(event.error.message);
        // The first step is over when the answer or the second step begins.
        if (event.type === 'text' || (event.type === 'step' && event.step > 1)) stop.abort();
      }
      return { calls, transcript: notes };
    },

    async open(servers, folder) {
      const home = mkdtempSync(join(tmpdir(), 'wrenchy-bench-home-'));
      const others = servers.filter((kind) => kind !== 'filesystem' && kind !== 'documents');
      writeFileSync(
        join(home, 'mcp.json'),
        JSON.stringify({ mcpServers: Object.fromEntries(others.map((kind) => [kind, launchOf(kind, folder)])) }),
      );

      const services = await openServices({
        home,
        host,
        build: join(ROOT, 'out', 'main'),
        folders: () => (servers.includes('filesystem') ? [folder] : []),
      });
      // The suite with 200 tools is held to Ollama's default window.
      if (servers.includes('crowd')) services.settings.update({ contextLength: 4096 });
      services.hub.start();
      await services.hub.settled();
      const service = new AIService(directPorts(services, approve));
      return {
        async chat(questions): Promise<Reply> {
          const history: Message[] = [];
          const result: Reply = { text: '', transcript: [] };
          const trace = (entry: Trace): unknown =>
            entry.kind === 'reply'
              ? result.transcript.push(`${entry.raw} (${Math.round(entry.ms)} ms)`)
              : entry.kind === 'note' && result.transcript.push(entry.text);
          for (const question of questions) {
            const started = performance.now();
            let reply = message('assistant');
            history.push(message('user', question));
            for await (const event of service.run({ ...inputOf(history), trace })) {
              reply = applyEvent(reply, event);
              if (event.type === 'tool') result.firstCallMs ??= performance.now() - started;
              if (event.type === 'tool' && 'durationMs' in event.status)
                result.transcript.push(
                  `${event.name} ${JSON.stringify(event.arguments)}: ${event.status.result.slice(0, 200)}`,
                );
              if (event.type === 'done') result.text = event.error?.message ?? event.text;
            }
            history.push(reply);
          }
          return result;
        },
        async loadModel() {
          const messages = [
            { role: 'system' as const, content: '1 2 3' },
            { role: 'user' as const, content: '4' },
          ];
          for await (const chunk of services.models.chat(
            { model, messages, maxTokens: 1 },
            new AbortController().signal,
          ))
            void chunk;
        },
        headStart: () => service.headStart(inputOf([])),
        async close() {
          await services.close();
          rmSync(home, { recursive: true });
        },
      };
    },
  };
}
