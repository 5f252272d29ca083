/** `read_document`. */
import type { Part } from '../../../src/shared/document-parts';
import { gapsIn, NOT_RECOGNISED_YET } from '../../../src/shared/reading-marks';
import type { Progress } from '../../../src/shared/tools';
import { answerFrom, type ReadRequest } from '../answering';
import type { DocumentWorker } from '../document-worker';
import { MAX_DOCUMENT_CHARS } from '../limits';
import { Recent } from '../recent-cache';
import { stampOf, type Cited, type Entry, type Folders } from './chosen-folders';

type Report = (progress: Progress) => void;

export class Reading {
  private readonly extracted = new Recent<Part[]>(8);

  constructor(
    private readonly folders: Folders,
    private readonly worker: DocumentWorker,
    private readonly ollamaHost: string | undefined,
    private readonly ocrFolder?: string,
  ) {}

  /** With a page, only that one is recognised. */
  private async partsOf(
    entry: Entry,
    { page, encoding }: ReadRequest,
    signal: AbortSignal,
    report?: Report,
  ): Promise<Part[]> {
    const read = (recognise: 'known' | 'all' | number): Promise<Part[]> =>
      this.extracted.get(
        `${stampOf(entry.stats)} ${encoding} ${recognise} ${entry.real}`,
        async () => {
          const options = { encoding: encoding || undefined, ocrFolder: this.ocrFolder, recognise };
          const bytes = await this.folders.bytesOf(entry);
          return this.worker.run('parts', [entry.source.file, bytes, MAX_DOCUMENT_CHARS, options], signal, report);
        },
        (parts) => recognise !== 'all' || !parts.some(({ text }) => text.includes(NOT_RECOGNISED_YET)),
      );
    if (!page) return read('all');
    const known = await read('known');
    if (known[0]?.page === undefined)
      return known.some(({ text }) => text.includes(NOT_RECOGNISED_YET)) ? read('all') : known;
    return gapsIn(known[page - 1]?.text ?? '').length > 0 ? read(page) : known;
  }

  async read(request: ReadRequest, signal: AbortSignal, report?: Report): Promise<Cited & { pages?: number }> {
    const entry = await this.folders.entry(request.path);
    const all = await this.partsOf(entry, request, signal, report);
    const note = /\.x?html?$/i.test(entry.source.file) ? ' (its text; read_text_file gives the HTML)' : '';
    return answerFrom(all, entry.source, { ...request, note }, (args) =>
      this.worker.run('select', [...args, this.ollamaHost], signal),
    );
  }
}
