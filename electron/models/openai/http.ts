import { CodedError } from '../../../src/shared/errors';
import { msg } from '../../../src/shared/i18n';
import { fetchWithin } from '../access';
import { Refusal } from './errors';

/** For a list of models, a reply sent whole, or one event of a stream. */
export const MAX_ANSWER_CHARS = 32_000_000;

export async function* textOf(response: Response): AsyncGenerator<string> {
  const decoder = new TextDecoder();
  for await (const bytes of (response.body ?? []) as AsyncIterable<Uint8Array>)
    yield decoder.decode(bytes, { stream: true });
}

export async function wholeText(response: Response): Promise<string> {
  let text = '';
  for await (const piece of textOf(response)) {
    text += piece;
    if (text.length > MAX_ANSWER_CHARS) throw new CodedError(msg('endpoints.overMbLong'));
  }
  return text;
}

/** Throws a `Refusal` unless the server accepts the request. */
export async function accepted(url: string, init: RequestInit): Promise<Response> {
  const response = await fetchWithin(url, init);
  if (response.ok) return response;
  throw new Refusal(response.status, await wholeText(response), response.headers.get('retry-after'));
}
