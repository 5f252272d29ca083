/** One request whose reply is JSON under a schema. Some endpoints ignore the schema, so the reply is checked here. */
import { isJson, isObject, type JsonObject } from '../../shared/json';
import type { JsonSchema } from '../../shared/schema';
import { repairValue } from '../calls/repair';
import { parseValue } from '../calls/value';
import { thinkFor } from '../tool-mode';
import type { Turn } from '../turn';
import { beforeRepeat } from './repeated-item';
import { send, type Build } from './send';

export interface Structured {
  raw: string;
  /** Absent when the reply is no JSON object. */
  value?: JsonObject;
  cutOff: boolean;
}

export interface Asking {
  repeatPenalty?: number;
  /** A list may hold an item twice on purpose, so it is not ended there. */
  mayRepeat?: boolean;
}

const THINKING_TOKENS = 1500;

/** As models write JSON, so that examples and their own replies look alike. */
export const spaced = (value: JsonObject): string =>
  JSON.stringify(value, null, 1)
    .replace(/(?<=[[{])\n\s*|\n\s*(?=[\]}])/g, '')
    .replace(/\n\s*/g, ' ');

async function ask(turn: Turn, build: Build, format: JsonSchema, mayRepeat: boolean): Promise<Structured> {
  let raw = '';
  let closed: JsonObject | undefined;
  const cutOff = await send(turn, build, (chunk) => {
    if (chunk.type !== 'text') return false;
    // Under a schema, some models go on with white space after the form.
    if (chunk.text.trim() === '' && isJson(raw)) return true;
    raw += chunk.text;
    return !mayRepeat && !!(closed = beforeRepeat(raw, format));
  });
  if (closed) return { raw: spaced(closed), value: closed, cutOff: false };
  const written = parseValue(raw.slice(raw.indexOf('{'), raw.lastIndexOf('}') + 1));
  // Only the schema tells whether 12.50 is a number.
  const value = isObject(written) && repairValue(written, format);
  return { raw: raw.trim(), cutOff, ...(isObject(value) && { value }) };
}

export async function askStructured(
  turn: Turn,
  frame: Build,
  format: JsonSchema,
  maxTokens: number,
  { repeatPenalty = 1, mayRepeat = false }: Asking = {},
): Promise<Structured> {
  const build =
    (think: ReturnType<Build>['think']): Build =>
    () => {
      const { topK, topP, ...request } = frame();
      return {
        ...request,
        format,
        think,
        temperature: 0,
        repeatPenalty,
        maxTokens: maxTokens + (think ? THINKING_TOKENS : 0),
      };
    };
  const reply = await ask(turn, build(turn.leastThinking), format, mayRepeat);
  // Before Ollama 0.31.2, some models that can think get their schema only after they have thought.
  const needsThought = !reply.raw.startsWith('{') && !reply.value && turn.leastThinking === false;
  return needsThought && turn.mayRetry('thought')
    ? ask(turn, build(thinkFor(turn.info, 'low')), format, mayRepeat)
    : reply;
}

/** Newer Ollamas sort a schema's keys, so those whose order matters are named to be in alphabetical order. */
export function objectOf(properties: Record<string, JsonSchema>): JsonSchema {
  return { type: 'object', properties, required: Object.keys(properties), additionalProperties: false };
}

export function listOf(items: JsonSchema, maxItems?: number): JsonSchema {
  return { type: 'array', items, ...(maxItems && { maxItems }) };
}

export const TEXT: JsonSchema = { type: 'string' };
