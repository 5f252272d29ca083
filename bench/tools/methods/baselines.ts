/** What other clients do. These share no code with the product, so that changing it cannot move them. */
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { Ollama, type Message, type Tool } from 'ollama';
import { Agent, fetch as undiciFetch } from 'undici';
import { launchOf } from '../servers';
import type { Call, Method, Reply, Session, ToolSpec } from './method';

const MAX_STEPS = 6;
const OPTIONS = { temperature: 0, num_predict: 160 };

/** Prints tools and calls the way SmolLM2 was trained to see them; an import has no such template. */
const nativeTemplate = (cardPrompt: string): string =>
  `<|im_start|>system
${cardPrompt.replace('{{ tools }}', '{{ json .Tools }}')}{{ if .System }}

{{ .System }}{{ end }}<|im_end|>
{{ range .Messages }}{{ if eq .Role "user" }}<|im_start|>user
{{ .Content }}<|im_end|>
{{ else if eq .Role "assistant" }}<|im_start|>assistant
{{ .Content }}{{ if .ToolCalls }}<tool_call>[{{ range $i, $c := .ToolCalls }}{{ if $i }}, {{ end }}{"name": "{{ $c.Function.Name }}", "arguments": {{ json $c.Function.Arguments }}}{{ end }}]</tool_call>{{ end }}<|im_end|>
{{ else if eq .Role "tool" }}<|im_start|>user
<tool_response>{{ .Content }}</tool_response><|im_end|>
{{ end }}{{ end }}<|im_start|>assistant
`;

async function modelCardPrompt(): Promise<string> {
  const card = await fetch('https://huggingface.co/HuggingFaceTB/SmolLM2-1.7B-Instruct/resolve/main/README.md');
  const prompt = /system_prompt = Template\("""([\s\S]*?)"""\)/.exec(await card.text())?.[1];
  if (!prompt) throw new Error("The function-calling prompt was not found in SmolLM2's model card.");
  return prompt;
}

function connect(host: string): Ollama {
  const dispatcher = new Agent({ headersTimeout: 0, bodyTimeout: 0 });
  const patient = (url: string, init: object): unknown => undiciFetch(url, { ...init, dispatcher });
  return new Ollama({ host, fetch: patient as typeof fetch });
}

/** Every JSON object in the text that has a name and arguments. */
function callsIn(text: string): Call[] {
  const calls: Call[] = [];
  for (let start = text.indexOf('{'); start >= 0; start = text.indexOf('{', start + 1)) {
    for (let end = text.indexOf('}', start); end >= 0; end = text.indexOf('}', end + 1)) {
      try {
        const value = JSON.parse(text.slice(start, end + 1)) as Partial<Call> & { tool?: string };
        const name = value.tool ?? value.name;
        if (typeof name === 'string' && value.arguments) calls.push({ name, arguments: value.arguments });
        break;
      } catch {
        // The object does not end at this brace.
      }
    }
  }
  return calls;
}

interface Style {
  system(tools: ToolSpec[], note: string): string;
  step(messages: Message[], tools: ToolSpec[]): Promise<{ message: Message; calls: Call[] }>;
  result(text: string): Message;
}

function baseline(name: string, style: Style): Method {
  return {
    name,
    version: '1',
    async firstCalls(question, tools) {
      const system = { role: 'system', content: style.system(tools, '') };
      const { calls, message } = await style.step([system, { role: 'user', content: question }], tools);
      return { calls, transcript: [message.content] };
    },
    async open(servers, folder): Promise<Session> {
      const owners = new Map<string, Client>();
      const tools: ToolSpec[] = [];
      for (const kind of servers) {
        const client = new Client({ name: 'baseline', version: '1' });
        await client.connect(new StdioClientTransport({ ...launchOf(kind, folder), stderr: 'ignore' }));
        for (const { name, description, inputSchema } of (await client.listTools()).tools) {
          owners.set(name, client);
          tools.push({ name, description, inputSchema });
        }
      }
      const run = async (call: Call): Promise<string> => {
        const result = await owners.get(call.name)?.callTool({ ...call });
        const blocks = (result?.content ?? [{ text: `Unknown tool ${call.name}` }]) as { text?: string }[];
        return blocks.map((block) => block.text ?? '').join('\n');
      };
      const note = servers.includes('filesystem') ? `The user's files are in ${folder}.` : '';
      return {
        async chat(questions): Promise<Reply> {
          const messages: Message[] = [{ role: 'system', content: style.system(tools, note) }];
          let text = '';
          let firstCallMs: number | undefined;
          for (const question of questions) {
            const started = performance.now();
            messages.push({ role: 'user', content: question });
            for (let step = 0; step < MAX_STEPS; step++) {
              const { message, calls } = await style.step(messages, tools);
              if (step === 0 && calls.length > 0) firstCallMs = performance.now() - started;
              messages.push(message);
              text = message.content;
              if (calls.length === 0) break;
              for (const call of calls) messages.push(style.result(await run(call).catch(String)));
            }
          }
          const transcript = messages.slice(1).map((m) => ({ ...m, content: m.content.slice(0, 600) }));
          return { text, firstCallMs, transcript };
        },
        async close() {
          await Promise.all([...new Set(owners.values())].map((client) => client.close()));
        },
      };
    },
  };
}

export async function nativeBaseline(host: string, model: string): Promise<Method> {
  const ollama = connect(host);
  let native = model;
  if (!(await ollama.show({ model })).capabilities.includes('tools')) {
    native = `${model.replace(/:latest$/, '')}-native`;
    await ollama.create({ model: native, from: model, template: nativeTemplate(await modelCardPrompt()) });
  }
  return baseline('native', {
    system: (_tools, note) => note,
    async step(messages, specs) {
      const tools = specs.map(({ name, description, inputSchema }) => ({
        type: 'function',
        function: { name, description, parameters: inputSchema },
      })) as Tool[];
      const { message } = await ollama.chat({ model: native, messages, tools, options: OPTIONS });
      return { message, calls: message.tool_calls?.map((call) => call.function) ?? [] };
    },
    result: (content) => ({ role: 'tool', content }),
  });
}

export function plainBaseline(host: string, model: string): Method {
  const ollama = connect(host);
  return baseline('plain', {
    system: (tools, note) =>
      `You have these tools:\n${tools.map((tool) => JSON.stringify(tool)).join('\n')}\n\n` +
      `To use one, reply with only {"tool": "name", "arguments": {...}}. You will get its result. ` +
      `When you need no tool, answer normally. ${note}`,
    async step(messages) {
      const { message } = await ollama.chat({ model, messages, options: OPTIONS });
      return { message, calls: callsIn(message.content) };
    },
    result: (text) => ({ role: 'user', content: `Tool result:\n${text}` }),
  });
}
