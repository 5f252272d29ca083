import { hasCode, msgOf } from '../shared/errors';
import { msg } from '../shared/i18n';
import type { CheckedCall } from './tools/check-call';
import { modeFor } from './tool-mode';
import type { Turn } from './turn';
import { GuidedDecoder } from './guided/guided-decoder';
import type { Decoder, Leave } from './decoder';
import { FreeDecoder } from './free-decoder';

export function decoderFor(turn: Turn): Decoder {
  const { model, settings } = turn.input;
  const mode = turn.toolbox.tools.length === 0 ? 'none' : modeFor(model, turn.info, settings);
  return mode === 'guided' ? new GuidedDecoder(turn) : new FreeDecoder(turn, mode);
}

/** The way to go on after a step that gave nothing usable, if there is one. */
function fallback(turn: Turn, failed: Decoder, error: unknown): Decoder | undefined {
  const switchTo = (decoder: Decoder, text: string): Decoder => (turn.trace({ kind: 'note', text }), decoder);
  if (hasCode(error, 'tools-unsupported') && failed.mode === 'native')
    return switchTo(
      new FreeDecoder(turn, 'prompt'),
      'The endpoint refused native tools for this model. Using prompt mode.',
    );
  if (hasCode(error, 'schema-ignored') && turn.mayRetry('schema')) {
    turn.warnOnce(msg('engine.wentOnInPromptMode', { cause: msgOf(error) }));
    return new FreeDecoder(turn, 'prompt');
  }
  if (!hasCode(error, 'empty-reply', 'call-unparsed') || failed.mode === 'none' || !turn.mayRetry('unreadable'))
    return undefined;
  if (turn.input.settings.toolMode === 'auto' && failed.mode !== 'guided')
    return switchTo(new GuidedDecoder(turn, failed), `${error.message} Going on under a schema.`);
  turn.aside({ role: 'assistant', text: '(No answer.)' });
  turn.aside({
    role: 'user',
    text: 'Your reply was empty or could not be read. Call one of the tools, or answer in words.',
  });
  return failed;
}

/** One step, by this decoder or by the one that has to take over from it. */
export async function decodeStep(turn: Turn, decoder: Decoder, leave: Leave): Promise<[CheckedCall[], Decoder]> {
  try {
    return [await decoder.step(leave), decoder];
  } catch (error) {
    const next = fallback(turn, decoder, error);
    if (!next) throw error;
    return decodeStep(turn, next, leave);
  }
}
