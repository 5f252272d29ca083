import { badInput } from '../../src/shared/errors';
import { msg } from '../../src/shared/i18n';
import type { Endpoint } from '../../src/shared/models';

export function unquoted(text: string): string {
  return text
    .trim()
    .replace(/^["']+|["']+$/g, '')
    .trim();
}

/** An address spelled as `OLLAMA_HOST` may be, as a URL. A bare host means port 11434, but `http://host` means 80. */
export function ollamaUrl(spelling: string | undefined): string {
  const text = unquoted(spelling ?? '');
  const [, scheme, authority = '', path = ''] = /^(?:(\w+):\/\/)?([^/]*)(.*)$/s.exec(text) ?? [];
  const bareIpv6 = !authority.includes('[') && /^[\da-f:]*:[\da-f:]*:[\da-f:.]*$/i.test(authority);
  const [, name = '', port] = bareIpv6 ? ['', `[${authority}]`] : (/^(.*?)(?::(\d*))?$/s.exec(authority) ?? []);
  const host = { '': '127.0.0.1', '0.0.0.0': '127.0.0.1', '[::]': '[::1]' }[name] ?? name;
  const usualPort = scheme ? '' : ':11434';
  const url = `${scheme ?? 'http'}://${host}${port && Number(port) <= 65_535 ? `:${port}` : usualPort}${path}`;
  if (!/^https?:/i.test(url) || !URL.canParse(url)) {
    throw badInput(msg('endpoints.notAddressOllama', { text }));
  }
  return new URL(url).href.replace(/\/+$/, '');
}

export function isLoopback(url: string): boolean {
  return /^(localhost|127(\.\d+){3}|\[::1\])$/.test(new URL(url).hostname);
}

/** Ollama passes the prompts for these on to its cloud, also from its `/v1`. */
export function isCloudTag(model: string): boolean {
  return /[:-]cloud$/.test(model);
}

/** Whether prompts for a model leave this machine. */
export function isRemote(url: string, model: string): boolean {
  return !isLoopback(url) || isCloudTag(model);
}

/** A number, a name without a dot, a home network's name or a port: servers there seldom have a certificate. */
const PLAIN_HTTP = /^([\d.]+|\[.*\]|[^.]+|.*\.(local|lan|internal)|.*:(?!443$)\d+)$/i;

/** An endpoint's address as people type or paste it, as the URL that its routes hang from. */
export function endpointUrl(kind: Endpoint['kind'], spelling: string): string {
  const text = unquoted(spelling);
  const example = kind === 'ollama' ? '192.168.1.20:11434' : 'http://localhost:8080/v1';
  // The text is not repeated, since it may hold a key.
  if (/[@?#]/.test(text)) throw badInput(msg('endpoints.addressCannotHold', { example }));
  const [, scheme, authority = ''] = /^(\w+:\/\/)?([^/]*)/.exec(text) ?? [];
  const whole = scheme || kind === 'ollama' ? text : `${PLAIN_HTTP.test(authority) ? 'http' : 'https'}://${text}`;
  try {
    if (authority === '' || /\s/.test(text) || Number(/^[^:]*:(\d+)$/.exec(authority)?.[1]) > 65_535)
      throw new Error('no host');
    const url = ollamaUrl(whole);
    const { origin } = new URL(url);
    const path = url.slice(origin.length);
    return kind === 'ollama'
      ? origin + path.replace(/\/(api(\/(chat|tags|generate))?|v1)$/, '')
      : origin + (path.replace(/\/(chat\/completions|models)$/, '') || '/v1');
  } catch {
    throw badInput(msg('endpoints.notServerAddress', { example }));
  }
}
