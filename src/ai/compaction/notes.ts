/** When a turn's results outgrow the window, the model first writes down what it has learned from the older ones. */
import { isToolPart } from '../../shared/chat';
import { joinMsgs, msg, msgIn } from '../../shared/i18n';
import type { Decoder } from '../decoder';
import { send } from '../requests/send';
import type { Turn } from '../turn';
import { BRIEF_CHARS } from '../context/exchange';
import { fit } from '../context/fit';

const MAX_NAMED = 10;

const ASK =
  'The results above are about to be removed. Write down, as a short list, every fact and figure in them that the request needs, each with its file or source. Call no tool.';
const NOTES_SHARE = 0.12;

export async function keepWhatWasLearned(turn: Turn, decoder: Decoder): Promise<void> {
  const { exchanges, current, calls } = turn;
  if (!fit(decoder.frame().layout, exchanges, turn.window).shrunk.current) return;
  const noted = current.asides.flatMap(({ replaces = [] }) => replaces);
  const older = calls.filter(({ step }) => step !== calls.at(-1)?.step);
  const going = older.filter(
    ({ id, status }) => !noted.includes(id) && 'result' in status && status.result.length > BRIEF_CHARS,
  );
  if (going.length === 0) return;

  // The conversation as the model last read it, which is known to fit.
  const end = current.parts.findLastIndex((part) => isToolPart(part) && part.id === older.at(-1)?.id) + 1;
  const asides = [
    ...current.asides.filter(({ at, replaces }) => at < end || replaces),
    { role: 'user' as const, text: ASK, at: end },
  ];
  const before = exchanges.with(-1, { ...current, parts: current.parts.slice(0, end), asides });
  const maxTokens = Math.floor(turn.info.contextLength * NOTES_SHARE);
  let notes = '';
  await send(
    turn,
    () => ({ ...decoder.frame(), exchanges: before, think: turn.leastThinking, maxTokens }),
    (chunk) => void (notes += chunk.type === 'text' ? chunk.text : ''),
  );
  const text = `Your notes on the earlier results, which were shortened:\n${notes.trim() || '(none)'}`;
  turn.aside({ role: 'user', text, replaces: going.map(({ id }) => id) });
  const labels = joinMsgs(
    going
      .slice(0, MAX_NAMED)
      .map((call) => msgIn(call, 'label')[1])
      .concat(going.length > MAX_NAMED ? ['…'] : []),
    '; ',
  );
  turn.warnings.push(msg('engine.onlyNotesKept', { count: going.length, labels }));
}
