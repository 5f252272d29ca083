/** Brings the index up to date with the folders. What is saved stays saved when a pass is stopped. */
import { dirname } from 'node:path';
import { setImmediate as breathe } from 'node:timers/promises';
import { isPictureName } from '../../../src/shared/file-types';
import { english, msg, withCodes, type Msg } from '../../../src/shared/i18n';
import { NOT_RECOGNISED_YET, withoutMarks } from '../../../src/shared/reading-marks';
import { contains } from '../../folders/bounds';
import { isPlaceholder } from '../../system/files';
import type { DocumentWorker } from '../document-worker';
import { isPicture } from '../formats/signatures';
import { Inaccessible, Unreadable } from '../limits';
import { stampOf, type Folders } from './chosen-folders';
import type { Extracted, IndexFile } from './index-file';
import type { ScanQueue } from './scan-queue';
import { isWanted, isWriting, statOf, Tree, type Listing } from './tree';

export interface Progress {
  progress: number;
  total?: number;
  message: string;
}

interface Pass {
  scope: string[];
  signal: AbortSignal;
  report(progress: Progress): void;
}

export const UNFINISHED = ' unfinished';
const STEP_MS = 250;
/** With this many files to read, progress is shown at once. */
const MANY = 20;
/** Files under way at once, so that the worker never waits for the disk. */
const AHEAD = 3;

export class Indexer {
  private readonly trees: Tree[];
  /** The files that the index lacks, with their stamps. */
  private readonly pending = new Map<string, string>();
  /** By folder, what can't be read for a cause that may pass while the file stays the same. */
  private readonly passing = new Map<string, Map<string, string>>();
  private sweep = true;

  constructor(
    readonly index: IndexFile,
    roots: string[],
    private readonly folders: Folders,
    private readonly worker: DocumentWorker,
    private readonly scans: ScanQueue,
  ) {
    this.trees = roots.map((root) => new Tree(root));
  }

  async update(pass: Pass): Promise<void> {
    await this.look(pass);
    let progress = (await this.read(pass)) + 1;
    const report = (message: Msg): void => pass.report({ progress: ++progress, ...withCodes({ message }) });
    await this.scans.run(pass.scope, (path) => this.recognise(path), pass.signal, report);
  }

  private async recognise(path: string): Promise<void> {
    const file = await this.extract(path, new AbortController().signal, 'all');
    try {
      if (file) this.index.save([file]);
    } catch {
      // The next search meets the same fault, and says what it is.
    }
  }

  distrust(folder?: string): void {
    for (const tree of this.trees) tree.distrust(folder);
  }

  unread(scope: string[]): { path: string; fault: string }[] {
    const passing = [...this.passing.values()].flatMap((faults) => [...faults]);
    return [
      ...this.index.faults(scope),
      ...passing
        .filter(([path]) => scope.some((each) => contains(each, path)))
        .map(([path, fault]) => ({ path, fault })),
    ].sort((a, b) => (a.path < b.path ? -1 : 1));
  }

  private async look({ signal, report }: Pass): Promise<void> {
    // Lets in the news of changes that were made just before the request.
    await breathe();
    if (this.index.changedElsewhere()) {
      this.sweep = true;
      this.distrust();
    }
    let [found, last] = [0, Date.now()];
    for (const tree of this.trees) {
      for (const listing of tree.changes()) {
        try {
          this.compare(listing);
        } catch (error) {
          tree.distrust(listing.folder);
          throw error;
        }
        found += listing.files.size;
        if (Date.now() - last < STEP_MS) continue;
        // Progress must rise, and the files that are read afterwards count from 1.
        report({
          progress: 1 - 1 / (found + 1),
          ...withCodes({ message: msg('documents.lookingDocumentsFilesFar', { count: found }) }),
        });
        await breathe();
        signal.throwIfAborted();
        last = Date.now();
      }
      if (!this.sweep) continue;
      const gone = this.index.foldersIn(tree.root).filter((folder) => !tree.has(folder));
      this.index.remove(gone.flatMap((folder) => [...this.index.stampsIn(folder).keys()]));
    }
    this.sweep = false;
  }

  private compare({ folder, files, closed }: Listing): void {
    const stamps = this.index.stampsIn(folder);
    this.passing.delete(folder);
    if (closed) this.note(folder, folder, 'is a folder that could not be opened');
    for (const [path, stats] of files) {
      if (!isWanted(path, stats)) continue;
      if (stamps.get(path) === stampOf(stats)) stamps.delete(path);
      else if (isPictureName(path) && !isPlaceholder(stats)) this.scans.add(path);
      else if (stamps.get(path) === stampOf(stats) + UNFINISHED) {
        stamps.delete(path);
        this.scans.add(path);
      } else if (!isPlaceholder(stats)) this.pending.set(path, stampOf(stats));
      else if (isWriting(path)) this.note(folder, path, 'is stored online only');
    }
    this.index.remove([...stamps.keys()]);
  }

  private note(folder: string, path: string, fault: string): void {
    this.passing.set(folder, (this.passing.get(folder) ?? new Map<string, string>()).set(path, fault));
  }

  /** Resolves with the number of files that it has read. */
  private async read({ scope, signal, report }: Pass): Promise<number> {
    const paths = [...this.pending.keys()].filter((path) => scope.some((each) => contains(each, path)));
    if (paths.length === 0) return 0;
    const batch: { path: string; file?: Extracted }[] = [];
    let [done, beats, last] = [0, 0, Date.now()];
    // Also during one slow file, or the caller would give up before it. Progress must rise each time.
    const beat = (): void =>
      report({
        progress: done + 1 + beats++ / 1e6,
        total: paths.length + 1,
        ...withCodes({ message: msg('labels.readingDocumentsOf', { done, number: paths.length }) }),
      });
    const beating = setInterval(beat, STEP_MS);
    if (paths.length >= MANY) beat();
    const save = (): void => {
      const saved = batch.splice(0);
      this.index.save(saved.flatMap(({ file }) => file ?? []));
      for (const { path } of saved) this.pending.delete(path);
    };
    const start = (path: string): Promise<Extracted | undefined> => this.extract(path, signal, 'known');
    const underWay = paths.slice(0, AHEAD).map(start);
    try {
      for (const path of paths) {
        const file = await underWay.shift();
        signal.throwIfAborted();
        batch.push({ path, file });
        const next = paths[done++ + AHEAD];
        if (next) underWay.push(start(next));
        if (Date.now() - last < STEP_MS) continue;
        save();
        last = Date.now();
      }
    } finally {
      clearInterval(beating);
      save();
    }
    return done;
  }

  /** Never rejects. Gives nothing when there is nothing to save. */
  private async extract(
    path: string,
    signal: AbortSignal,
    recognise: 'known' | 'all',
    before = 0,
  ): Promise<Extracted | undefined> {
    let stamp = this.pending.get(path) ?? '';
    try {
      // Another process may have read it in the meantime.
      if (this.index.holds(path, stamp)) return undefined;
      const entry = await this.folders.entry(path);
      stamp = stampOf(entry.stats);
      const bytes = await this.folders.bytesOf(entry);
      if (isPictureName(path) && !isPicture(bytes)) return { path, stamp, passages: [] };
      const { worker } = recognise === 'all' ? this.scans : { worker: this.worker };
      const all = await worker.run(
        'index',
        [entry.source.file, bytes, { recognise, ocrFolder: this.scans.ocrFolder }],
        signal,
      );
      const passages = all.filter(({ text }) => withoutMarks(text).trim());
      if (!all.some(({ text }) => text.includes(NOT_RECOGNISED_YET)))
        return {
          path,
          stamp,
          passages,
          ...(passages.length === 0 &&
            all.length > 0 &&
            isWriting(path) && { fault: 'has no text that could be read' }),
        };
      if (recognise === 'all' && this.scans.ocrFolder && passages.length > before)
        return this.extract(path, signal, 'all', passages.length);
      if (recognise === 'all') return { path, stamp, passages };
      // What is typed in it can be found meanwhile. Under this stamp, another start goes on with the rest.
      this.scans.add(path);
      return { path, stamp: stamp + UNFINISHED, passages };
    } catch (error) {
      if (error instanceof Unreadable && !(error instanceof Inaccessible))
        return { path, stamp, fault: isWriting(path) ? english(error.fault) : undefined, passages: [] };
      this.distrust(dirname(path));
      if (statOf(path) && !signal.aborted)
        this.note(dirname(path), path, error instanceof Unreadable ? english(error.fault) : 'could not be read');
      return undefined;
    }
  }
}
