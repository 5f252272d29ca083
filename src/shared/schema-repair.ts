/** Servers in Go and Python write `null` for what they don't set, and some write an older draft or their own type names. */
import { isObject, type JsonObject } from './json';

/** Gives the keyword's value as it should be, or undefined to leave the keyword out. */
type Repair = (value: unknown) => unknown;

const TYPES = new Map([
  ...['string', 'number', 'integer', 'boolean', 'array', 'object', 'null'].map((type) => [type, type] as const),
  ...Object.entries({ str: 'string', float: 'number', int: 'integer', bool: 'boolean', list: 'array', dict: 'object' }),
]);

const only =
  (type: string): Repair =>
  (value) =>
    typeof value === type ? value : undefined;
const filled = (value: unknown): unknown[] | undefined =>
  Array.isArray(value) && value.length > 0 ? value : undefined;
const child: Repair = (value) => (isObject(value) ? repairSchema(value) : only('boolean')(value));
const children: Repair = (value) => filled(value)?.map((item) => child(item) ?? {});
const namedChildren: Repair = (value) =>
  isObject(value)
    ? Object.fromEntries(Object.entries(value).map(([key, item]) => [key, child(item) ?? {}]))
    : undefined;

const type: Repair = (value) => {
  const types = [value].flat().map((name) => TYPES.get(String(name).toLowerCase()));
  if (value === null || types.includes(undefined)) return undefined;
  return Array.isArray(value) ? filled(types) : types[0];
};

const required: Repair = (value) => {
  if (Array.isArray(value)) return value.filter((key) => typeof key === 'string');
  return typeof value === 'string' && value !== '' ? [value] : undefined;
};

const each = (keywords: string, repair: Repair): [string, Repair][] =>
  keywords.split(' ').map((keyword) => [keyword, repair]);

const REPAIRS = new Map<string, Repair>([
  ['type', type],
  ['required', required],
  ['enum', filled],
  ['items', (value) => children(value) ?? child(value)],
  ...each('const default', (value) => value),
  ...each('properties patternProperties dependentSchemas $defs definitions', namedChildren),
  ...each('anyOf oneOf allOf prefixItems', children),
  ...each('additionalProperties unevaluatedProperties additionalItems unevaluatedItems', child),
  ...each('propertyNames contains not if then else', child),
  ...each('minimum maximum exclusiveMinimum exclusiveMaximum multipleOf minLength maxLength', only('number')),
  ...each('minItems maxItems minContains maxContains minProperties maxProperties', only('number')),
  ...each('title description pattern format $ref $id $schema $anchor', only('string')),
  ['uniqueItems', only('boolean')],
]);

/** The schema as its author meant it. A keyword that says nothing usable is left out, and a sound schema stays as it is. */
export function repairSchema(written: JsonObject): JsonObject {
  const schema: JsonObject = Object.fromEntries(
    Object.entries(written).flatMap(([keyword, value]) => {
      const repair = REPAIRS.get(keyword);
      const repaired = repair ? repair(value) : (value ?? undefined);
      return repaired === undefined ? [] : [[keyword, repaired]];
    }),
  );
  // `null` is a real constant only where the type allows it.
  if (schema.const === null && ![schema.type ?? 'null'].flat().includes('null')) delete schema.const;
  // Draft 3 marks the property itself as required, and draft 4 marks a bound as exclusive.
  const marked = Object.entries(isObject(written.properties) ? written.properties : {}).flatMap(([key, property]) =>
    isObject(property) && property.required === true ? [key] : [],
  );
  if (marked.length > 0) schema.required = [...new Set([...((schema.required ?? []) as string[]), ...marked])];
  if (written.exclusiveMinimum === true && 'minimum' in schema) schema.exclusiveMinimum = schema.minimum;
  if (written.exclusiveMaximum === true && 'maximum' in schema) schema.exclusiveMaximum = schema.maximum;
  return schema;
}
