/** A choice about the message alone, after examples. With files in view, a small model goes by them instead. */
import type { Turn } from '../turn';
import type { Line } from '../requests/clean-page';
import { objectOf } from '../requests/structured';
import { beginsAs } from '../requests/weigh';
import { Dialogue, type Example } from '../requests/dialogue';
import type { Plan } from './plan';

const MAX_NAMED_CHARS = 120;

export interface Question<Label extends string | boolean> {
  key: string;
  text: string;
  /** Messages with their labels. A small model labels a thing better once it has named it, so that may come first. */
  examples: Record<string, Label | [what: string, label: Label]>;
  /** More labels than the examples have. A schema forces a model that starts on words of its own into the label that starts alike. */
  synonyms?: Label[];
}

/** `asked` follows the message. It is put to the model once in a turn. */
export async function classify<Label extends string | boolean>(
  turn: Turn,
  plan: Plan | undefined,
  { key, text, examples, synonyms = [] }: Question<Label>,
  asked = text,
): Promise<Label | undefined> {
  const shown = Object.entries(examples).map(([message, reply]): Example => [
    `The user's message: ${message}\n${text}`,
    Array.isArray(reply) ? { what: reply[0], [key]: reply[1] } : { [key]: reply },
  ]);
  const replies = Object.values(examples);
  const labels = replies.map((reply) => (Array.isArray(reply) ? reply[1] : reply));
  const schema = objectOf({
    ...(replies.some(Array.isArray) && { what: { type: 'string', maxLength: MAX_NAMED_CHARS } }),
    [key]: { enum: [...new Set([...labels, ...synonyms])] },
  });
  const dialogue = Dialogue.apart(turn, plan, shown);
  const prompt = `${dialogue.request}\n${asked}`;
  if (!turn.labels.has(prompt)) turn.labels.set(prompt, (await dialogue.ask(prompt, schema))?.[key]);
  return turn.labels.get(prompt) as Label | undefined;
}

/** A choice of one bare word, which is quicker than a form and goes wrong in other places. */
export interface WordQuestion {
  promptFor(text: string): string;
  examples: Record<string, string>;
}

export function isCalled(
  turn: Turn,
  text: string,
  { promptFor, examples }: WordQuestion,
  word: string,
): Promise<boolean> {
  const asked = (one: string): Line => ({ role: 'user', text: promptFor(one) });
  const shown = Object.entries(examples).flatMap(([one, reply]): Line[] => [
    asked(one),
    { role: 'assistant', text: reply },
  ]);
  return beginsAs(turn, [...shown, asked(text)], word);
}
