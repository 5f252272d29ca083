import { messageOf, WrenchyError } from '../../../src/shared/errors';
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

function explainRefusal({ status, message, waitSeconds }: Refusal, situation: Situation): WrenchyError {
  const { title, url, key, model, withTools } = situation;
  const said = clip(withoutKey(message, key), 400).replace(/\.$/, '');
  const because = `${title} said: ${said}.`;
  if (status === 401 || status === 403 || BAD_KEY.test(message)) {
    const cause = key ? 'refused the key. Check it' : 'needs a key. Enter one';
    return new WrenchyError(
      'config-invalid',
      `${title} ${cause} in Settings, or in WRENCHY_API_KEY with --host. ${because}`,
    );
  }
  // A limit for each minute is worded like an empty account, but comes with a wait.
  if (status === 402 || (!waitSeconds && /credit balance|billing/i.test(message)))
    return new WrenchyError(
      'model-error',
      `The account's credit or quota is used up. Check its plan, or pick another model. ${because}`,
    );
  if (status === 429) {
    const wait = waitSeconds ? `${waitSeconds} s` : 'a moment';
    return new WrenchyError('model-error', `The rate limit was reached. Wait ${wait}, then retry. ${because}`);
  }
  if (model && (status === 413 || OVERFLOW.test(message)))
    return new WrenchyError(
      'context-overflow',
      `The request is too long for ${model}. Start a new chat, or set its context size to the server's. ${because}`,
    );
  if (model && /only supported in v1\/responses|not a chat model/i.test(message))
    return new WrenchyError('model-missing', `${model} does not take chat completions. Pick another model. ${because}`);
  if (withTools && NO_TOOLS.test(message))
    return new WrenchyError('tools-unsupported', `${model} takes no native tool calls on this server. ${because}`);
  if (withTools && /(failed to|could not|error) pars\w+ (input|.{0,20}tool)|failed to call a function/i.test(message))
    return new WrenchyError(
      'call-unparsed',
      `${model} wrote a tool call that the server could not read. Retry, or choose another tool mode in Settings. ${because}`,
    );
  if (model && /model.{0,200}(not found|not exist)|(unknown|invalid|no such) model|^model: /i.test(message))
    return new WrenchyError(
      'model-missing',
      `${title} has no model ${model}. Refresh its models in Settings, or pick another.`,
    );
  if (status === 404 || status === 405)
    return new WrenchyError(
      'config-invalid',
      `${url} did not answer as an OpenAI-compatible server (${said}). Check the address, which usually ends in /v1.`,
    );
  if ([502, 503, 504, 529].includes(status))
    return new WrenchyError(
      'model-error',
      `The server is busy or still starting. Wait a moment, then retry. ${because}`,
    );
  return new WrenchyError('model-error', `${title} reported an error: ${said}. Retry, or look at the server's log.`);
}

export function brokenStream({ title, started }: Situation): WrenchyError {
  const how = started ? 'in the middle of the reply' : 'before it replied';
  return new WrenchyError('stream-broken', `${title} stopped ${how}. Check the connection and the server, then retry.`);
}

/** Turns whatever went wrong in talking to an OpenAI-compatible server into a cause and a next step. */
export function explain(error: unknown, situation: Situation): WrenchyError {
  if (error instanceof WrenchyError) return error;
  if (error instanceof Refusal) return explainRefusal(error, situation);
  const { title, url, key } = situation;
  const said = messageOf(error);
  const socket = (error as { cause?: { code?: string } }).cause?.code ?? '';
  if (said === 'terminated' || /SOCKET|ECONNRESET|EPIPE/.test(socket)) return brokenStream(situation);
  if (/CERT|SSL|TLS|SIGNATURE/.test(socket))
    return new WrenchyError(
      'ollama-down',
      `No secure connection to ${url} could be made (${socket}). Check its certificate, and whether it uses https.`,
    );
  if (said === 'fetch failed' || (error as Error).name === 'TimeoutError')
    return new WrenchyError(
      'ollama-down',
      `${title} isn't answering at ${url}. Check that it is running, the connection and the address.`,
    );
  return new WrenchyError(
    'model-error',
    `The answer from ${title} could not be read (${clip(withoutKey(said, key), 200)}). Retry, or check its address.`,
  );
}
