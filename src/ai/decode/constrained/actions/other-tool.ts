/** A tool of any other server, from its schema alone. */
import type { JsonObject } from '../../../../shared/json';
import { parametersOf, toFormat } from '../../../../shared/ollama-schema';
import type { Tool } from '../../../../shared/tools';
import { identityOf } from '../../../checks/repeats';
import { fullLines } from '../../../tools/describe';
import type { Turn } from '../../../turn';
import type { Dialogue } from '../dialogue';
import { UNFILLED, type Outcome } from './action';

/** Asked what is left to do, a small model copies its last plan. A reading is worth repeating only after a change. */
function wasDone(turn: Turn, tool: Tool, values: JsonObject, callsBefore: number): boolean {
  const wanted = identityOf({ server: tool.server, name: tool.name, arguments: values });
  const at = turn.calls
    .slice(0, callsBefore)
    .findLastIndex((call) => call.status.state === 'done' && identityOf(call) === wanted);
  return at >= 0 && (tool.effect !== 'reads' || !turn.calls.slice(at + 1).some(({ changes }) => changes));
}

async function argumentsFor(turn: Turn, dialogue: Dialogue, tool: Tool, wish: string): Promise<JsonObject | undefined> {
  const parameters = parametersOf(tool.inputSchema);
  if (Object.keys(parameters.properties).length === 0) return {};
  return dialogue.ask(
    `${fullLines(turn.names.of(tool), tool)}\n\n${dialogue.request}\nThis step: ${wish}\nGive the tool's arguments for this step as a JSON object. Leave out optional ones that aren't needed.`,
    toFormat(parameters),
    undefined,
    { mayRepeat: true },
  );
}

/** `callsBefore` of the turn's calls came before the plan that asks for this one. */
export async function callOf(
  turn: Turn,
  dialogue: Dialogue,
  tool: Tool,
  wish: string,
  callsBefore: number,
): Promise<Outcome> {
  const values = await argumentsFor(turn, dialogue, tool, wish);
  if (!values) return UNFILLED;
  return wasDone(turn, tool, values, callsBefore) ? [] : [{ tool, values }];
}
