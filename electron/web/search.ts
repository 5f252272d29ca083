/** `search_web`, by the provider that the user chose. */
import { textContent } from 'domutils';
import { parseDocument } from 'htmlparser2';
import { z } from 'zod';
import { badInput } from '../../src/shared/errors';
import { msg, type Msg } from '../../src/shared/i18n';
import { parseJson } from '../../src/shared/json';
import { clip } from '../../src/shared/text';
import { isAddress, type WebSearch } from '../../src/shared/web';
import type { Cited } from '../documents/folder/chosen-folders';
import { patientFetch } from '../system/patient-fetch';
import { bodyOf, LIMITS, reaching, USER_AGENT } from './download';

const RESULTS = 5;
const SNIPPET_CHARS = 500;
/** Brave's limits, which suit the others too. */
const MAX_QUERY = { chars: 400, words: 50 };

const optional = z.string().nullish();
const hits = z.array(z.object({ url: z.string(), title: optional, content: optional, description: optional }));
const listed = z.object({ results: hits.nullable() }).transform(({ results }) => results ?? []);

interface Provider {
  title: string;
  url?: string;
  request(base: string, query: string, key: string): [URL, RequestInit & { headers?: Record<string, string> }];
  reply: z.ZodType<z.infer<typeof hits>>;
  /** The statuses with which it turns a caller away, and what to do then. */
  refusals: [number[], Msg];
}

const at = (base: string, path: string, query = {}): URL =>
  new URL(`${base.replace(/\/(search\/?)?$/, '')}${path}?${new URLSearchParams(query)}`.replace(/\?$/, ''));
const CHECK_KEY = msg('web.checkKeyUnderAssistant');
const plain = (html?: string | null): string => textContent(parseDocument(html ?? ''));

const PROVIDERS: Record<Exclude<WebSearch['provider'], 'none'>, Provider> = {
  searxng: {
    title: 'SearXNG',
    request: (base, q) => [at(base, '/search', { q, format: 'json' }), {}],
    reply: listed,
    refusals: [[403], msg('web.addJsonSearchFormats')],
  },
  ollama: {
    title: "Ollama's search",
    url: 'https://ollama.com',
    request: (base, query, key) => [
      at(base, '/api/web_search'),
      {
        method: 'POST',
        headers: { Authorization: `Bearer ${key}`, 'Content-Type': 'application/json' },
        body: JSON.stringify({ query, max_results: RESULTS }),
      },
    ],
    reply: listed,
    refusals: [[401, 403], CHECK_KEY],
  },
  brave: {
    title: 'Brave Search',
    url: 'https://api.search.brave.com',
    request: (base, q, key) => [
      at(base, '/res/v1/web/search', { q, count: RESULTS }),
      { headers: { 'X-Subscription-Token': key } },
    ],
    reply: z.object({ type: z.literal('search'), web: z.object({ results: hits }).nullish() }).transform(
      ({ web }) =>
        web?.results.map(({ url, title, description }) => ({
          url,
          title: plain(title),
          content: plain(description),
        })) ?? [],
    ),
    refusals: [[401, 403, 422], CHECK_KEY],
  },
};

export async function searchWeb(
  { provider: name, url, key }: WebSearch & { key: string },
  written: string,
  stop: AbortSignal,
): Promise<Cited> {
  if (name === 'none') throw badInput(msg('web.noSearchProvider'));
  const { title, request, reply, refusals, url: usual = '' } = PROVIDERS[name];
  const query = written.trim().split(/\s+/).slice(0, MAX_QUERY.words).join(' ').slice(0, MAX_QUERY.chars);
  const [address, init] = request(url || usual, query, key);
  const headers = { Accept: 'application/json', 'User-Agent': USER_AGENT, ...init.headers };
  const [{ status, ok }, body] = await reaching(title, stop, LIMITS.seconds, async (signal) => {
    // A redirect would take the key along.
    const response = await patientFetch(address, { ...init, headers, signal, redirect: key ? 'manual' : 'follow' });
    return [response, String(await bodyOf(response, title))] as const;
  });
  if (status === 429) throw badInput(msg('web.tooManyRequests', { title }));
  if (!ok)
    throw badInput(
      msg('web.providerAnswered', {
        title,
        status,
        advice: refusals[0].includes(status) ? refusals[1] : msg('web.tryAgainLater'),
      }),
    );
  const { data } = reply.safeParse(parseJson(body));
  if (!data) throw badInput(msg('web.didNotAnswer', { title }));
  const sources = data
    .filter((hit) => isAddress(hit.url))
    .slice(0, RESULTS)
    .map((hit) => ({
      path: hit.url,
      file: hit.url,
      text: `${hit.title ?? ''}\n${clip((hit.content ?? '').replace(/\s+/g, ' '), SNIPPET_CHARS)}`.trim(),
    }));
  return { text: sources.map(({ path, text }) => `[${path}]\n${text}`).join('\n\n') || 'Nothing was found.', sources };
}
