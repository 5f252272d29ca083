/** At temperature 0 a small model may say one thing over and over, and a schema allows white space without end. */

const PROBE_CHARS = 24;
const MIN_CHARS = 160;
const MIN_ROUNDS = 5;
const MAX_LOOKED_AT = 4000;

/** Line after line with no more than a mark, such as an empty heading. */
export const EMPTY_LINES = /(?:\n[^\p{L}\p{N}\n]{0,3}){40,}$/u;

export function isLooping(reply: string): boolean {
  // Ollama ends the request with an error once a token has come 30 times in a row.
  if (/(\s{80}|(\n|\\n){24})$/.test(reply.slice(-80)) || EMPTY_LINES.test(reply.slice(-MIN_CHARS))) return true;
  const text = reply.slice(-MAX_LOOKED_AT).replace(/\s+/g, ' ');
  const probe = text.slice(-PROBE_CHARS);
  const earlier = text.lastIndexOf(probe, text.length - PROBE_CHARS - 1);
  // Rules and rows of zeros repeat for good reason.
  if (text.length < MIN_CHARS || earlier < 0 || !/\p{L}/u.test(probe)) return false;
  const period = text.length - PROBE_CHARS - earlier;
  const run = text.slice(-Math.max(MIN_CHARS, period * MIN_ROUNDS));
  return run.length >= period * MIN_ROUNDS && run.slice(period) === run.slice(0, -period);
}
