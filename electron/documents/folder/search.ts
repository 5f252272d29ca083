/** `search_documents`. Nothing is opened or read before the first search. */
import { dirname, relative, sep } from 'node:path';
import { Emitter, Queue } from '../../../src/shared/async';
import { badInput } from '../../../src/shared/errors';
import { isPrivate } from '../../../src/shared/file-types';
import { msg } from '../../../src/shared/i18n';
import { clip, count } from '../../../src/shared/text';
import type { Source } from '../../../src/shared/tools';
import { contains } from '../../folders/bounds';
import type { DocumentWorker } from '../document-worker';
import { addedLanguages } from '../ocr/languages';
import { placeName } from '../../../src/shared/document-parts';
import { closerLook, type Closeness } from '../search/rerank';
import { fuse, type Meaning } from '../search/meaning';
import { queryTermsOf } from '../search/terms';
import { stampOf, type Cited, type Folders } from './chosen-folders';
import { IndexFile, indexFormat, isDamage } from './index-file';
import { Indexer, UNFINISHED, type Progress } from './indexer';
import { Ranking } from './ranking';
import type { ScanQueue } from './scan-queue';
import { isSkipped, statOf } from './tree';
import { Vectors } from './vectors';

export interface SearchRequest {
  query: string;
  path?: string;
  limit?: number;
}

const [USUAL_RESULTS, MAX_RESULTS] = [5, 20];
const RANKED = 50;
const MAX_NAMED_FAULTS = 5;

export class FolderSearch {
  private readonly queue = new Queue();
  /** A search that waits for another's pass hears of its progress. */
  private readonly progress = new Emitter<Progress>();
  private opened?: { indexer: Indexer; ranking: Ranking; vectors: Vectors };

  constructor(
    private readonly folders: Folders,
    private readonly worker: DocumentWorker,
    private readonly indexPath: string | undefined,
    private readonly meaning: Meaning,
    private readonly scans: ScanQueue,
  ) {}

  async find(request: SearchRequest, signal: AbortSignal, report: (progress: Progress) => void): Promise<Cited> {
    if (queryTermsOf(request.query).length === 0) throw badInput(msg('documents.queryNoWordNumber'));
    const only = request.path?.trim() ? await this.scopeOf(request.path) : undefined;
    const attempt = (): Promise<Cited> => this.search(request, only, signal);
    return this.queue
      .run(() =>
        attempt().catch((error: unknown) => {
          if (!isDamage(error)) throw error;
          this.opened?.indexer.index.discard();
          this.opened = undefined;
          return attempt();
        }),
      )
      .finally(this.progress.on(report));
  }

  private async scopeOf(written: string): Promise<string | undefined> {
    const { real, source, stats } = await this.folders.entry(written);
    const roots = this.folders.roots();
    const root = roots.find((each) => contains(each, real)) ?? real;
    if (relative(root, real).split(sep).some(isSkipped) || isPrivate(relative(root, real), stats.size))
      throw badInput(msg('documents.hiddenHoldsInstalled', { file: source.file }));
    return roots.every((each) => each === real) ? undefined : real;
  }

  private async search(request: SearchRequest, only: string | undefined, signal: AbortSignal): Promise<Cited> {
    signal.throwIfAborted();
    const { query, limit } = request;
    const roots = this.folders.roots();
    if (!this.opened) {
      const index = await IndexFile.open(this.indexPath, indexFormat(addedLanguages(this.scans.ocrFolder)));
      this.opened = {
        indexer: new Indexer(index, roots, this.folders, this.worker, this.scans),
        ranking: new Ranking(index),
        vectors: new Vectors(index, roots, (path) => this.folders.sourceOf(path).file),
      };
    }
    const { indexer, ranking, vectors } = this.opened;
    const scope = only ? [only] : roots;
    const most = limit && limit >= 1 ? Math.min(Math.floor(limit), MAX_RESULTS) : USUAL_RESULTS;
    for (let again = true; ; again = false) {
      await indexer.update({ scope, signal, report: (progress) => this.progress.emit(progress) });
      const asked = await this.meaning.vectorFor(query, vectors);
      const near = asked ? vectors.near(asked, only).slice(0, RANKED) : [];
      const byWords = ranking.rank(queryTermsOf(query), scope, most, RANKED);
      const candidates = fuse(byWords, near)
        .slice(0, asked ? RANKED : most)
        .flatMap((id) => {
          const hit = indexer.index.passage(id);
          if (!hit) return [];
          const [{ file }, { text }] = [this.folders.sourceOf(hit.path), hit.passage];
          return [{ ...hit, file, text, wordRank: byWords.indexOf(id), vector: asked && vectors.of(id, asked.model) }];
        });
      const ranked: ((typeof candidates)[0] & Closeness)[] = asked ? await closerLook(asked, candidates) : candidates;
      const hits = ranked.slice(0, most);
      // Not every disk reports its changes, and an old text must never be quoted.
      const stale = hits.filter(({ path, stamp }) => {
        const stats = statOf(path);
        return !stats || stampOf(stats) !== stamp.replace(UNFINISHED, '');
      });
      for (const { path } of stale) indexer.distrust(dirname(path));
      if (stale.length > 0 && again) continue;
      const sources = hits
        .filter((hit) => !stale.includes(hit))
        .map(({ path, passage, focus, byMeaning }) => ({
          ...this.folders.sourceOf(path),
          ...passage,
          ...(focus && { focus }),
          ...(byMeaning && { byMeaning }),
        }));
      return {
        text: [...describe(sources, query), ...this.faultsOf(indexer.unread(scope)), ...this.scans.notes(scope)].join(
          '\n\n',
        ),
        sources,
      };
    }
  }

  private faultsOf(unread: { path: string; fault: string }[]): string[] {
    if (unread.length === 0) return [];
    const named = unread
      .slice(0, MAX_NAMED_FAULTS)
      .map(({ path, fault }) => `${this.folders.sourceOf(path).file} ${fault}`);
    const others = unread.length > named.length ? [`and ${count(unread.length - named.length, 'other file')}`] : [];
    return [`Not searched: ${[...named, ...others].join('; ')}.`];
  }
}

function describe(sources: Source[], query: string): string[] {
  if (sources.length === 0) return [`No passage matches "${clip(query, 200)}". Try other words.`];
  return sources.map((source) => `[${source.file}, ${placeName(source)}]\n${source.text}`);
}
