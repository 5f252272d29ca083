import { CodedError, messageOf, WrenchyError } from '../../../src/shared/errors';
import { msg, type Msg } from '../../../src/shared/i18n';
import { isObject } from '../../../src/shared/json';
import { clip } from '../../../src/shared/text';
import { withoutKey } from '../access';

/** A server's own error, as an HTTP status or inside a stream. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    readonly body: string,
    private readonly retryAfter?: string | null,
  ) {
    super(saidIn(body) || `HTTP ${status}`);
  }

  /** How long a rate limit lasts, where the server says so: in its header, as seconds or a date, or in its words. */
  get waitSeconds(): number | undefined {
    if (this.status !== 429) return undefined;
    const header = this.retryAfter?.trim() ?? '';
    const [, minutes = 0, amount, unit] = /(?:retry|again) in (?:(\d+)m(?=\d))?([\d.]+) ?(ms|s)/i.exec(this.body) ?? [];
    const [seconds] = [
      /^[\d.]+$/.test(header) ? Number(header) : (Date.parse(header) - Date.now()) / 1000,
      Number(minutes) * 60 + Number(amount) / (unit === 'ms' ? 1000 : 1),
    ].filter(Number.isFinite);
    return seconds === undefined ? undefined : Math.max(1, Math.ceil(seconds));
  }
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Each server wraps its message in its own way, and a proxy sends a page. */
function saidIn(body: string): string {
  let value = parseJson(body);
  if (value === undefined) return (/^\s*</.test(body) ? (/<title>([^<]*)/i.exec(body)?.[1] ?? '') : body).trim();
  while (Array.isArray(value) || isObject(value))
    value = Array.isArray(value) ? value[0] : (value.error ?? value.message ?? value.detail);
  return typeof value === 'string' ? value : body;
}

export interface Situation {
  title: string;
  url: string;
  key?: string;
  model?: string;
  withTools?: boolean;
  /** Some of the reply had come. */
  started?: boolean;
}

const BAD_KEY = /(invalid|incorrect|missing|valid)[ _](x-)?api[ _-]key|api[ _]key.{0,12}(not valid|invalid|expired)/i;
const OVERFLOW =
  /context[ _](length|size|window)|(prompt|input) (is )?too long|maximum (model length|number of tokens)|too many (input )?tokens/i;
const NO_TOOLS =
  /enable-auto-tool-choice|--jinja|support\w* (for )?(tool|function)|(tools?|function)[\w '"`]{0,20} (not |un)(supported|enabled)|(unsupported|unknown|unrecognized)[\w ]{0,30}:? ['"`]?tools\b(?![[.])/i;

/** What answers is some other kind of server. */
export class NotCompatible extends CodedError {}

const notCompatible = (url: string, cause: Msg): Msg => msg('endpoints.notCompatible', { url, cause });

function explainRefusal({ status, message, waitSeconds }: Refusal, situation: Situation): WrenchyError {
  const { title, url, key, model, withTools } = situation;
  const said = clip(withoutKey(message, key), 400).replace(/\.$/, '');
  const because = msg('endpoints.said', { title, said });
  if (status === 401 || status === 403 || BAD_KEY.test(message)) {
    return new WrenchyError(
      'config-invalid',
      key ? msg('endpoints.refusedKey', { title, because }) : msg('endpoints.needsKey', { title, because }),
    );
  }
  // A limit for each minute is worded like an empty account, but comes with a wait.
  if (status === 402 || (!waitSeconds && /credit balance|billing/i.test(message)))
    return new WrenchyError('model-error', msg('endpoints.quotaUsedUp', { because }));
  if (status === 429) {
    return new WrenchyError(
      'model-error',
      waitSeconds
        ? msg('endpoints.rateLimitWait', { seconds: waitSeconds, because })
        : msg('endpoints.rateLimitReached', { because }),
    );
  }
  if (model && (status === 413 || OVERFLOW.test(message)))
    return new WrenchyError('context-overflow', msg('endpoints.requestTooLong', { model, because }));
  if (model && /only supported in v1\/responses|not a chat model/i.test(message))
    return new WrenchyError('model-missing', msg('endpoints.doesNotTakeChat', { model, because }));
  if (withTools && NO_TOOLS.test(message))
    return new WrenchyError('tools-unsupported', msg('endpoints.noNativeTools', { model, because }));
  if (withTools && /(failed to|could not|error) pars\w+ (input|.{0,20}tool)|failed to call a function/i.test(message))
    return new WrenchyError('call-unparsed', msg('endpoints.callUnreadable', { model, because }));
  if (model && /model.{0,200}(not found|not exist)|(unknown|invalid|no such) model|^model: /i.test(message))
    return new WrenchyError('model-missing', msg('endpoints.noModelRefresh', { title, model }));
  if (status === 404 || status === 405) return new WrenchyError('config-invalid', notCompatible(url, said));
  if ([502, 503, 504, 529].includes(status))
    return new WrenchyError('model-error', msg('endpoints.serverBusyStill', { because }));
  return new WrenchyError('model-error', msg('endpoints.reportedErrorRetry', { title, said }));
}

export function brokenStream({ title, started }: Situation): WrenchyError {
  return new WrenchyError(
    'stream-broken',
    started ? msg('endpoints.stoppedMiddleReply', { title }) : msg('endpoints.stoppedBeforeReplied', { title }),
  );
}

/** Turns whatever went wrong in talking to an OpenAI-compatible server into a cause and a next step. */
export function explain(error: unknown, situation: Situation): WrenchyError {
  if (error instanceof WrenchyError) return error;
  if (error instanceof Refusal) return explainRefusal(error, situation);
  if (error instanceof NotCompatible)
    return new WrenchyError('config-invalid', notCompatible(situation.url, error.msg));
  const { title, url, key } = situation;
  const said = messageOf(error);
  const socket = (error as { cause?: { code?: string } }).cause?.code ?? '';
  if (said === 'terminated' || /SOCKET|ECONNRESET|EPIPE/.test(socket)) return brokenStream(situation);
  if (/CERT|SSL|TLS|SIGNATURE/.test(socket))
    return new WrenchyError('ollama-down', msg('endpoints.noSecureConnection', { url, socket }));
  if (said === 'fetch failed' || (error as Error).name === 'TimeoutError')
    return new WrenchyError('ollama-down', msg('endpoints.notAnsweringCheck', { title, url }));
  return new WrenchyError(
    'model-error',
    msg('endpoints.answerUnreadable', {
      title,
      cause: error instanceof CodedError ? error.msg : clip(withoutKey(said, key), 200),
    }),
  );
}
