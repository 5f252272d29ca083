export const WEB_SERVER = 'wrenchy-web';
export const SEARCH_PROVIDERS = ['none', 'searxng', 'ollama', 'brave'] as const;

export interface WebSearch {
  provider: (typeof SEARCH_PROVIDERS)[number];
  /** Of the SearXNG instance. */
  url: string;
}

export const needsKey = (provider: WebSearch['provider']): boolean => provider === 'ollama' || provider === 'brave';
export const isAddress = (path: string): boolean => /^https?:\/\//i.test(path);

/** People and models leave the scheme out. */
export const withScheme = (address: string): string =>
  /^[a-z][a-z\d+.-]*:(?!\d)/i.test(address.trim()) ? address.trim() : `https://${address.trim()}`;
