/** A tool of any other server, from its schema alone. */
import { parametersOf, toFormat } from '../../../../shared/ollama-schema';
import type { Tool } from '../../../../shared/tools';
import { fullLines } from '../../../tools/describe';
import type { Turn } from '../../../turn';
import type { Dialogue } from '../dialogue';
import { UNFILLED, type Outcome } from './action';

export async function callOf(turn: Turn, dialogue: Dialogue, tool: Tool, wish: string): Promise<Outcome> {
  const parameters = parametersOf(tool.inputSchema);
  if (Object.keys(parameters.properties).length === 0) return [{ tool, values: {} }];
  const values = await dialogue.ask(
    `${fullLines(turn.names.of(tool), tool)}\n\n${dialogue.request}\nThis step: ${wish}\nGive the tool's arguments for this step as a JSON object. Leave out optional ones that aren't needed.`,
    toFormat(parameters),
    undefined,
    { mayRepeat: true },
  );
  return values ? [{ tool, values }] : UNFILLED;
}
