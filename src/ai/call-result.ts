/** What a finished call gives the model, and what its row keeps. */
import type { ToolPart } from '../shared/chat';
import { joinMsgs, msgIn, withCodes } from '../shared/i18n';
import { isObject, mapStrings, parseJson } from '../shared/json';
import type { Chart } from '../shared/products';
import type { CallOutcome, Excerpt, Source, Tool } from '../shared/tools';
import { nearestPaths } from './checks/paths';
import { relabelled, relativeTo, shortenPaths } from './tools/label';
import { Turn } from './turn';

export type Ran = Pick<ToolPart, 'status'> & Partial<Pick<ToolPart, 'label' | 'coded' | 'product' | 'work'>>;

const MAX_SOURCES = 40;
const SOURCE_PIECE = /[^]{1,4000}$|[^]{1,3999}\n|[^]{1,4000}/gu;

function sourcesOf(turn: Turn, part: ToolPart, { sources, text, whole }: Excerpt): Source[] | undefined {
  const { path, tail } = part.arguments;
  const isFile = turn.profileOf(part)?.readsText && typeof path === 'string';
  const found = isFile
    ? [{ path, file: relativeTo(turn.serverOf(part), path), text, implied: true, ...(whole && !tail && { line: 1 }) }]
    : sources;
  return found?.flatMap(inPieces).slice(0, MAX_SOURCES);
}

/** A long source becomes several, so that a fact near its end can be cited too. */
function inPieces({ text = '', line, ...place }: Source): Source[] {
  const pieces = text.match(SOURCE_PIECE) ?? [];
  const linesBefore = (at: number): number => pieces.slice(0, at).join('').split('\n').length - 1;
  return pieces.map((piece, at) => ({ ...place, ...(line && { line: line + linesBefore(at) }), text: piece }));
}

/** Many servers give a failure as an ordinary result, with only an error in it. */
export function holdsOnlyError(text: string): boolean {
  const value = parseJson(text);
  return isObject(value) && Object.keys(value).join() === 'error' && !!value.error;
}

export async function resultOf(
  turn: Turn,
  part: ToolPart,
  tool: Tool,
  outcome: Extract<CallOutcome, { status: 'finished' }>,
  maxChars: number,
): Promise<Ran> {
  const { tools } = turn.ports;
  const { callId, durationMs, reused } = outcome;
  const [summary, lead] = [msgIn(outcome, 'summary'), msgIn(outcome, 'lead')];
  const server = turn.serverOf(tool);
  const isForeign = !server?.profile;
  const shown = await tools.excerpt({
    callId,
    maxChars,
    query: turn.current.question,
    cited: turn.profileOf(tool)?.cites,
    structured: isForeign,
  });
  const isError = outcome.isError || (isForeign && holdsOnlyError(shown.text));
  turn.images.set(part.id, shown.images);
  const text = shortenPaths(shown.text, tool, isError, server);
  const stored = { whole: shown.whole, callId, durationMs, ...(reused && { reused }) };
  if (isError) {
    const cause = lead && shown.whole ? mapStrings(lead, (value) => relativeTo(server, value)) : text;
    const result = joinMsgs([cause, nearestPaths(turn, tool, part.arguments)].filter(Boolean), '\n');
    return { status: { state: 'failed', ...withCodes({ result }), ...stored } };
  }
  const sources = sourcesOf(turn, part, shown);
  const chart =
    turn.workspace?.roleOf(tool) === 'chart' && ((await tools.result(callId)).structuredContent?.chart as Chart);
  return {
    ...(chart && { product: { chart } }),
    ...(summary && relabelled(part, summary)),
    status: { state: 'done', result: text, ...withCodes({ summary: lead }), ...stored, ...(sources && { sources }) },
  };
}
