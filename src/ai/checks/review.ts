/** Code can't tell "I moved it" from "it is there" in every language, so the model says which kind its reply was. */
import type { Decoder } from '../decode/decoder';
import { askStructured } from '../decode/structured';
import type { Turn } from '../turn';

const KINDS = ['found', 'general', 'changed', 'unable', 'question'] as const;

const ASK = `Which describes your last reply? Reply as {"reply": "…"}.
found: it tells what the user's files or tools say
general: general knowledge or chat
changed: it says that you edited, moved, saved or deleted something just now
unable: it says that you can't access, find or do it
question: it asks which one is meant`;

const SCHEMA = { type: 'object', properties: { reply: { enum: [...KINDS] } }, required: ['reply'] };

/** Undefined when the model can't say. The answer has been given, so a failure here must not fail the turn. */
export async function classify(turn: Turn, decoder: Decoder): Promise<(typeof KINDS)[number] | undefined> {
  const { current } = turn;
  const asked = {
    ...current,
    asides: [...current.asides, { role: 'user' as const, text: ASK, at: current.parts.length }],
  };
  // Here the conversation is in the cache. Elsewhere it may be paid for again, and the last exchange will do.
  const exchanges = [...(turn.info.remote ? [] : turn.exchanges.slice(0, -1)), asked];
  const reply = await askStructured(turn, () => ({ ...decoder.frame(), exchanges }), SCHEMA, 20).catch(() => undefined);
  turn.input.signal.throwIfAborted();
  return KINDS.find((kind) => kind === reply?.value?.reply);
}
