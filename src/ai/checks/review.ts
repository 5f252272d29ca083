/**
 * Code can't tell "I moved it" from "it is there" in every language, so the model is asked. It gets questions of yes
 * or no, because a small one picks from a list of kinds at random.
 */
import { clip } from '../../shared/text';
import { apartFrame } from '../requests/clean-page';
import type { Decoder } from '../decoder';
import { askStructured, objectOf } from '../requests/structured';
import type { Turn } from '../turn';

const QUOTED_CHARS = 400;
const MAX_TOKENS = 50;

export interface Review {
  says_cannot_find?: boolean;
  says_it_made_a_change?: boolean;
  topic_is_general_knowledge?: boolean;
}

/** Empty when the model can't say. The answer has been given, so a failure here must not fail the turn. */
export async function review(turn: Turn, decoder: Decoder, questions: (keyof Review)[]): Promise<Review> {
  if (questions.length === 0) return {};
  const { current } = turn;
  const form = questions.map((question) => `"${question}": …`).join(', ');
  const text = `Your reply was: "${clip(turn.answer.trim(), QUOTED_CHARS)}"\nAnswer with true or false, as {${form}}.`;
  const asked = { ...current, asides: [...current.asides, { role: 'user' as const, text, at: current.parts.length }] };
  // Here the conversation is in the cache. Elsewhere it may be paid for again, and the last exchange will do.
  const exchanges = [...(turn.info.remote ? [] : turn.exchanges.slice(0, -1)), asked];
  const schema = objectOf(Object.fromEntries(questions.map((question) => [question, { type: 'boolean' }])));
  const build = (): ReturnType<Decoder['frame']> =>
    turn.wentApart
      ? apartFrame(turn, [
          { role: 'user', text: clip(current.question, QUOTED_CHARS) },
          { role: 'assistant', text: clip(turn.answer.trim(), QUOTED_CHARS) },
          { role: 'user', text },
        ])
      : { ...decoder.frame(), exchanges };
  const reply = await askStructured(turn, build, schema, MAX_TOKENS).catch(() => undefined);
  turn.input.signal.throwIfAborted();
  return Object.fromEntries(questions.map((question) => [question, reply?.value?.[question] === true]));
}
