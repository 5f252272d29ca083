/** Tools in words, from their schemas alone. */
import { describe, parametersOf } from '../../shared/ollama-schema';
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

export function firstSentence(text: string, maxChars = 160): string {
  return clip(text.trim().split(/(?<=[a-z)]{2}[.!?])\s|\n/)[0] ?? '', maxChars);
}

export function briefLine(name: string, tool: Tool): string {
  return `- ${signature(name, tool)}: ${firstSentence(tool.description)}`;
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
