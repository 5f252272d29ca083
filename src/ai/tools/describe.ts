/** Tools in words, from their schemas alone. */
import type { ModelTool } from '../../shared/models';
import { describe, mapChildren, parametersOf, toToolParameters } from '../../shared/ollama-schema';
import type { ToolProfile } from '../../shared/profile';
import { typesOf, type JsonSchema } from '../../shared/schema';
import { clip } from '../../shared/text';
import type { Tool } from '../../shared/tools';

function fieldsOf(schema: JsonSchema): string {
  const fields = Object.entries(schema.properties ?? {});
  return fields
    .map(([key, field]) => `${key}${schema.required?.includes(key) ? '' : '?'}: ${typeText(field)}`)
    .join(', ');
}

export function typeText(schema: JsonSchema): string {
  if (schema.enum) return clip(schema.enum.map((value) => JSON.stringify(value)).join(' | '), 600);
  if (schema.properties) return `{${fieldsOf(schema)}}`;
  if (schema.anyOf) return schema.anyOf.map(typeText).join(' | ');
  if (schema.items) return `[${typeText(schema.items)}, …]`;
  return typesOf(schema).join(' | ') || 'any';
}

export function signature(name: string, tool: Tool): string {
  return `${name}(${fieldsOf(parametersOf(tool.inputSchema))})`;
}

const SENTENCE_END = /(?<=[\p{Ll})]{2}[.!?])\s+|(?<=[。！？])|\n\s*(?:\n|[-*] )/u;
/** How many other tools have to start with a sentence for it to be about their server. */
const MIN_SHARING = 2;

/**
 * The first sentence that is the tool's own, since some servers open every description alike. It is whole, however
 * long: half a sentence can say the opposite. A line break alone doesn't end one.
 */
export function summaryOf({ server, name, description }: Tool, all: Tool[]): string {
  const text = description.trim();
  const sentences = text.split(SENTENCE_END);
  const siblings = all.filter((other) => other.server === server && other.name !== name);
  const isOwn = (sentence: string): boolean => {
    const opening = text.slice(0, text.indexOf(sentence) + sentence.length);
    return siblings.filter((other) => other.description.trim().startsWith(opening)).length < MIN_SHARING;
  };
  return (sentences.find(isOwn) ?? sentences[0] ?? '').replace(/\s+/g, ' ').trim();
}

/** With a `summary`, the tool is in brief. */
export function nativeTool(name: string, tool: Tool, summary?: string): ModelTool {
  const parameters = toToolParameters(tool.inputSchema);
  return summary === undefined
    ? { name, description: tool.description, parameters }
    : { name, description: summary, parameters: withoutDescriptions(parameters) };
}

function withoutDescriptions({ description, ...node }: JsonSchema): JsonSchema {
  return { ...node, ...mapChildren(node, withoutDescriptions) };
}

/** A tool as its profile shows it. Calls are still checked against the server's own schema. */
export function briefed(tool: Tool, brief: ToolProfile['brief']): Tool {
  if (!brief) return tool;
  const { properties, required } = withoutDescriptions(parametersOf(tool.inputSchema));
  const shown = Object.entries(properties ?? {}).filter(([key]) => brief.parameters.includes(key));
  const inputSchema = { type: 'object', properties: Object.fromEntries(shown), required };
  return { ...tool, description: brief.description, inputSchema };
}

export function briefLine(name: string, tool: Tool, about: string): string {
  return `- ${signature(name, tool)}: ${about}`;
}

/** A line for each parameter, and for each nested one that has a description. */
export function parameterLines(schema: JsonSchema, prefix = ''): string[] {
  return Object.entries(schema.properties ?? {}).flatMap(([key, field]) => {
    const need = schema.required?.includes(key) ? 'required' : 'optional';
    const about = describe(field);
    const line = `  - ${prefix}${key} (${typeText(field)}, ${need})${about && `: ${about}`}`;
    const nested = field.items
      ? parameterLines(field.items, `${prefix}${key}[].`)
      : parameterLines(field, `${prefix}${key}.`);
    return prefix && !about ? nested : [line, ...nested];
  });
}

export function fullLines(name: string, tool: Tool): string {
  return [`- ${name}: ${tool.description.trim()}`, ...parameterLines(parametersOf(tool.inputSchema))].join('\n');
}
