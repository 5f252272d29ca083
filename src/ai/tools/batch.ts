import type { CheckedCall } from './check-call';
import type { Turn } from '../turn';

const slashed = (path: unknown): string =>
  String(path)
    .replaceAll('\\', '/')
    .replace(/^\.\/|\/$/g, '');

/** A model that writes sixty moves gets one plan, so that the user approves once and undoes once. */
export function batched(turn: Turn, calls: CheckedCall[]): CheckedCall[] {
  const profileOf = ({ tool }: CheckedCall): ReturnType<Turn['profileOf']> => tool && turn.profileOf(tool);
  const result: CheckedCall[] = [];
  for (let start = 0; start < calls.length;) {
    const lead = calls.slice(start).find((call) => profileOf(call)?.change !== 'mkdir');
    const { tool: name, list = '' } = (lead && profileOf(lead)?.batch) ?? {};
    const tool = turn.toolbox.tools.find((other) => other.server === lead?.tool?.server && other.name === name);
    const itemsOf = (call: CheckedCall): unknown[] =>
      call.tool === tool ? [call.arguments[list] ?? []].flat() : [call.arguments];
    const joins = (call: CheckedCall): boolean =>
      call.fault === undefined && call.tool === lead?.tool && itemsOf(call).length > 0;
    // A folder that the moves go into is made by them anyway.
    const isImplied = (call: CheckedCall): boolean =>
      profileOf(call)?.change === 'mkdir' &&
      calls.some(
        (other) => joins(other) && slashed(other.arguments.destination).startsWith(`${slashed(call.arguments.path)}/`),
      );
    const length = calls.slice(start).findIndex((call) => !joins(call) && !isImplied(call));
    const run = calls.slice(start, length < 0 ? undefined : start + length);
    const items = run.filter(joins).flatMap(itemsOf);
    // A move that goes on from an earlier one can't be planned along with it.
    const isChain = run.some((call) =>
      run.some(
        (other) => call.arguments.source && slashed(call.arguments.source) === slashed(other.arguments.destination),
      ),
    );
    const merges = tool && run.filter(joins).length > 1 && !isChain;
    result.push(
      ...(merges ? [{ tool, arguments: { [list]: items } }] : calls.slice(start, start + Math.max(1, run.length))),
    );
    start += Math.max(1, run.length);
  }
  return result;
}
