import { messageOf, WrenchyError } from '../../src/shared/errors';
import { msg } from '../../src/shared/i18n';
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
    const stopped = context.started ? msg('models.ollamaStoppedMiddleReply') : msg('models.ollamaStoppedBeforeReplied');
    return new WrenchyError('stream-broken', msg('models.streamBroken', { stopped }));
  }
  if (NEEDS_NEWER.test(said))
    return new WrenchyError('ollama-outdated', msg('models.ollamaTooOld', { model: model ?? msg('models.thisModel') }));
  if (said === 'fetch failed')
    return new WrenchyError('ollama-down', msg('models.ollamaNotAnsweringStart', { address }));
  if (status === 401 || status === 403)
    return new WrenchyError('config-invalid', msg('models.ollamaRefusedAccess', { address, said }));
  if (/does not support tools/.test(said))
    return new WrenchyError('tools-unsupported', msg('models.noToolFormatOwn', { model }));
  if (/context (length|size|window)|prompt (is )?too long/i.test(said)) {
    return new WrenchyError('context-overflow', msg('models.requestTooLong', { model }));
  }
  if (
    /more (system|gpu) memory|out of memory|unable to allocate|failed to allocate|cudaMalloc|requires .+ but only|signal: killed/i.test(
      said,
    )
  ) {
    return new WrenchyError('out-of-memory', msg('models.notEnoughMemory', { model, said }));
  }
  if (
    /pars(e|ing).{0,20}tool|tool.?call.{0,20}pars|XML syntax error|invalid character .* (looking for|after|in string)|unexpected end of JSON/i.test(
      said,
    )
  ) {
    return new WrenchyError('call-unparsed', msg('models.callUnreadable', { model, said }));
  }
  if (model && (status === 404 || /model .* not found/.test(said))) {
    return new WrenchyError('model-missing', msg('models.modelNotInstalled', { model }));
  }
  return new WrenchyError('model-error', msg('models.ollamaReportedError', { said: said.replace(/\.$/, '') }));
}
