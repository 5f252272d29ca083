import type { Dispatcher, RequestInit as UndiciInit } from 'undici';

let dispatcher: Dispatcher | undefined;

/** Node's own fetch gives up after 300 s of silence, which a model that is loading or reading can exceed. */
export async function patientFetch(url: string | URL | Request, init?: RequestInit): Promise<Response> {
  const { EnvHttpProxyAgent, fetch: undiciFetch } = await import('undici');
  const noProxy = [process.env.no_proxy ?? process.env.NO_PROXY, 'localhost', '127.0.0.1', '[::1]']
    .filter(Boolean)
    .join(',');
  dispatcher ??= new EnvHttpProxyAgent({
    headersTimeout: 0,
    bodyTimeout: 0,
    noProxy: noProxy.startsWith('*,') ? '*' : noProxy,
  });
  return undiciFetch(url as string | URL, { ...(init as UndiciInit), dispatcher }) as unknown as Promise<Response>;
}
