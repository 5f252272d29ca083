/** Rewrites schemas into what Ollama keeps (`tools`) or can compile (`format`). */
import { isObject } from './json';
import { flatten, typesOf, type JsonSchema } from './schema';

const KEPT = new Set(['type', 'description', 'enum', 'anyOf', 'properties', 'required', 'items']);
/** Dropped by Ollama but useful to a model, so they move into the description. */
const SPELLED_OUT = ['default', 'minimum', 'maximum', 'format', 'pattern', 'minItems', 'maxItems', 'maxLength'];
const UNIMPORTANT = new Set(['$schema', 'title', 'additionalProperties']);

export function mapChildren(schema: JsonSchema, change: (child: JsonSchema) => JsonSchema): JsonSchema {
  const { properties, items, anyOf } = schema;
  return {
    ...(properties && {
      properties: Object.fromEntries(Object.entries(properties).map(([key, child]) => [key, change(child)])),
    }),
    ...(items && { items: change(items) }),
    ...(anyOf && { anyOf: anyOf.map(change) }),
  };
}

/** The description, with the limits that the type alone doesn't show. */
export function describe(schema: JsonSchema): string {
  const limits = SPELLED_OUT.filter(
    (key) => schema[key] !== undefined && Math.abs(Number(schema[key])) !== Number.MAX_SAFE_INTEGER,
  ).map((key) => `${key} ${JSON.stringify(schema[key])}`);
  return [schema.description, limits.length > 0 && `(${limits.join(', ')})`].filter(Boolean).join(' ');
}

/** A root that is a choice of objects becomes one object with all their properties. */
export function parametersOf(schema: JsonSchema): JsonSchema & { properties: Record<string, JsonSchema> } {
  const { anyOf = [], ...root } = flatten(schema);
  const properties = Object.fromEntries([...anyOf, root].flatMap((branch) => Object.entries(branch.properties ?? {})));
  return { ...root, type: 'object', properties };
}

export function toToolParameters(schema: JsonSchema): JsonSchema {
  const rewrite = (node: JsonSchema): JsonSchema => ({
    ...(node.type && { type: node.type }),
    ...(describe(node) && { description: describe(node) }),
    ...(node.enum && { enum: node.enum }),
    ...mapChildren(node, rewrite),
    ...(node.required && { required: node.required }),
  });
  return rewrite(parametersOf(schema));
}

/** The keywords in a schema that would never reach a model through Ollama's `tools` as they are. */
export function droppedKeywords(schema: JsonSchema): string[] {
  const found = new Set<string>();
  const visit = (node: unknown): void => {
    if (!isObject(node)) return;
    for (const key of Object.keys(node)) if (!KEPT.has(key) && !UNIMPORTANT.has(key)) found.add(key);
    const { properties, anyOf } = node as JsonSchema;
    [...Object.values(properties ?? {}), ...(Array.isArray(anyOf) ? anyOf : [])].forEach(visit);
  };
  visit(schema);
  return [...found];
}

/** Ollama cuts a grammar silently at 32 KiB. Patterns and large counts are what make one that long. */
const MAX_FORMAT_CHARS = 6000;
const MAX_COUNT = 8;
const FORMATS = ['date', 'time', 'date-time', 'uuid'];

export function toFormat(schema: JsonSchema): JsonSchema {
  const rewrite = (node: JsonSchema, depth: number, maxEnum: number): JsonSchema => {
    const types = typesOf(node);
    // An empty schema would mean "object".
    const type = types.length === 0 ? ['string', 'number', 'boolean'] : types;
    const bare = { type: type.length === 1 ? type[0] : type };
    if (node.enum && node.enum.length > 0 && node.enum.length <= maxEnum) return { enum: node.enum };
    if (depth === 0) return bare;
    const { anyOf, ...children } = mapChildren(node, (child) => rewrite(child, depth - 1, maxEnum));
    if (anyOf && !children.properties) return { anyOf };
    const counts = ['minItems', 'maxItems', 'minLength'].filter((key) => Number(node[key]) <= MAX_COUNT);
    return {
      ...bare,
      ...children,
      ...(children.properties && { required: (node.required ?? []).filter((key) => node.properties?.[key]) }),
      ...Object.fromEntries(counts.map((key) => [key, node[key]])),
      ...(FORMATS.includes(String(node.format)) && { format: node.format }),
    };
  };
  const flat = flatten(schema);
  for (const [depth, maxEnum] of [
    [8, Infinity],
    [8, 50],
    [3, 10],
    [1, 0],
  ] as const) {
    const format = rewrite(flat, depth, maxEnum);
    if (JSON.stringify(format).length <= MAX_FORMAT_CHARS) return format;
  }
  return { type: 'object' };
}
