import { WrenchyError } from '../../src/shared/errors';

/** An address spelled as `OLLAMA_HOST` may be, as a URL. A bare host means port 11434, but `http://host` means 80. */
export function ollamaUrl(spelling: string | undefined): string {
  const text = (spelling ?? '')
    .trim()
    .replace(/^["']+|["']+$/g, '')
    .trim();
  const [, scheme, authority = '', path = ''] = /^(?:(\w+):\/\/)?([^/]*)(.*)$/s.exec(text) ?? [];
  const bareIpv6 = !authority.includes('[') && /^[\da-f:]*:[\da-f:]*:[\da-f:.]*$/i.test(authority);
  const [, name = '', port] = bareIpv6 ? ['', `[${authority}]`] : (/^(.*?)(?::(\d*))?$/s.exec(authority) ?? []);
  const host = { '': '127.0.0.1', '0.0.0.0': '127.0.0.1', '[::]': '[::1]' }[name] ?? name;
  const usualPort = scheme ? '' : ':11434';
  const url = `${scheme ?? 'http'}://${host}${port && Number(port) <= 65_535 ? `:${port}` : usualPort}${path}`;
  if (!/^https?:/i.test(url) || !URL.canParse(url)) {
    throw new WrenchyError('bad-input', `"${text}" is not an address for Ollama. Write it like localhost:11434.`);
  }
  return new URL(url).href.replace(/\/+$/, '');
}

export function isLoopback(url: string): boolean {
  return /^(localhost|127(\.\d+){3}|\[::1\])$/.test(new URL(url).hostname);
}
