/** The arguments of another server's tool, from its schema alone, and the reasons not to run it with them. */
import type { JsonObject } from '../../../../shared/json';
import { describe, parametersOf, toFormat } from '../../../../shared/ollama-schema';
import type { JsonSchema } from '../../../../shared/schema';
import type { Tool } from '../../../../shared/tools';
import { guessesIn } from '../../../checks/guesses';
import { hasJustFailed } from '../../../checks/repeats';
import { fullLines } from '../../../tools/describe';
import type { Turn } from '../../../turn';
import type { Dialogue } from '../dialogue';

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
  /** The arguments with which the tool has just found nothing. */
  missed?: JsonObject;
}

/** Many a search takes its words as one phrase. Told to use fewer, a small model writes the same ones. */
function singleWordsOf(missed: JsonObject, properties: Record<string, JsonSchema>): Record<string, JsonSchema> {
  return Object.fromEntries(
    Object.entries(properties).map(([key, field]) => {
      const value = missed[key];
      const single = typeof value === 'string' && !field.enum ? [...new Set(value.trim().split(/\s+/))] : [];
      return [key, single.length > 1 ? { ...field, enum: single } : field];
    }),
  );
}

export function takesNothing(tool: Tool): boolean {
  return Object.keys(parametersOf(tool.inputSchema).properties).length === 0;
}

export async function argumentsFor(turn: Turn, dialogue: Dialogue, step: Step): Promise<JsonObject | undefined> {
  const { tool, wish, missed = {} } = step;
  if (takesNothing(tool)) return {};
  const parameters = parametersOf(tool.inputSchema);
  return dialogue.ask(
    `${fullLines(turn.names.of(tool), tool)}\n\n${dialogue.request}\nThis step: ${wish}\nGive the tool's arguments for this step as a JSON object, with the real names and values from the messages and results above. Leave out optional ones that aren't needed.`,
    toFormat({ ...parameters, properties: singleWordsOf(missed, parameters.properties) }),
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
export function hitchIn(turn: Turn, tool: Tool, values: JsonObject): Hitch | undefined {
  const name = turn.names.of(tool);
  const failed = (why: string): string => `[Running ${name}]\nError: ${why}\n`;
  if (hasJustFailed(turn, tool, values) && turn.mayRetry(`failed ${name}`))
    return { note: failed('these very arguments have just failed.'), lacks: needsOf(tool), isStuck: true };
  const guesses = guessesIn(turn, tool, values);
  const listed = Object.entries(guesses).map(([key, value]) => `${key} ${value}`);
  if (listed.length === 0 || !turn.mayRetry(`guessed ${name}`)) return undefined;
  return {
    note: failed(`${listed.join(', ')} is a guess, which stands in no message or result.`),
    lacks: needsOf(tool, Object.keys(guesses)),
  };
}
