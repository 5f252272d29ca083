/** A tool of any other server, from its schema alone. */
import { parametersOf, toFormat } from '../../../shared/ollama-schema';
import type { Tool } from '../../../shared/tools';
import { fullLines } from '../../tools/describe';
import type { Turn } from '../../turn';
import type { Form } from './action';

export function formForTool(turn: Turn, tool: Tool): Form {
  const parameters = parametersOf(tool.inputSchema);
  return {
    prompt: `${fullLines(turn.names.of(tool), tool)}\n\nGive this tool's arguments as a JSON object. Leave out optional ones that the request doesn't give.`,
    schema: toFormat(parameters),
    read: (values) => [{ tool, values }],
  };
}
