/**
 * How likely a message is to be about each of some things. Shown a list, a small model picks whatever is near, and
 * asked about one thing it mostly says yes. But its odds of a yes, with nothing else in view, put them in the right order.
 */
import type { ChatChunk, ModelMessage, TokenLikelihood } from '../../shared/models';
import { clip, fold, words } from '../../shared/text';
import type { Turn } from '../turn';
import { apartFrame, type Line } from './apart';
import { send } from './request';

const ROLE = "You are Wrenchy, a helpful assistant on the user's computer.";
const MESSAGE_CHARS = 600;
const LEAST_LIKELY = 1e-6;
/** One would do, but a request for one token is taken for a head start. */
const MAX_TOKENS = 2;

type TextChunk = Extract<ChatChunk, { type: 'text' }>;

export interface Weighing {
  /** What the things are, such as "file". */
  noun: string;
  /** Where they are from, if they share that. */
  of?: string;
  /** The message in plain English, where it needs that. */
  gloss: string;
  /** What to go by in place of the message. */
  part?: string;
}

function oddsIn({ rivals }: TokenLikelihood): number {
  const chanceOf = (word: string): number =>
    rivals.reduce((sum, { token, probability }) => sum + (fold(token.trim()) === word ? probability : 0), LEAST_LIKELY);
  return Math.log(chanceOf('yes') / chanceOf('no'));
}

/** The start of the model's reply, with nothing else in view. */
async function firstOf(turn: Turn, lines: Line[], likelihoods: boolean): Promise<TextChunk | undefined> {
  const frame = apartFrame(turn, lines);
  const head: ModelMessage[] = [{ role: 'system', content: ROLE }];
  let first: TextChunk | undefined;
  await send(
    turn,
    () => ({ ...frame, layout: { ...frame.layout, head }, maxTokens: MAX_TOKENS, likelihoods }),
    (chunk) => void (first ??= chunk.type === 'text' ? chunk : undefined),
  );
  return first;
}

/** Whether the reply begins as `word` does. */
export async function beginsAs(turn: Turn, lines: Line[], word: string): Promise<boolean> {
  const [start] = words((await firstOf(turn, lines, false))?.text ?? '');
  return !!start && fold(word).startsWith(start);
}

/** The logarithm of the odds that the model's next word is a yes. Undefined where the server gives no likelihoods. */
export async function oddsOfYes(turn: Turn, lines: Line[]): Promise<number | undefined> {
  const first = (await firstOf(turn, lines, true))?.likelihoods?.[0];
  return first && oddsIn(first);
}

/** The logarithms of the odds, which count only against each other. Undefined where the server gives no likelihoods. */
export async function weigh(
  turn: Turn,
  things: string[],
  { noun, of, gloss, part }: Weighing,
): Promise<number[] | undefined> {
  const message = `Message: "${clip(part ?? turn.current.question, MESSAGE_CHARS)}"${gloss}`;
  const question = `Does the message talk about the following ${noun}${of ? ` of ${of}` : ''}, or about something else? Say yes if it talks about this ${noun}, and no if not.`;
  const label = noun.charAt(0).toUpperCase() + noun.slice(1);
  const weights: number[] = [];
  for (const thing of things) {
    const text = `${message}\n\n${question}\n${label}: ${thing}`;
    const weight = turn.weights.get(text) ?? (await oddsOfYes(turn, [{ role: 'user', text }]));
    if (weight === undefined) return undefined;
    turn.weights.set(text, weight);
    weights.push(weight);
  }
  return weights;
}
