/** Gets a tool's arguments from a small model, from the schema alone. */
import { isObject, leaves, type JsonObject } from '../../shared/json';
import { describe, parametersOf, toFormat } from '../../shared/ollama-schema';
import { typesOf, type JsonSchema } from '../../shared/schema';
import { clip, stems, words } from '../../shared/text';
import type { Tool } from '../../shared/tools';
import { repairArguments } from '../calls/repair';
import { typeText } from '../tools/describe';
import type { Dialogue } from './dialogue';
import { CUES } from './prompt';

const MAX_OPTIONAL = 5;
const NUMBER_WORDS = 'zero one two three four five six seven eight nine ten eleven twelve'.split(' ');

/** Whether a value could have come from the text, allowing for percentages, thousands and word endings. */
export function isGrounded(value: unknown, text: string): boolean {
  const known = new Set(stems(text));
  const numbers = (text.replace(/(?<=\d),(?=\d{3})/g, '').match(/\d+(\.\d+)?(e[-+]?\d+)?/gi) ?? []).map(Number);
  return leaves(value).some((leaf) => {
    if (typeof leaf === 'string') return stems(leaf).some((stem) => known.has(stem));
    if (typeof leaf !== 'number') return false;
    const scaled = [1, 100, 1e-3, 1e-6].map((scale) => Math.abs(leaf) * scale);
    return (
      numbers.some((number) => scaled.some((other) => Math.abs(other - number) < 1e-9)) ||
      known.has(stems(NUMBER_WORDS[leaf] ?? '')[0] ?? '')
    );
  });
}

function lineFor(key: string, field: JsonSchema, required: boolean): string {
  const about = clip(describe(field), 200);
  return `- ${key} (${typeText(field)}${required ? '' : ', or null if not given'})${about && `: ${about}`}`;
}

export interface Arguments {
  values: JsonObject;
  /** Required parameters whose values are nowhere in what was said. */
  invented: string[];
  /** Those, and the ones whose text is there only in part. */
  embroidered: string[];
  required: string[];
}

/**
 * Optional parameters are asked for too, as a grammar lets a small model skip them even when the user gave a value.
 * Those that it then makes up are dropped.
 */
export async function askArguments(
  dialogue: Dialogue,
  name: string,
  tool: Tool,
  request: string,
  known: string,
): Promise<Arguments | undefined> {
  const schema = parametersOf(tool.inputSchema);
  const fields = Object.entries(schema.properties);
  const required = fields.filter(([key]) => schema.required?.includes(key));
  const relevant = ([key, field]: [string, JsonSchema]): number => Number(isGrounded([key, field.enum], known));
  const optional = fields
    .filter((field) => !required.includes(field))
    .sort((a, b) => relevant(b) - relevant(a))
    .slice(0, MAX_OPTIONAL);
  const asked = [...required, ...fields.filter((field) => optional.includes(field))];
  if (asked.length === 0) return { values: {}, invented: [], embroidered: [], required: [] };

  const properties = asked.map(([key, field], index): [string, JsonSchema] => [
    key,
    index < required.length ? field : { anyOf: [field, { type: 'null' }] },
  ]);
  const format = toFormat({
    type: 'object',
    properties: Object.fromEntries(properties),
    required: asked.map(([key]) => key),
  });
  const lines = asked.map(([key, field], index) => lineFor(key, field, index < required.length)).join('\n');
  const written = await dialogue.ask({ cue: CUES.arguments(name, lines, request) }, format);
  const values = written && repairArguments({ arguments: written }, tool.inputSchema);
  if (!isObject(values)) return undefined;

  for (const [key, field] of optional) {
    const isFlag = typesOf(field).includes('boolean');
    const given = isFlag
      ? values[key] !== (field.default ?? false) && values[key] !== null && isGrounded(key, known)
      : isGrounded(values[key], known);
    if (!given) delete values[key];
  }
  const invented = required.filter(
    ([key, field]) => !typesOf(field).includes('boolean') && !isGrounded(values[key], known),
  );
  const isPartly = (value: unknown): boolean =>
    typeof value === 'string' && !words(value).every((word) => isGrounded(word, known));
  const embroidered = required.filter(
    (field) => invented.includes(field) || (!field[1].enum && isPartly(values[field[0]])),
  );
  const keys = (some: [string, JsonSchema][]): string[] => some.map(([key]) => key);
  return { values, invented: keys(invented), embroidered: keys(embroidered), required: keys(required) };
}
