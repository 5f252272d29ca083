/**
 * How likely a message is to be about each of some things. Shown a list, a small model picks whatever is near, and
 * asked about one thing it mostly says yes. But its odds of a yes, with nothing else in view, put them in the right order.
 */
import { msg } from '../../shared/i18n';
import type { ChatChunk, ModelMessage, TokenLikelihood } from '../../shared/models';
import { clip, fold, words } from '../../shared/text';
import { QUOTED_MESSAGE_CHARS, type Turn } from '../turn';
import { apartFrame, type Line } from './clean-page';
import { send } from './send';

const ROLE = "You are Wrenchy, a helpful assistant on the user's computer.";
const LEAST_LIKELY = 1e-6;
/** One would do, but a request for one token is taken for a head start. */
const MAX_TOKENS = 2;
/** Odds this near to even say nothing. After so many of them, the model is tested. */
const [UNDECIDED, MAX_UNDECIDED] = [1.5, 3];
const TEST = {
  message: 'whens the heating guy coming',
  meant: 'repairs.txt\nThe boiler is serviced on 4 May',
  other: 'cake.txt\nFlour, sugar and two eggs',
  leastGap: 3,
};
const TOO_SMALL = msg('engine.modelTooSmall');
/** From a likeness to a weight: the likeness that is as good as even odds, and how far apart the weights are to be. */
const [EVEN_LIKENESS, LIKENESS_SCALE] = [0.3, 16];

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
  /** The plan's words for the message, which are often nearer to a file's. Only the search model gets them. */
  about?: string;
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

async function oddsFor(turn: Turn, message: string, thing: string, weighing: Weighing): Promise<number | undefined> {
  const { noun, of, gloss } = weighing;
  const question = `Does the message talk about the following ${noun}${of ? ` of ${of}` : ''}, or about something else? Say yes if it talks about this ${noun}, and no if not.`;
  const label = noun.charAt(0).toUpperCase() + noun.slice(1);
  const text = `Message: "${message}"${gloss}\n\n${question}\n${label}: ${thing}`;
  const odds = turn.weights.get(text) ?? (await oddsOfYes(turn, [{ role: 'user', text }]));
  if (odds !== undefined) turn.weights.set(text, odds);
  return odds;
}

/** The smallest models give about even odds to everything. */
async function passesTest(turn: Turn): Promise<boolean> {
  const oddsOf = async (thing: string): Promise<number> =>
    (await oddsFor(turn, TEST.message, thing, { noun: 'file', gloss: '' })) ?? 0;
  return (await oddsOf(TEST.meant)) - (await oddsOf(TEST.other)) >= TEST.leastGap;
}

async function byLikeness(turn: Turn, query: string, texts: string[]): Promise<number[] | undefined> {
  const likeness = await turn.ports.likeness?.({ query, texts }, turn.input.signal);
  return likeness?.map((one) => (one - EVEN_LIKENESS) * LIKENESS_SCALE);
}

/**
 * The logarithms of the odds, which count only against each other. Undefined where the server gives no likelihoods. For
 * a model that can't tell things apart, the search model does it.
 */
export async function weigh(turn: Turn, things: string[], weighing: Weighing): Promise<number[] | undefined> {
  const { calibration, current } = turn;
  const message = clip(weighing.part ?? current.question, QUOTED_MESSAGE_CHARS);
  const weights: number[] = [];
  for (const thing of things) {
    if (turn.isTooWeak) break;
    const weight = await oddsFor(turn, message, thing, weighing);
    if (weight === undefined) return undefined;
    weights.push(weight);
    const isUndecided = weights.filter((one) => Math.abs(one) < UNDECIDED).length >= MAX_UNDECIDED;
    if (isUndecided) calibration.canWeigh ??= await passesTest(turn);
  }
  if (!turn.isTooWeak) return weights;
  turn.warnOnce(TOO_SMALL);
  return byLikeness(turn, `${message} ${weighing.about ?? weighing.gloss}`, things);
}
