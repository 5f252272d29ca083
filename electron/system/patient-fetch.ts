import type { Dispatcher, RequestInit as UndiciInit } from 'undici';

/** Answers as a proxy auto-config file does, such as `PROXY box:8080;DIRECT`. */
type ProxyRule = (url: string) => Promise<string>;

/** By their proxy. The one without follows the environment's variables. */
const dispatchers = new Map<string | undefined, Dispatcher>();
let systemRule: ProxyRule | undefined;

/** Only the app can ask the system. */
export function followSystemProxy(rule: ProxyRule | undefined): void {
  systemRule = rule;
}

export async function systemProxyFor(url: string, env = process.env): Promise<string | undefined> {
  if (Object.keys(env).some((name) => /^https?_proxy$/i.test(name) && env[name])) return undefined;
  const [, kind, address] = /^(PROXY|HTTPS) ([^;\s]+)/.exec((await systemRule?.(url).catch(() => '')) ?? '') ?? [];
  return address && `${kind === 'HTTPS' ? 'https' : 'http'}://${address}`;
}

/** Node's own fetch gives up after 300 s of silence, which a model that is loading or reading can exceed. */
export async function patientFetch(url: string | URL | Request, init?: RequestInit): Promise<Response> {
  const { EnvHttpProxyAgent, fetch: undiciFetch } = await import('undici');
  const noProxy = [process.env.no_proxy ?? process.env.NO_PROXY, 'localhost', '127.0.0.1', '[::1]']
    .filter(Boolean)
    .join(',');
  const proxy = await systemProxyFor(url instanceof Request ? url.url : String(url));
  const dispatcher =
    dispatchers.get(proxy) ??
    new EnvHttpProxyAgent({
      headersTimeout: 0,
      bodyTimeout: 0,
      noProxy: noProxy.startsWith('*,') ? '*' : noProxy,
      ...(proxy && { httpProxy: proxy, httpsProxy: proxy }),
    });
  dispatchers.set(proxy, dispatcher);
  return undiciFetch(url as string | URL, { ...(init as UndiciInit), dispatcher }) as unknown as Promise<Response>;
}
