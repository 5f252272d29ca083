/** A small model that lacks the number of an order or a person makes one up, and it may be somebody else's. */
import type { JsonObject } from '../../shared/json';
import { parametersOf } from '../../shared/ollama-schema';
import { words } from '../../shared/text';
import type { Tool } from '../../shared/tools';
import { fullLines } from '../tools/describe';
import type { Turn } from '../turn';
import { unsourcedFigures } from './answer';

/** The required arguments that are one number or code, which stands in no message or result, nor in the tool's schema. */
export function guessesIn(turn: Turn, tool: Tool, values: JsonObject): Record<string, string> {
  const { properties, required } = parametersOf(tool.inputSchema);
  const isGuess = (key: string, value: string): boolean =>
    !!required?.includes(key) &&
    !properties[key]?.enum &&
    /^[\w-]+$/.test(value) &&
    // A day is worked out from words such as "tomorrow".
    !/\d{4}-\d\d/.test(value) &&
    !words(fullLines(tool.name, tool)).includes(value) &&
    unsourcedFigures(turn, value).length > 0;
  return Object.fromEntries(
    Object.entries(values).flatMap(([key, value]) =>
      typeof value !== 'object' && isGuess(key, String(value)) ? [[key, String(value)]] : [],
    ),
  );
}
