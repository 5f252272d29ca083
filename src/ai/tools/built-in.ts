/** The engine's own two tools, offered only when something did not fit in the window. */
import { isToolPart, type Part } from '../../shared/chat';
import type { JsonObject } from '../../shared/json';
import type { Tool } from '../../shared/tools';
import type { Turn } from '../turn';
import { fullLines } from './describe';
import { rankTools } from './rank';

export const OWN_TOOL = { server: 'wrenchy', effect: 'reads', readOnly: true, policy: 'allow' } as const;
const FOUND_TOOLS = 5;

export const SEARCH_TOOLS: Tool = {
  ...OWN_TOOL,
  name: 'search_tools',
  description: 'More tools exist than are listed. Search them by keywords, then call the one you need.',
  inputSchema: { type: 'object', properties: { query: { type: 'string' } }, required: ['query'] },
};

export const READ_MORE: Tool = {
  ...OWN_TOOL,
  name: 'read_more',
  description: 'Read lines that were left out of a long result: from a line number on, or those that match some words.',
  inputSchema: {
    type: 'object',
    properties: {
      from_line: { type: 'integer', minimum: 1 },
      search: { type: 'string' },
      result: { type: 'string', description: 'Which result. The latest long one if left out.' },
    },
  },
};

/** The results of which the model has seen only a part, by the short names it is told. */
export function partialResults(parts: Part[]): Map<string, string> {
  const ids = parts
    .filter(isToolPart)
    .flatMap(({ status }) => ('whole' in status && !status.whole && status.callId ? [status.callId] : []));
  return new Map(ids.map((id) => [id.slice(0, 6), id]));
}

export function foundBy(tools: Tool[], values: JsonObject): Tool[] {
  return rankTools(tools, String(values.query)).slice(0, FOUND_TOOLS);
}

export async function runBuiltIn(turn: Turn, tool: Tool, values: JsonObject): Promise<string> {
  if (tool === SEARCH_TOOLS) {
    const found = foundBy(turn.toolbox.tools, values);
    return (
      found.map((match) => fullLines(turn.names.of(match), match)).join('\n') || 'No tool matches. Try other words.'
    );
  }
  const partial = partialResults(turn.exchanges.flatMap((exchange) => exchange.parts));
  const callId = partial.get(String(values.result)) ?? [...partial.values()].at(-1);
  if (!callId) return 'Nothing was left out of any result.';
  const request = {
    callId,
    maxChars: turn.resultChars(1),
    query: values.search as string | undefined,
    fromLine: values.from_line as number | undefined,
  };
  return (await turn.ports.tools.excerpt(request)).text;
}
