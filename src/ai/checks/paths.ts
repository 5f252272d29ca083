/** Paths that must exist are held against the listing. Only a server with a profile has its paths touched. */
import { withoutExtension } from '../../shared/file-types';
import { msg, type Msg } from '../../shared/i18n';
import { isObject, leaves, mapStrings, type JsonObject } from '../../shared/json';
import type { Tool } from '../../shared/tools';
import type { Turn } from '../turn';
import type { CheckedCall } from '../tools/check-call';

const NEAREST = 4;

function mapKeys(value: unknown, keys: string[], change: (path: string) => string): unknown {
  if (Array.isArray(value)) return value.map((item) => mapKeys(item, keys, change));
  if (!isObject(value)) return value;
  const entries = Object.entries(value);
  return Object.fromEntries(
    entries.map(([key, item]) => [key, keys.includes(key) ? mapStrings(item, change) : mapKeys(item, keys, change)]),
  );
}

/** A path that can mean only one entry becomes that entry's, unless an earlier call of the step may create it. */
export function withRealPaths(turn: Turn, calls: CheckedCall[]): CheckedCall[] {
  const { workspace } = turn;
  const spoken = new Set<unknown>();
  return calls.map((call) => {
    if (!workspace || !call.tool || !workspace.has(call.tool)) return call;
    const real = (path: string): string =>
      spoken.has(path) || workspace.entry(path) ? path : (workspace.resolve(path)?.path ?? path);
    const values = mapKeys(call.arguments, turn.profileOf(call.tool)?.existing ?? [], real) as JsonObject;
    for (const leaf of leaves(values)) spoken.add(leaf);
    return { ...call, arguments: values };
  });
}

/** For a call that failed: the real paths that are most like those in it that don't exist. */
export function nearestPaths(turn: Turn, tool: Tool, values: JsonObject): Msg {
  const { workspace } = turn;
  if (!workspace?.has(tool)) return '';
  const written: string[] = [];
  mapKeys(values, turn.profileOf(tool)?.existing ?? [], (path) => (written.push(path), path));
  const missing = written.map((path) => workspace.relative(path)).filter((path) => path && !workspace.entry(path));
  const near = workspace.matching(missing.map(withoutExtension).join(' ')).slice(0, NEAREST);
  return near.length > 0 ? msg('tools.closestNames', { names: near.map(({ path }) => path).join(', ') }) : '';
}
