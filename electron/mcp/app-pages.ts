/** The pages of servers' interfaces, each with the content security policy that its server declared. */
import { createHash, randomUUID } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import { APP_MIME_TYPE, APP_SCHEME, type AppPage } from '../../src/shared/apps';
import { badInput } from '../../src/shared/errors';
import { msg } from '../../src/shared/i18n';
import { isObject, type JsonObject } from '../../src/shared/json';
import type { Hub } from './hub';

const MAX_KEPT = 30;
/** One host, or the hosts under one. Anything else could add a keyword or a directive to the policy. */
const SOURCE = /^((https?|wss?):\/\/)?(\*\.)?[a-z\d-]+(\.[a-z\d-]+)*(:\d+)?(\/[\w./~%@-]*)?$/i;

function sourcesIn(declared: unknown): string[] {
  const sources = [declared].flat().filter((one) => typeof one === 'string' && SOURCE.test(one)) as string[];
  // Without a scheme, the page's own would be meant.
  return sources.map((source) => (source.includes('://') ? source : `https://${source}`));
}

export function policyFor({ connectDomains, resourceDomains, frameDomains, baseUriDomains }: JsonObject): string {
  const resources = sourcesIn(resourceDomains);
  const directives = {
    'default-src': [],
    // It may run any script of its own already, so `eval` gives it nothing more.
    'script-src': ["'unsafe-inline'", "'unsafe-eval'", 'blob:', ...resources],
    'worker-src': ['blob:'],
    'style-src': ["'unsafe-inline'", ...resources],
    'img-src': ['data:', 'blob:', ...resources],
    'font-src': ['data:', ...resources],
    'media-src': ['data:', 'blob:', ...resources],
    'connect-src': sourcesIn(connectDomains),
    'frame-src': sourcesIn(frameDomains),
    'base-uri': sourcesIn(baseUriDomains),
    'form-action': [],
  };
  return Object.entries(directives)
    .map(([name, sources]) => `${name} ${sources.join(' ') || "'none'"}`)
    .join('; ');
}

const settingsIn = ({ _meta: meta }: { _meta?: unknown } = {}): JsonObject | undefined =>
  isObject(meta) && isObject(meta.ui) ? meta.ui : undefined;

export class AppPages {
  private readonly pages = new LRUCache<string, { html: string; policy: string }>({ max: MAX_KEPT });

  constructor(private readonly hub: Hub) {}

  async open(server: string, uri: string): Promise<AppPage> {
    await this.hub.settled(({ id }) => id === server);
    const connection = this.hub.get(server).ready();
    const page = (await connection.readResource(uri)).find(
      ({ mimeType }) => mimeType?.replaceAll(' ', '').toLowerCase() === APP_MIME_TYPE,
    );
    if (!page) throw badInput(msg('servers.notAnInterface', { uri }));
    const listed = (): Promise<JsonObject[]> => connection.list('resources').catch(() => []);
    const settings = settingsIn(page) ?? settingsIn((await listed()).find((item) => item.uri === uri)) ?? {};
    const declared = isObject(settings.csp) ? settings.csp : {};
    const url = `${APP_SCHEME}://s${createHash('sha256').update(server).digest('hex').slice(0, 24)}/${randomUUID()}`;
    const html = page.text ?? Buffer.from(page.blob ?? '', 'base64').toString();
    this.pages.set(url, { html, policy: policyFor(declared) });
    const reaches = [...new Set(Object.values(declared).flatMap(sourcesIn))];
    return { url, reaches, hasBorder: settings.prefersBorder !== false };
  }

  respond(url: string): Response {
    const page = this.pages.get(url);
    const headers = {
      'Content-Type': 'text/html; charset=utf-8',
      'Content-Security-Policy': page?.policy ?? policyFor({}),
      'X-DNS-Prefetch-Control': 'off',
    };
    return new Response(page?.html, { status: page ? 200 : 404, headers });
  }
}
