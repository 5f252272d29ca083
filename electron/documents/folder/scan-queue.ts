/** The scans and pictures that the index lacks. Each takes seconds, so they are recognised beside the searches. */
import { setTimeout as delay } from 'node:timers/promises';
import { isPictureName } from '../../../src/shared/file-types';
import { msg, type Msg } from '../../../src/shared/i18n';
import { count } from '../../../src/shared/text';
import { contains } from '../../folders/bounds';
import type { DocumentWorker } from '../document-worker';

/** How long a search waits for scans that it is the first to meet. */
const PATIENCE_MS = 20_000;
const STEP_MS = 250;
/** More pictures than this are a collection of photos, which would keep the processor busy for hours. */
const MAX_PICTURES = 50;

export class ScanQueue {
  private readonly waiting = new Set<string>();
  /** Those that are to be recognised, in order. */
  private readonly started = new Set<string>();
  private working?: Promise<void>;

  constructor(
    readonly worker: DocumentWorker,
    readonly ocrFolder: string | undefined,
  ) {}

  add(path: string): void {
    this.waiting.add(path);
  }

  private within(scope: string[]): string[] {
    return [...this.waiting].filter((path) => scope.some((each) => contains(each, path)));
  }

  /** Starts on those in the scope, and waits for a while. `recognise` must not reject. */
  async run(
    scope: string[],
    recognise: (path: string) => Promise<void>,
    signal: AbortSignal,
    report: (message: Msg) => void,
  ): Promise<void> {
    const fresh = this.within(scope).filter((path) => !this.started.has(path));
    const pictures = fresh.filter(isPictureName);
    const wanted = [
      ...fresh.filter((path) => !isPictureName(path)),
      ...(pictures.length > MAX_PICTURES ? [] : pictures),
    ];
    if (wanted.length === 0) return;
    for (const path of wanted) this.started.add(path);
    const work = async (): Promise<void> => {
      for (const path of this.started) {
        await recognise(path);
        this.waiting.delete(path);
        this.started.delete(path);
      }
      this.working = undefined;
    };
    this.working ??= work();
    for (let waited = 0; this.started.size > 0 && waited < PATIENCE_MS && !signal.aborted; waited += STEP_MS) {
      await Promise.race([this.working, delay(STEP_MS)]);
      if (this.started.size > 0) report(msg('documents.recognisingTextScansFiles', { count: this.started.size }));
    }
  }

  notes(scope: string[]): string[] {
    const waiting = this.within(scope);
    const left = waiting.filter((path) => !this.started.has(path)).length;
    return [
      ...(waiting.length > left
        ? [`Not searched yet: ${count(waiting.length - left, 'scan')} still being recognised.`]
        : []),
      ...(left > 0
        ? [`Not searched: ${count(left, 'picture')}. Give a path with at most ${MAX_PICTURES}, or read one.`]
        : []),
    ];
  }
}
