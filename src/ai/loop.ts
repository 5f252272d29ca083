import type { DoneReason } from '../shared/chat';
import { objectionTo } from './checks/answer';
import { withRealPaths } from './checks/paths';
import { isRepeating, withoutExcessRepeats } from './checks/repeats';
import { checkRewrites } from './checks/rewrite';
import { compact } from './compaction/summary';
import { keepWhatWasLearned } from './compaction/notes';
import { decoderFor, decodeStep } from './choose-decoder';
import type { Decoder, Leave } from './decoder';
import { execute } from './execute';
import { unfinishedJob } from './jobs/run';
import { recalledFor } from './knowledge/recalling';
import { noteFacts } from './knowledge/remembering';
import { batched } from './tools/batch';
import type { Turn } from './turn';

const LAST_STEP = 'No more tools can be used now. Answer from what you have, and say what is still missing.';

/** Puts what the engine knows about this message before it. A turn that is taken up again has that already. */
async function gather(turn: Turn, decoder: Decoder): Promise<void> {
  const { fresh, news } = turn.overview ?? {};
  if (fresh) turn.aside(fresh);
  if (turn.current.asides.some(({ leads }) => leads)) return;
  await compact(turn, decoder);
  const recalled = await recalledFor(turn, decoder.mode === 'native' || decoder.mode === 'prompt');
  if (recalled) turn.aside(recalled);
  if (decoder.mode === 'none') await noteFacts(turn);
  const { text = '', sources = [] } = decoder.mode === 'none' ? {} : await decoder.lead();
  const lead = [news, text].filter(Boolean);
  if (lead.length > 0 || recalled)
    turn.aside({
      role: 'user',
      leads: true,
      text: [...lead, "The user's message:"].join('\n\n'),
      ...(sources.length > 0 && { sources }),
    });
}

/** Asks the model, runs its calls and feeds the results back, until it gives an answer that holds, or has to. */
export async function runLoop(turn: Turn): Promise<DoneReason> {
  const { maxSteps } = turn.input.settings;
  // Steps are numbered on from a turn that is being continued.
  let earlierSteps = turn.calls.at(-1)?.step ?? 0;
  let decoder = decoderFor(turn);
  let leave: Leave = 'any';
  let reason: DoneReason = 'answered';
  await gather(turn, decoder);
  const unfinished = unfinishedJob(turn);
  if (unfinished) await execute(turn, [unfinished], ++earlierSteps, decoder.resultChars);

  for (let step = 1; ;) {
    if (leave !== 'answer') turn.emit({ type: 'step', step, maxSteps, mode: decoder.mode });
    let calls;
    [calls, decoder] = await decodeStep(turn, decoder, leave);

    if (calls.length === 0) {
      const objection = await objectionTo(turn, decoder);
      if (objection?.reason && leave !== 'answer' && turn.mayRetry(objection.kind)) {
        await decoder.takeBack({ ...objection, reason: objection.reason });
        leave = objection.leave;
        continue;
      }
      if (objection?.notice) turn.warnings.push(objection.notice);
      return reason;
    }

    calls = await checkRewrites(turn, withoutExcessRepeats(turn, withRealPaths(turn, calls)));
    await execute(turn, batched(turn, calls), earlierSteps + step, decoder.resultChars);
    await keepWhatWasLearned(turn, decoder);
    if (isRepeating(turn)) reason = 'repeating';
    else if (++step > maxSteps) reason = 'step-limit';
    else continue;
    leave = 'answer';
    turn.aside({ role: 'user', text: LAST_STEP });
  }
}
