import { isObject } from '../../../shared/json';
import { CUT_OFF, MALFORMED, type Cursor } from '../cursor';
import type { Dialect, ReadContext, WrittenCall } from '../dialect';
import { readValue } from '../value';

const NAME_KEYS = ['tool', 'use_tool', 'tool_name', 'name', 'function', 'action'];
const ARGUMENT_KEYS = ['arguments', 'parameters', 'args', 'params', 'input', 'action_input', 'tool_input'];
const SERVER_KEYS = ['server', 'serverId', 'server_name'];
const ENVELOPE_KEYS = ['tool_calls', 'tool_call', 'function_call', 'function', 'calls', 'use_tool', 'tool', 'action'];
const HARMLESS_KEYS = ['id', 'type', 'index'];

/** The calls that a JSON value holds. Outside call markup, data that merely has a `name` is not one. */
function callsInValue(value: unknown, marked: boolean): WrittenCall[] {
  if (Array.isArray(value)) {
    const calls = value.map((item) => callsInValue(item, marked));
    return calls.every((found) => found.length > 0) ? calls.flat() : [];
  }
  if (!isObject(value)) return [];
  const nameKey = NAME_KEYS.find((key) => typeof value[key] === 'string');
  if (!nameKey) {
    const envelope = ENVELOPE_KEYS.find((key) => typeof value[key] === 'object');
    return envelope ? callsInValue(value[envelope], marked) : [];
  }
  const server = SERVER_KEYS.map((key) => value[key]).find((item) => typeof item === 'string');
  const call = { name: value[nameKey] as string, ...(server && { server }) };
  const argumentKey = ARGUMENT_KEYS.find((key) => key in value);
  const isDefinition = 'description' in value && (argumentKey === 'parameters' || 'inputSchema' in value);
  if (isDefinition && !marked) return [];
  if (argumentKey) return [{ ...call, arguments: value[argumentKey] }];
  const others = Object.entries(value).filter(([key]) => key !== nameKey && !SERVER_KEYS.includes(key));
  if (marked || nameKey.includes('tool')) return [{ ...call, arguments: Object.fromEntries(others) }];
  return others.every(([key]) => HARMLESS_KEYS.includes(key)) ? [{ ...call, arguments: {} }] : [];
}

/** Reads JSON calls inside call markup, one or several, and says that this is a call. */
export function readMarkedJson(cursor: Cursor, context: ReadContext, closers: string[]): WrittenCall[] {
  const calls: WrittenCall[] = [];
  if (!cursor.space().sees('{', '[')) cursor.fail();
  context.commit();
  do {
    const value = readValue(cursor, { closers });
    const found = callsInValue(value, true);
    // An empty list is how some models say that they need no tool.
    if (found.length === 0 && !(Array.isArray(value) && value.length === 0)) throw MALFORMED;
    calls.push(...found);
    cursor.space().skip(';', ',');
  } while (cursor.space().sees('{'));
  return calls;
}

const CALL_START = new RegExp(
  `^[\\s[{]*(?:[^]{0,200}?[{,]\\s*)?["']?(${NAME_KEYS.join('|')})["']?\\s*:\\s*["']([^"'\\n]+)["']([^]*)`,
);
const HAS_ARGUMENTS = new RegExp(`["']?\\b(${ARGUMENT_KEYS.join('|')})["']?\\s*:`);

/** Bare JSON. It is a call only if it names a known tool. */
export const json: Dialect = {
  name: 'json',
  openers: ['{', '['],
  plain: true,
  read(cursor, context) {
    const start = cursor.at;
    let value: unknown;
    try {
      value = readValue(cursor);
    } catch (error) {
      if (error === CUT_OFF && !cursor.final) throw error;
      const [, key = '', name = '', rest = ''] =
        CALL_START.exec(cursor.text.slice(start, Math.min(cursor.at, start + 400))) ?? [];
      if (context.knows(name) && (key.includes('tool') || HAS_ARGUMENTS.test(rest))) context.commit();
      throw error;
    }
    const calls = callsInValue(value, false);
    if (!calls.some((call) => context.knows(call.name))) throw MALFORMED;
    return calls;
  },
};
