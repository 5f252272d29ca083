/** A tool of any other server, from its schema alone. */
import type { JsonObject } from '../../../../shared/json';
import { parametersOf, toFormat } from '../../../../shared/ollama-schema';
import type { Tool } from '../../../../shared/tools';
import { timesDone } from '../../../checks/repeats';
import { fullLines } from '../../../tools/describe';
import type { Turn } from '../../../turn';
import type { Dialogue } from '../dialogue';
import { UNFILLED, type Outcome } from './action';

async function argumentsFor(turn: Turn, dialogue: Dialogue, tool: Tool, wish: string): Promise<JsonObject | undefined> {
  const parameters = parametersOf(tool.inputSchema);
  if (Object.keys(parameters.properties).length === 0) return {};
  return dialogue.ask(
    `${fullLines(turn.names.of(tool), tool)}\n\n${dialogue.request}\nThis step: ${wish}\nGive the tool's arguments for this step as a JSON object, with the real names and values from the messages and results above. Leave out optional ones that aren't needed.`,
    toFormat(parameters),
    undefined,
    { mayRepeat: true },
  );
}

/**
 * Asked what is left to do, a small model names what it has just done, and it lists one tool several times in a plan.
 * So only a reading is repeated, and at most the `times` that were planned.
 */
export async function callOf(
  turn: Turn,
  dialogue: Dialogue,
  tool: Tool,
  wish: string,
  times: number,
): Promise<Outcome> {
  const values = await argumentsFor(turn, dialogue, tool, wish);
  if (!values) return UNFILLED;
  if (timesDone(turn, tool, values) < (tool.effect === 'reads' ? Math.max(1, times) : 1)) return [{ tool, values }];
  dialogue.tell('That call was not made again. Its result above still stands.');
  return [];
}
