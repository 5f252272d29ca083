/** Gets one web address, within limits. */
import { lookup } from 'node:dns/promises';
import ipaddr from 'ipaddr.js';
import { badInput, msgOf, WrenchyError } from '../../src/shared/errors';
import { msg } from '../../src/shared/i18n';
import { formatBytes } from '../../src/shared/text';
import { withScheme } from '../../src/shared/web';
import { patientFetch } from '../system/patient-fetch';
import { VERSION } from '../system/version';

export interface Limits {
  bytes: number;
  seconds: number;
  redirects: number;
  isPrivate(url: URL): Promise<boolean>;
}

export interface Download {
  /** After any redirects. */
  url: URL;
  type: string;
  bytes: Buffer;
}

/** A name that only a proxy can resolve counts as public. */
export async function isPrivate({ hostname }: URL): Promise<boolean> {
  const found = await lookup(hostname.replace(/^\[|\]$/g, ''), { all: true }).catch(() => []);
  return found.some(({ address }) => ipaddr.process(address).range() !== 'unicast');
}

export const LIMITS: Limits = { bytes: 20e6, seconds: 30, redirects: 5, isPrivate };
export const USER_AGENT = `Mozilla/5.0 (compatible; Wrenchy/${VERSION})`;

function webAddress(text: string, base?: URL): URL {
  const url = URL.canParse(text, base?.href) ? new URL(text, base) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) throw badInput(msg('web.notWebAddress', { text }));
  if (url.username || url.password) throw badInput(msg('web.addressNamePasswordNot'));
  return url;
}

export async function bodyOf(response: Response, what: string, most = LIMITS.bytes): Promise<Buffer> {
  const tooLarge = badInput(msg('web.tooLargeLimit', { what, limit: formatBytes(most) }));
  if (Number(response.headers.get('content-length')) > most) throw (await response.body?.cancel(), tooLarge);
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of (response.body ?? []) as AsyncIterable<Uint8Array>) {
    if ((size += chunk.length) > most) throw tooLarge;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** Runs an exchange with a host under a time limit, and says why the host could not be reached. */
export async function reaching<T>(
  host: string,
  signal: AbortSignal,
  seconds: number,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const timeout = AbortSignal.timeout(seconds * 1000);
  return work(AbortSignal.any([signal, timeout])).catch((error: unknown) => {
    if (error instanceof WrenchyError || signal.aborted) throw error;
    if (timeout.aborted) throw badInput(msg('web.didNotAnswerWithin', { host, seconds }));
    throw badInput(msg('web.couldNotReached', { host, cause: msgOf((error as Error).cause ?? error) }));
  });
}

export async function download(address: string, stop: AbortSignal, limits = LIMITS): Promise<Download> {
  let url = webAddress(withScheme(address));
  const headers = { 'User-Agent': USER_AGENT, Accept: 'text/html, text/*, application/pdf, */*;q=0.5' };
  return reaching(url.host, stop, limits.seconds, async (signal) => {
    let wasPublic = false;
    for (let redirects = 0; redirects <= limits.redirects; redirects++) {
      const isInside = await limits.isPrivate(url);
      if (isInside && wasPublic) throw badInput(msg('web.redirectsYourOwn', { address, host: url.host }));
      wasPublic ||= !isInside;
      const response = await patientFetch(url, { headers, signal, redirect: 'manual' });
      if (response.ok)
        return {
          url,
          type: response.headers.get('content-type') ?? '',
          bytes: await bodyOf(response, url.href, limits.bytes),
        };
      await response.body?.cancel();
      const next = response.status >= 300 && response.status < 400 && response.headers.get('location');
      if (!next)
        throw badInput(
          msg('web.answered', { href: url.href, text: `${response.status} ${response.statusText}`.trim() }),
        );
      url = webAddress(next, url);
    }
    throw badInput(msg('web.redirectsMoreThanTimes', { address, redirects: limits.redirects }));
  });
}
