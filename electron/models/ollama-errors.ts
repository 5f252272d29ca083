import { messageOf, WrenchyError } from '../../src/shared/errors';
import { clip } from '../../src/shared/text';

export const NEEDS_NEWER = /requires a newer version|unknown model architecture|not supported by your version/i;

/** Turns whatever went wrong in talking to Ollama into a cause and a next step. */
export function explain(error: unknown, context: { host: string; model?: string; started?: boolean }): WrenchyError {
  if (error instanceof WrenchyError) return error;
  const said = clip(messageOf(error), 400);
  const status = (error as { status_code?: number }).status_code;
  const address = new URL(context.host).host;
  const { model } = context;
  const socket = (error as { cause?: { code?: string } }).cause?.code ?? '';

  if (/^terminated$|Did not receive done/.test(said) || /SOCKET|ECONNRESET|EPIPE/.test(socket)) {
    const how = context.started ? 'in the middle of the reply' : 'before it replied';
    return new WrenchyError(
      'stream-broken',
      `Ollama stopped ${how}. It may have crashed, or the model got stuck repeating itself. Check that it is running, then retry.`,
    );
  }
  if (NEEDS_NEWER.test(said))
    return new WrenchyError(
      'ollama-outdated',
      `Your Ollama is too old for ${model ?? 'this model'}. Update it from https://ollama.com/download, or pick another model.`,
    );
  if (said === 'fetch failed')
    return new WrenchyError(
      'ollama-down',
      `Ollama isn't answering at ${address}. Start it, or check its address in Settings.`,
    );
  if (status === 401 || status === 403)
    return new WrenchyError(
      'config-invalid',
      `Ollama at ${address} refused access (${said}). Check its key in Settings. For a cloud model, run: ollama signin`,
    );
  if (/does not support tools/.test(said))
    return new WrenchyError('tools-unsupported', `${model} has no tool format of its own.`);
  if (/context (length|size|window)|prompt (is )?too long/i.test(said)) {
    return new WrenchyError(
      'context-overflow',
      `The request is too long for ${model}. Start a new chat, or raise the context size in Settings.`,
    );
  }
  if (
    /more (system|gpu) memory|out of memory|unable to allocate|failed to allocate|cudaMalloc|requires .+ but only|signal: killed/i.test(
      said,
    )
  ) {
    return new WrenchyError(
      'out-of-memory',
      `There isn't enough memory for ${model}. Close other programs, lower the context size or pick a smaller model. Ollama said: ${said}`,
    );
  }
  if (
    /pars(e|ing).{0,20}tool|tool.?call.{0,20}pars|XML syntax error|invalid character .* (looking for|after|in string)|unexpected end of JSON/i.test(
      said,
    )
  ) {
    return new WrenchyError(
      'call-unparsed',
      `${model} wrote a tool call that Ollama could not read. Retry, or choose another tool mode in Settings. Ollama said: ${said}`,
    );
  }
  if (model && (status === 404 || /model .* not found/.test(said))) {
    return new WrenchyError('model-missing', `The model ${model} isn't installed. Download it, or pick another.`);
  }
  return new WrenchyError(
    'model-error',
    `Ollama reported an error: ${said.replace(/\.$/, '')}. Retry, or look at Ollama's log.`,
  );
}
