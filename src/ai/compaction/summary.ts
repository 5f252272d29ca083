/** Takes notes on the messages that leave the window. Notes are only added, so that the user's corrections stand. */
import { textIn } from '../../shared/chat';
import { clip, filledLines } from '../../shared/text';
import { unsupportedFacts } from '../checks/facts';
import { Dialogue } from '../requests/dialogue';
import type { Decoder } from '../decoder';
import type { Turn } from '../turn';
import type { Exchange } from '../context/exchange';
import { fit } from '../context/fit';
import { estimate } from '../context/tokens';

/** Of the window: the most that the summary may take, and that one request reads. */
const SHARE = { summary: 0.1, batch: 0.4 };
const MAX_BATCH_TOKENS = 6000;
/** A chat that was long before it had a summary would otherwise keep the user waiting. */
const MAX_BATCHES = 2;
const NOTE_TOKENS = 200;
const CHARS = { question: 1500, answer: 200 };
const TASK =
  'List the facts and decisions in it that may matter later, above all what the user told you. Write each as one short sentence, with its names and figures. Start each with "- ", and write nothing else.';

function batchesOf(exchanges: Exchange[], tokens: number): string[] {
  const batches: string[] = [];
  for (const { question, parts } of exchanges) {
    const text = `User: ${clip(question, Math.min(CHARS.question, tokens))}\nYou: ${clip(textIn(parts), CHARS.answer)}`;
    const last = batches.at(-1);
    if (last && estimate(last + text) <= tokens) batches[batches.length - 1] = `${last}\n\n${text}`;
    else batches.push(text);
  }
  return batches.length > MAX_BATCHES ? [batches[0]!, batches.at(-1)!] : batches;
}

async function notesOn(turn: Turn, batch: string): Promise<string[]> {
  const { text, cutOff } = await Dialogue.blank(turn).draft(
    `A part of a chat:\n"""\n${batch}\n"""\n${TASK}`,
    NOTE_TOKENS,
  );
  return filledLines(text)
    .slice(0, cutOff ? -1 : undefined)
    .filter((line) => !line.endsWith(':') && !unsupportedFacts(line, batch, '').some((fact) => /\d/.test(fact)));
}

/** A chat's start says what it is about, and its end where it stands, so the notes in between go first. */
function within(notes: string[], tokens: number): string {
  const kept = [...new Set(notes)];
  while (kept.length > 1 && estimate(kept.join('\n')) > tokens) kept.splice(Math.floor(kept.length / 2), 1);
  return kept.join('\n');
}

/** The exchanges that the model no longer sees. */
export function outOfView(turn: Turn): Exchange[] {
  const { exchanges, window } = turn;
  return exchanges.slice(
    0,
    Math.max(
      0,
      exchanges.findIndex(({ id }) => id === window.startsAt),
    ),
  );
}

export async function compact(turn: Turn, decoder: Decoder): Promise<void> {
  const { exchanges, summary, window } = turn;
  if (exchanges.length < 2) return;
  const { usage } = fit(decoder.frame().layout, exchanges, window);
  const indexOf = (message?: string): number =>
    Math.max(
      0,
      exchanges.findIndex(({ id }) => id === message),
    );
  const leaving = exchanges.slice(indexOf(summary?.before), indexOf(usage.startsAt));
  if (leaving.length === 0 || !usage.startsAt) return;
  turn.emit({ type: 'context', usage });
  const notes = filledLines(summary?.text ?? '');
  for (const batch of batchesOf(leaving, Math.min(MAX_BATCH_TOKENS, window.limit * SHARE.batch)))
    notes.push(...(await notesOn(turn, batch)));
  turn.emit({
    type: 'summary',
    summary: { text: within(notes, window.limit * SHARE.summary), before: usage.startsAt },
  });
}
