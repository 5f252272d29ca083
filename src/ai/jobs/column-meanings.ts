/** A column's title is short, and on a clean page a small model misreads it. So it first says what the user means by each. */
import { Dialogue, type Example } from '../requests/dialogue';
import { objectOf } from '../requests/structured';
import type { Turn } from '../turn';

export type Meanings = Record<string, string>;

const MAX_CHARS = 70;

const promptFor = (fields: string[]): string =>
  `The table has these columns: ${fields.join(', ')}. What does each hold? Say it in a few plain words.`;

const EXAMPLE: Example = [
  `The user's message: need a list of my tenancy contracts w/ who rents, from when and the rent\n${promptFor(['Renter', 'From', 'Rent'])}`,
  { Renter: 'the person who lives in the flat', From: 'the day on which the tenancy starts', Rent: 'the monthly rent' },
];

export async function meaningsOf(turn: Turn, fields: string[]): Promise<Meanings> {
  const dialogue = Dialogue.apart(turn, undefined, [EXAMPLE]);
  const form = objectOf(Object.fromEntries(fields.map((field) => [field, { type: 'string', maxLength: MAX_CHARS }])));
  return ((await dialogue.ask(`${dialogue.request}\n${promptFor(fields)}`, form)) ?? {}) as Meanings;
}
