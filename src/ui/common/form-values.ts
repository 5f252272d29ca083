/** Between what is typed in a form and the values that a schema asks for. */
import { repairArguments } from '../../ai/calls/repair';
import { translate } from '../../shared/i18n';
import type { JsonObject } from '../../shared/json';
import { parametersOf } from '../../shared/ollama-schema';
import { typesOf, validate, type JsonSchema } from '../../shared/schema';

export type Typed = Record<string, string | boolean | string[] | undefined>;
export type FieldKind = 'switch' | 'choice' | 'choices' | 'text' | 'line' | 'json';

/** The values of an enum with their titles, in any of the ways that MCP allows them to be given. */
export function choicesOf(field: JsonSchema | undefined): [string, string][] {
  const titles = Array.isArray(field?.enumNames) ? (field.enumNames as string[]) : [];
  if (field?.enum) return field.enum.map((value, index) => [String(value), titles[index] ?? String(value)]);
  const branches = field?.anyOf?.filter(({ type }) => type !== 'null') ?? [];
  return branches.every((branch) => branch.enum)
    ? branches.flatMap((branch) => choicesOf(branch).map(([value]): [string, string] => [value, branch.title ?? value]))
    : [];
}

export function kindOf(field: JsonSchema): FieldKind {
  const [type, ...others] = typesOf(field).filter((name) => name !== 'null');
  if (choicesOf(field).length > 0) return 'choice';
  if (choicesOf(field.items).length > 0) return 'choices';
  if (others.length > 0 || type === undefined || type === 'object' || type === 'array') return 'json';
  return type === 'boolean' ? 'switch' : type === 'string' ? 'text' : 'line';
}

export function typedFrom(schema: JsonSchema, values: JsonObject = {}): Typed {
  const entries = Object.entries(parametersOf(schema).properties).map(([key, field]): [string, Typed[string]] => {
    const value = values[key] ?? field.default ?? undefined;
    const kind = kindOf(field);
    if (kind === 'switch')
      return [key, value === undefined && !schema.required?.includes(key) ? undefined : value === true];
    if (value === undefined) return [key, undefined];
    if (kind === 'choices') return [key, [value].flat().map(String)];
    return [key, typeof value === 'object' ? JSON.stringify(value, null, 2) : String(value)];
  });
  return Object.fromEntries(entries);
}

export function valuesFrom(schema: JsonSchema, typed: Typed): { values: JsonObject; faults: string[] } {
  const filled = Object.entries(typed).filter(
    ([key, value]) => value !== undefined && (value !== '' || schema.required?.includes(key)),
  );
  const values = repairArguments({ arguments: Object.fromEntries(filled) }, schema) as JsonObject;
  return { values, faults: validate(schema, values).map(translate) };
}
