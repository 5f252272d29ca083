/** Calls that have no more to give. Asked what is left to do, a small model names what it has just done. */
import { isObject, parseJson, type JsonObject } from '../../../shared/json';
import type { Tool } from '../../../shared/tools';
import { hasJustFailed, timesDone } from '../../checks/repeats';
import type { Turn } from '../../turn';
import { takesNothing } from './arguments';

/** A plan lists one tool several times for no reason. So only a reading is repeated, and at most as often as `planned`. */
export function isSpent(turn: Turn, planned: string[], tool: Tool, values: JsonObject): boolean {
  const times = planned.filter((name) => name === turn.names.of(tool)).length;
  return timesDone(turn, tool, values) >= (tool.effect === 'reads' ? Math.max(1, times) : 1);
}

/** It has no arguments to correct, and has failed twice. */
export function isHopeless({ calls }: Turn, tool: Tool): boolean {
  const runs = calls.filter(({ server, name }) => server === tool.server && name === tool.name);
  return takesNothing(tool) && runs.filter(({ status }) => status.state === 'failed').length > 1;
}

/** Whether the tool is still worth offering. */
export function isOpen(turn: Turn, planned: string[], tool: Tool): boolean {
  if (!takesNothing(tool)) return true;
  return !isSpent(turn, planned, tool, {}) && !hasJustFailed(turn, tool, {}) && !isHopeless(turn, tool);
}

const isHollow = (value: unknown): boolean =>
  value === null || ((Array.isArray(value) || isObject(value)) && Object.values(value).every(isHollow));

/** No text, or JSON without a value in it. */
export const holdsNothing = (result: string): boolean => result.trim() === '' || isHollow(parseJson(result));
