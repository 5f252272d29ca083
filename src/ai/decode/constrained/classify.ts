/** A choice about the message alone, after examples. With files in view, a small model goes by them instead. */
import type { Turn } from '../../turn';
import { objectOf } from '../structured';
import { Dialogue, type Example } from './dialogue';
import type { Plan } from './plan';

export interface Question<Label extends string | boolean> {
  key: string;
  text: string;
  /** Messages with their labels. The model can choose only labels that occur here. */
  examples: Record<string, Label>;
}

/** `note` follows the message. */
export async function classify<Label extends string | boolean>(
  turn: Turn,
  plan: Plan | undefined,
  { key, text, examples }: Question<Label>,
  note = '',
): Promise<Label | undefined> {
  const shown = Object.entries(examples).map(([message, label]): Example => [
    `The user's message: ${message}\n${text}`,
    { [key]: label },
  ]);
  const dialogue = Dialogue.apart(turn, plan, shown);
  const schema = objectOf({ [key]: { enum: [...new Set(Object.values(examples))] } });
  return (await dialogue.ask(`${dialogue.request}${note}\n${text}`, schema))?.[key] as Label | undefined;
}
