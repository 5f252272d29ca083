/** A chat request in OpenAI's shape, within what the strictest providers accept. */
import { createHash } from 'node:crypto';
import type { JsonObject } from '../../../src/shared/json';
import type { ChatRequest, ModelMessage } from '../../../src/shared/models';
import { mapChildren } from '../../../src/shared/ollama-schema';
import { typesOf, type JsonSchema } from '../../../src/shared/schema';
import { RIVALS } from '../likelihoods';

export interface WireMessage {
  role: string;
  content: string | JsonObject[] | null;
  /** Servers read the one or the other. */
  reasoning_content?: string;
  reasoning?: string;
  tool_calls?: JsonObject[];
  tool_call_id?: string;
}
export type Body = JsonObject & { messages: WireMessage[] };

/** By how their base64 begins. */
const IMAGE_TYPES = { '/9j/': 'jpeg', R0lG: 'gif', UklG: 'webp' };

/** Nine letters and digits, which is all that Mistral's templates take as a call's id. */
const digest = (text: string): string => createHash('sha256').update(text).digest('hex').slice(0, 9);

/** MCP allows names that providers don't. The digest keeps two that differ only in such characters apart. */
export function wireName(name: string): string {
  if (/^[a-z_][\w-]{0,63}$/i.test(name)) return name;
  const plain = name.replace(/[^\w-]/g, '_').replace(/^(?![a-z_])/i, '_');
  return `${plain.slice(0, 54)}_${digest(name)}`;
}

/**
 * Names the place in a chat that comes after these messages. The engine gives calls its own ids and repairs their
 * arguments, so a reply is known again by what it followed.
 */
export function placeAfter(model: string, previous: ModelMessage | undefined): string {
  return digest(`${model}\n${previous?.answers?.id ?? previous?.content}`);
}

/** OpenAI and Gemini refuse an array without `items`. */
function withItems(schema: JsonSchema): JsonSchema {
  return { ...(typesOf(schema).includes('array') && { items: {} }), ...schema, ...mapChildren(schema, withItems) };
}

function imagePart(data: string): JsonObject {
  const type = Object.entries(IMAGE_TYPES).find(([start]) => data.startsWith(start))?.[1] ?? 'png';
  return { type: 'image_url', image_url: { url: `data:image/${type};base64,${data}` } };
}

function toWire({ role, content, thinking, images, calls, answers }: ModelMessage, extras: unknown[]): WireMessage {
  if (answers) return { role, content, tool_call_id: digest(answers.id) };
  if (images?.length)
    return { role, content: [...(content ? [{ type: 'text', text: content }] : []), ...images.map(imagePart)] };
  if (!calls?.length) return { role, content };
  return {
    role,
    content: content.trim() ? content : null,
    reasoning_content: thinking,
    reasoning: thinking,
    tool_calls: calls.map((call, index) => ({
      id: digest(call.id ?? call.name),
      type: 'function',
      function: { name: wireName(call.name), arguments: JSON.stringify(call.arguments) },
      extra_content: extras[index],
    })),
  };
}

/** `extras` holds what the server attached to earlier calls and wants back, by `placeAfter`. */
export function bodyOf(request: ChatRequest, extras: Pick<Map<string, unknown[]>, 'get'>): Body {
  const { model, messages, tools, format, think } = request;
  return {
    model: model.name,
    messages: messages.map((message, index) =>
      toWire(message, (message.calls && extras.get(placeAfter(model.name, messages[index - 1]))) ?? []),
    ),
    tools: tools?.length
      ? tools.map(({ name, description, parameters }) => ({
          type: 'function',
          function: { name: wireName(name), description, parameters: withItems(parameters) },
        }))
      : undefined,
    // llama.cpp refuses a schema beside tools that may be called.
    ...(format && tools?.length && { tool_choice: 'none' }),
    response_format: format && { type: 'json_schema', json_schema: { name: 'reply', schema: format } },
    ...(request.likelihoods && { logprobs: true, top_logprobs: RIVALS }),
    ...(typeof think === 'string' && { reasoning_effort: think }),
    ...(typeof think === 'boolean' && { chat_template_kwargs: { enable_thinking: think } }),
    // LM Studio drops the template's arguments, and reads this.
    ...(think === false && { reasoning_effort: 'none' }),
    temperature: request.temperature,
    top_k: request.topK,
    top_p: request.topP,
    max_tokens: request.maxTokens,
    stream: true,
    stream_options: { include_usage: true },
  };
}
