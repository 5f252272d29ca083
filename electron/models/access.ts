/** Keeps a key, and the prompts, with the server that the user named. */
import { badInput, WrenchyError } from '../../src/shared/errors';
import { msg } from '../../src/shared/i18n';
import { patientFetch } from '../system/patient-fetch';
import { unquoted } from './host';

const MAX_KEY_CHARS = 8000;
const MAX_REDIRECTS = 3;
/** A shorter key is a stand-in such as "x", and blanking it would wreck the text around it. */
const MIN_HIDDEN_CHARS = 4;

/** A key as people paste it. Empty means none. */
export function cleanKey(pasted: string): string {
  const key = unquoted(pasted).replace(/^Bearer\s+/i, '');
  if (key.length <= MAX_KEY_CHARS && /^[ -~]*$/.test(key)) return key;
  throw badInput(msg('endpoints.keyTooLong'));
}

export function bearer(key: string | undefined): Record<string, string> {
  return key ? { authorization: `Bearer ${key}` } : {};
}

/** Servers repeat a key that they refuse. */
export function withoutKey(text: string, key: string | undefined): string {
  if (!key || key.length < MIN_HIDDEN_CHARS) return text;
  const spellings = [key, JSON.stringify(key).slice(1, -1), encodeURIComponent(key)];
  return [...new Set(spellings)].reduce((rest, spelling) => rest.replaceAll(spelling, '[secret]'), text);
}

/** Follows redirects only within the server. */
export async function fetchWithin(url: string, init: RequestInit): Promise<Response> {
  const { origin, host } = new URL(url);
  for (let at = url, hops = 0; ; hops++) {
    const response = await patientFetch(at, { redirect: 'manual', ...init });
    const location = response.status >= 300 && response.status < 400 && response.headers.get('location');
    if (!location) return response;
    await response.body?.cancel();
    const next = URL.canParse(location, at) ? new URL(location, at) : undefined;
    if (next?.origin !== origin || hops === MAX_REDIRECTS) {
      throw new WrenchyError(
        'config-invalid',
        msg('endpoints.redirectsNotFollowed', { host, to: next?.origin ?? msg('endpoints.anotherAddress') }),
      );
    }
    at = next.href;
  }
}
