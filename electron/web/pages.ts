/** `fetch_page`. */
import { MIMEType } from 'node:util';
import iconv from 'iconv-lite';
import type { Part } from '../../src/shared/document-parts';
import { badInput } from '../../src/shared/errors';
import { msg } from '../../src/shared/i18n';
import { answerFrom } from '../documents/answering';
import type { DocumentWorker } from '../documents/document-worker';
import type { Cited } from '../documents/folder/chosen-folders';
import { MAX_ATTACHMENT_CHARS } from '../documents/limits';
import { Recent } from '../documents/recent-cache';
import { download } from './download';

/** A page is read in several calls, which must all see the same text. */
const FRESH_MS = 60_000;

export class Pages {
  private readonly recent = new Recent<{ url: string; parts: Part[]; at: number }>(8);

  constructor(private readonly worker: DocumentWorker) {}

  private async load(address: string, signal: AbortSignal): Promise<{ url: string; parts: Part[]; at: number }> {
    const { url, type, bytes } = await download(address, signal);
    const { essence, params } = new MIMEType(
      /^[\w.+-]+\/[\w.+-]+\s*(;|$)/.test(type) ? type : 'application/octet-stream',
    );
    const charset = params.get('charset') ?? '';
    const encoding = iconv.encodingExists(charset) ? charset : undefined;
    const parts = essence.includes('html')
      ? [{ text: await this.worker.run('mainText', [url.href, bytes, encoding], signal) }]
      : await this.worker.run('parts', [url.origin + url.pathname, bytes, MAX_ATTACHMENT_CHARS, { encoding }], signal);
    if (!parts.some(({ text }) => text.trim())) throw badInput(msg('web.hasNoText', { href: url.href }));
    return { url: url.href, parts, at: Date.now() };
  }

  async read(
    request: { url: string; query?: string; page?: number },
    signal: AbortSignal,
  ): Promise<Cited & { pages?: number }> {
    const get = (): ReturnType<Pages['load']> =>
      this.recent.get(
        request.url,
        () => this.load(request.url, signal),
        ({ at }) => Date.now() - at < FRESH_MS,
      );
    const kept = await get();
    const { url, parts } = Date.now() - kept.at < FRESH_MS ? kept : await get();
    return answerFrom(parts, { path: url, file: url }, request, (args) => this.worker.run('select', args, signal));
  }
}
