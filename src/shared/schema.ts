import { Validator, type Schema } from '@cfworker/json-schema';
import { messageOf } from './errors';
import { distinct, joinMsgs, msg, type Msg } from './i18n';
import { isObject } from './json';
import { repairSchema } from './schema-repair';

export interface JsonSchema {
  type?: string | string[];
  title?: string;
  description?: string;
  properties?: Record<string, JsonSchema>;
  additionalProperties?: boolean | JsonSchema;
  required?: string[];
  items?: JsonSchema;
  enum?: unknown[];
  const?: unknown;
  default?: unknown;
  anyOf?: JsonSchema[];
  oneOf?: JsonSchema[];
  allOf?: JsonSchema[];
  $ref?: string;
  [keyword: string]: unknown;
}

/** Keywords that only announce that something inside them failed. */
const WRAPPERS = new Set(['properties', 'items', 'prefixItems', '$ref', 'allOf', 'if', 'false']);

/** The faults of a value, one sentence each. The validator interprets, since the renderer may not `eval`. */
export function validate(schema: JsonSchema, value: unknown): Msg[] {
  try {
    const { valid, errors } = new Validator(structuredClone(repairSchema(schema)) as Schema, '2020-12', false).validate(
      value,
    );
    if (valid) return [];
    const failedProperties = errors.filter((error) => error.keyword === 'properties').map((error) => error.error);
    const faults = errors
      .filter(({ keyword }) => !WRAPPERS.has(keyword))
      // The validator also calls a known property "additional" when its value is wrong.
      .filter(
        ({ keyword, error }) =>
          keyword !== 'additionalProperties' || !failedProperties.includes(error.replace('additional properties ', '')),
      )
      .map(({ instanceLocation, error }) => {
        const where = decodeURI(instanceLocation.slice(2)).replaceAll('/', '.');
        const what = rewording(error);
        return where ? joinMsgs([where, what], ': ') : what;
      });
    return faults.length > 0 ? distinct(faults).slice(0, 8) : [msg('tools.argumentsDoNotFit')];
  } catch (error) {
    return [msg('tools.toolSchemaCannotChecked', { cause: messageOf(error).split('\n')[0] })];
  }
}

const MAX_NODES = 2000;

/**
 * The same shape with `$ref` and `allOf` merged in, `oneOf` as `anyOf` and `const` as `enum`. A recursive
 * reference ends in a bare type. For describing and repairing only: validation uses the original.
 */
export function flatten(schema: JsonSchema): JsonSchema {
  const root = repairSchema(schema);
  let nodes = 0;
  const lookUp = (ref: string): unknown =>
    ref
      .split('/')
      .slice(1)
      .reduce<unknown>(
        (node, key) => (node as JsonSchema | undefined)?.[key.replaceAll('~1', '/').replaceAll('~0', '~')],
        root,
      );
  const merge = (a: JsonSchema, b: JsonSchema): JsonSchema => ({
    ...a,
    ...b,
    ...(a.properties && b.properties && { properties: { ...a.properties, ...b.properties } }),
    ...(a.required && b.required && { required: [...new Set([...a.required, ...b.required])] }),
  });
  const visit = (node: unknown, open: string[]): JsonSchema => {
    if (!isObject(node)) return {};
    const { $ref, $defs, definitions, allOf, oneOf, anyOf, properties, items, required, ...rest } = node as JsonSchema;
    let flat: JsonSchema = rest;
    if (++nodes > MAX_NODES) return { type: rest.type };
    if ('const' in flat) {
      const { const: only, ...others } = flat;
      flat = { ...others, enum: [only] };
    }
    if (Array.isArray(required)) flat.required = required;
    if (isObject(items)) flat.items = visit(items, open);
    if (isObject(flat.additionalProperties)) flat.additionalProperties = visit(flat.additionalProperties, open);
    if (isObject(properties)) {
      flat.properties = Object.fromEntries(Object.entries(properties).map(([key, item]) => [key, visit(item, open)]));
    }
    const choices = anyOf ?? oneOf;
    if (Array.isArray(choices)) flat.anyOf = choices.map((choice) => visit(choice, open));
    for (const part of Array.isArray(allOf) ? allOf : []) flat = merge(visit(part, open), flat);
    if (typeof $ref !== 'string') return flat;
    return merge(open.includes($ref) ? { type: 'object' } : visit(lookUp($ref), [...open, $ref]), flat);
  };
  return visit(root, ['#']);
}

/** The types that a flattened schema accepts. Empty when it accepts anything. */
export function typesOf(schema: JsonSchema): string[] {
  if (schema.type) return [schema.type].flat();
  if (schema.anyOf) return [...new Set(schema.anyOf.flatMap(typesOf))];
  if (schema.enum) return [...new Set(schema.enum.map((value) => (value === null ? 'null' : typeof value)))];
  if (schema.properties) return ['object'];
  return schema.items ? ['array'] : [];
}

/** The validator gives its findings only as English sentences about an "instance". */
function rewording(error: string): Msg {
  const [, missing] = /^Instance does not have required property (".*")\.$/.exec(error) ?? [];
  if (missing) return msg('tools.valueMissing', { name: missing });
  const [, unknown] = /^Property (".*") does not match additional properties schema\.$/.exec(error) ?? [];
  if (unknown) return msg('tools.noParameter', { name: unknown });
  const [, given, expected] = /^Instance type (".*") is invalid\. Expected (.*)\.$/.exec(error) ?? [];
  if (given) return msg('tools.wrongType', { expected, given });
  const [, choices] = /^Instance does not match any of (.*)$/s.exec(error) ?? [];
  return choices ? msg('tools.notAChoice', { choices }) : error;
}
