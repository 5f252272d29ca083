import type { FileView } from '../../src/shared/file-view';
import type { LikenessRequest, Progress, Source } from '../../src/shared/tools';
import { DocumentWorker } from './document-worker';
import type { DocumentEdits, Edited } from './editing';
import type { ReadOptions } from './source';
import { checkLength, checkSize, MAX_ATTACHMENT_CHARS } from './limits';
import { markedText } from '../../src/shared/document-parts';
import { Recent } from './recent-cache';
import { searchModelFolder } from './search/built-in-embedder';
import { unit } from './search/embedder';
import { similarity } from './search/meaning';

/** Reads, shows and writes documents, off the main thread. */
export class DocumentReader {
  /** Two threads, so that a question doesn't wait for a large file. */
  private readonly extracting: DocumentWorker;
  private readonly selecting: DocumentWorker;
  private readonly embedded = new Recent<Float32Array | undefined>(1000);

  constructor(
    private readonly build: string,
    private readonly ollamaHost: () => string,
    private readonly ocrFolder?: string,
  ) {
    this.extracting = new DocumentWorker(build);
    this.selecting = new DocumentWorker(build);
  }

  /** The file's text, with a line such as `[page 3]` or `[sheet Sales]` before each part that it has. */
  async extract(
    name: string,
    bytes: Uint8Array,
    signal?: AbortSignal,
    { recognise, onProgress }: Pick<ReadOptions, 'recognise'> & { onProgress?(progress: Progress): void } = {},
  ): Promise<string> {
    checkSize(name, bytes.length);
    const options = { recognise, ocrFolder: this.ocrFolder };
    const text = markedText(
      await this.extracting.run('parts', [name, bytes, MAX_ATTACHMENT_CHARS, options], signal, onProgress),
    );
    checkLength(name, text.length, MAX_ATTACHMENT_CHARS);
    return text;
  }

  /**
   * At most `maxChars` of an extracted text: all of it if it fits, else the passages that best match, in order and each
   * under its place, or its start if none does.
   */
  async select(text: string, query: string, maxChars: number, signal?: AbortSignal): Promise<string> {
    if (text.length <= maxChars) return text;
    const room = Math.max(0, Math.floor(maxChars));
    return (await this.selecting.run('select', ['The attachment', text, query, room, this.ollamaHost()], signal)).text;
  }

  /** Markdown in the format that the name ends in. */
  async write(name: string, markdown: string): Promise<Buffer> {
    return Buffer.from(await this.extracting.run('write', [name, markdown]));
  }

  edit(name: string, bytes: Uint8Array, edits: DocumentEdits): Promise<Edited> {
    return this.extracting.run('edit', [name, bytes, edits]);
  }

  /** Of a file's bytes, or of the text that was extracted from it. */
  view(place: Source, bytes: Uint8Array | string, signal?: AbortSignal): Promise<FileView> {
    return this.extracting.run('view', [place.file, bytes, place, { ocrFolder: this.ocrFolder }], signal);
  }

  /** By the built-in search model, since another one's figures would have another scale. A build may have none. */
  async vectors(texts: string[], signal?: AbortSignal): Promise<Float32Array[] | undefined> {
    const folder = searchModelFolder(this.build);
    return folder ? (await this.selecting.run('embed', ['The search', folder, texts], signal)).map(unit) : undefined;
  }

  async likeness({ query, texts }: LikenessRequest, signal?: AbortSignal): Promise<number[] | undefined> {
    const vectorOf = (text: string): Promise<Float32Array | undefined> =>
      this.embedded.get(text, async () => (await this.vectors([text], signal))?.[0]);
    const [asked, ...others] = await Promise.all([query, ...texts].map(vectorOf));
    return asked && others.map((vector) => similarity(asked, vector!));
  }

  close(): void {
    this.extracting.close();
    this.selecting.close();
  }
}
