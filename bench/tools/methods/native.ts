/** The baseline: Ollama's own tool calling in a plain loop. Of the product it takes only the step limit and a fetch. */
import { Ollama, type Message, type Tool, type ToolCall } from 'ollama';
import { patientFetch } from '../../../electron/system/patient-fetch';
import { DEFAULT_SETTINGS } from '../../../src/shared/settings';
import type { Method } from './method';
import { openToolbox } from './toolbox';

const PROMPT = 'You are a helpful assistant. Use the tools when they help with what the user asks.';
const WINDOW_STEP = 8192;
const CHARS_PER_TOKEN = 3;

/** Room for the schemas, and at least one step more for the conversation. */
function windowFor(tools: Tool[], limit: number): number {
  const steps = Math.ceil(JSON.stringify(tools).length / CHARS_PER_TOKEN / WINDOW_STEP) + 1;
  return Math.min(steps * WINDOW_STEP, limit);
}

/** Resolves with nothing for a model whose template has no tools. */
export async function native(host: string, model: string): Promise<Method | undefined> {
  const client = (signal?: AbortSignal): Ollama =>
    new Ollama({ host, fetch: (url, init) => patientFetch(url, { ...init, signal }) });
  const shown = await client().show({ model });
  if (!shown.capabilities.includes('tools')) return undefined;
  const limit = Object.entries(shown.model_info).find(([key]) => /^[^.]+\.context_length$/.test(key))?.[1] as unknown;
  return {
    name: 'native',
    variant: '',
    async open({ servers, folder }, log) {
      const toolbox = await openToolbox(Object.values(servers));
      const tools = toolbox.tools.map(({ name, description, inputSchema }) => ({
        type: 'function',
        function: { name, description, parameters: inputSchema },
      })) as Tool[];
      const options = { temperature: 0, num_ctx: windowFor(tools, Number(limit) || Infinity) };
      const messages: Message[] = [
        { role: 'system', content: folder ? `${PROMPT} The user's files are in ${folder}.` : PROMPT },
      ];
      const step = async (signal: AbortSignal, onCall: () => void): Promise<Message> => {
        let content = '';
        let thinking = '';
        const calls: ToolCall[] = [];
        for await (const { message } of await client(signal).chat({ model, messages, tools, options, stream: true })) {
          content += message.content;
          thinking += message.thinking ?? '';
          calls.push(...(message.tool_calls ?? []));
          if (message.tool_calls?.length) onCall();
        }
        return { role: 'assistant', content, ...(thinking && { thinking }), ...(calls[0] && { tool_calls: calls }) };
      };
      return {
        async headStart(signal) {
          const opening = [...messages, { role: 'user', content: '' }];
          const request = { model, messages: opening, tools, options: { ...options, num_predict: 1 } };
          for await (const part of await client(signal).chat({ ...request, stream: true })) void part;
        },
        async send(text, signal, onCall) {
          messages.push({ role: 'user', content: text });
          for (let steps = 1; ; steps++) {
            const reply = await step(signal, onCall);
            messages.push(reply);
            for (const { function: call } of reply.tool_calls ?? []) {
              const result = await toolbox.call(call.name, call.arguments);
              log({ type: 'call', name: call.name, arguments: call.arguments, result });
              messages.push({ role: 'tool', tool_name: call.name, content: result });
            }
            if (!reply.tool_calls || steps === DEFAULT_SETTINGS.maxSteps) return { text: reply.content };
          }
        },
        close: toolbox.close,
      };
    },
  };
}
