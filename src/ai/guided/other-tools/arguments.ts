/** The arguments of another server's tool, from its schema alone, and the reasons not to run it with them. */
import type { JsonObject } from '../../../shared/json';
import { describe, parametersOf, toFormat } from '../../../shared/ollama-schema';
import type { JsonSchema } from '../../../shared/schema';
import type { Tool } from '../../../shared/tools';
import { hasJustFailed } from '../../checks/repeats';
import { fullLines } from '../../tools/describe';
import type { Turn } from '../../turn';
import type { Dialogue } from '../../requests/dialogue';
import { wordsLeft } from './search-words';

/** Why a call did not work or was not made. */
export interface Hitch {
  /** For the model, unless the call's result says it. */
  note?: string;
  /** The words by which a tool that helps can be found. */
  lacks: string;
  /** The model finds no other arguments for the tool. */
  isStuck?: boolean;
}

export interface Step {
  tool: Tool;
  wish: string;
  /** The arguments with which the tool has just found nothing, in their order. */
  missed?: JsonObject[];
}

export function takesNothing(tool: Tool): boolean {
  return Object.keys(parametersOf(tool.inputSchema).properties).length === 0;
}

export async function argumentsFor(turn: Turn, dialogue: Dialogue, step: Step): Promise<JsonObject | undefined> {
  const { tool, wish, missed = [] } = step;
  if (takesNothing(tool)) return {};
  const parameters = parametersOf(tool.inputSchema);
  const narrowed = Object.entries(wordsLeft(tool, missed, turn.current.question)).map(
    ([key, words]): [string, JsonSchema] => [key, { ...parameters.properties[key], enum: words }],
  );
  return dialogue.ask(
    `${fullLines(turn.names.of(tool), tool)}\n\n${dialogue.request}\nThis step: ${wish}\nGive the tool's arguments for this step as a JSON object, with the real names and values from the messages and results above. Leave out optional ones that aren't needed.`,
    toFormat({ ...parameters, properties: { ...parameters.properties, ...Object.fromEntries(narrowed) } }),
    undefined,
    { mayRepeat: true },
  );
}

/** What a tool wants of its arguments, or of some. */
export function needsOf(tool: Tool, keys?: string[]): string {
  const fields = Object.entries(parametersOf(tool.inputSchema).properties);
  return fields.map(([key, field]) => (!keys || keys.includes(key) ? `${key} ${describe(field)}` : '')).join(' ');
}

/** A tool's call is held back once in a turn for each reason. */
export function hitchIn(
  turn: Turn,
  tool: Tool,
  values: JsonObject,
  guesses: Record<string, string>,
): Hitch | undefined {
  const name = turn.names.of(tool);
  const failed = (why: string): string => `[Running ${name}]\nError: ${why}\n`;
  if (hasJustFailed(turn, tool, values) && turn.mayRetry(`failed ${name}`))
    return { note: failed('these very arguments have just failed.'), lacks: needsOf(tool), isStuck: true };
  const listed = Object.entries(guesses).map(([key, value]) => `${key} ${value}`);
  if (listed.length === 0 || !turn.mayRetry(`guessed ${name}`)) return undefined;
  return {
    note: failed(`${listed.join(', ')} is a guess, which stands in no message or result.`),
    lacks: needsOf(tool, Object.keys(guesses)),
  };
}
