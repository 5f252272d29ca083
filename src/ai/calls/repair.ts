/** Brings arguments to the types that a schema asks for. It never invents a value. */
import { isObject, type JsonObject } from '../../shared/json';
import { parametersOf } from '../../shared/ollama-schema';
import { typesOf, type JsonSchema } from '../../shared/schema';
import { fold } from '../../shared/text';
import type { WrittenCall } from './dialect';
import { parseValue, Untyped } from './value';

/** Names match whatever their case and separators. */
export function looseName(name: string): string {
  return fold(name).replace(/[^\p{L}\p{N}]/gu, '');
}

const NUMBER = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;

function typeOf(value: unknown): string {
  if (value === null) return 'null';
  return Array.isArray(value) ? 'array' : typeof value;
}

function accepts(types: string[], value: unknown): boolean {
  return types.length === 0 || types.includes(typeOf(value)) || (types.includes('integer') && Number.isInteger(value));
}

/** What a text spells, if that is a value of one of the types. */
function fromText(text: string, types: string[]): unknown {
  const trimmed = text.trim();
  const parsed = NUMBER.test(trimmed) ? Number(trimmed) : parseValue(trimmed);
  // A number too long for a double would arrive as another number.
  if (typeof parsed === 'number' && Math.abs(parsed) > Number.MAX_SAFE_INTEGER && /^-?\d+$/.test(trimmed))
    return undefined;
  if (parsed === undefined || parsed instanceof Untyped) return undefined;
  return accepts(types, parsed) || (types.includes('array') && isObject(parsed)) ? parsed : undefined;
}

function retype(value: unknown, types: string[]): unknown {
  if (value instanceof Untyped) {
    return types.includes('string') ? value.text : (fromText(value.text, types) ?? retype(value.text, types));
  }
  if (accepts(types, value)) return value;
  if (typeof value === 'string') return fromText(value, types) ?? value;
  if (types.includes('string') && (typeof value === 'number' || typeof value === 'boolean')) return String(value);
  return value;
}

function repairObject(value: JsonObject, schema: JsonSchema): JsonObject {
  const properties = new Map(Object.entries(schema.properties ?? {}));
  const others = isObject(schema.additionalProperties) ? schema.additionalProperties : {};
  const entries = Object.entries(value).flatMap(([written, item]): [string, unknown][] => {
    const alike = [...properties.keys()].find((key) => looseName(key) === looseName(written) && !(key in value));
    const key = properties.has(written) ? written : (alike ?? written);
    const property = properties.get(key);
    const types = typesOf(property ?? {});
    const spellsNull = item instanceof Untyped && /^(null|none)$/i.test(item.text.trim()) && !types.includes('string');
    const droppable = property && !schema.required?.includes(key) && !types.includes('null');
    return (item === null || spellsNull) && droppable ? [] : [[key, repairValue(item, property ?? others)]];
  });
  return Object.fromEntries(entries);
}

export function repairValue(written: unknown, schema: JsonSchema): unknown {
  const types = typesOf(schema);
  let value = retype(written, types);
  if (!accepts(types, value) && types.includes('array') && value !== null) value = [value];
  const branch = schema.anyOf?.find((choice) => accepts(typesOf(choice), value) && fitsKeys(choice, value)) ?? schema;
  if (Array.isArray(value)) return value.map((item) => repairValue(item, branch.items ?? {}));
  if (isObject(value)) return repairObject(value, branch);
  if (typeof value !== 'string' || !branch.enum || branch.enum.includes(value)) return value;
  const alike = branch.enum.filter((option) => typeof option === 'string' && fold(option) === fold(value).trim());
  return alike.length === 1 ? alike[0] : value;
}

function fitsKeys(schema: JsonSchema, value: unknown): boolean {
  return !isObject(value) || (schema.required ?? []).every((key) => key in value);
}

export function repairArguments(call: Pick<WrittenCall, 'arguments' | 'positional'>, inputSchema: JsonSchema): unknown {
  const schema = parametersOf(inputSchema);
  let values = call.arguments ?? {};
  if (typeof values === 'string') values = values.trim() === '' ? {} : (parseValue(values) ?? values);
  if (Array.isArray(values) && values.length <= 1) values = (values as unknown[])[0] ?? {};
  if (!isObject(values)) return values;
  // The values sit inside a copy of the schema, or inside a second `arguments`.
  for (const wrapper of ['properties', 'arguments', 'parameters']) {
    const outer = values as JsonObject;
    const onlyWrapping = Object.keys(outer).every((key) => !Object.hasOwn(schema.properties, key) || key === 'type');
    if (isObject(outer[wrapper]) && !(wrapper in schema.properties) && onlyWrapping) values = outer[wrapper];
  }
  const keys = Object.keys(schema.properties);
  const positional = call.positional ?? [];
  const [only] = positional;
  const isWholeObject =
    positional.length === 1 && isObject(only) && Object.keys(only).every((key) => keys.includes(key));
  const named = isWholeObject
    ? only
    : Object.fromEntries(positional.map((item, i) => [keys[i] ?? `argument ${i + 1}`, item]));
  return repairObject({ ...named, ...(values as JsonObject) }, schema);
}
