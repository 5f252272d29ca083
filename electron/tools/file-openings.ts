/** How the files of a folder begin, from which the engine picks a few words on each. */
import { open, readFile, stat } from 'node:fs/promises';
import { isDocument, isPictureName, isPrivate } from '../../src/shared/file-types';
import { withoutMarks } from '../../src/shared/reading-marks';
import { isBinary } from '../changes/text-format';
import { stampOf } from '../documents/folder/chosen-folders';
import { isWanted } from '../documents/folder/tree';
import { partsOf } from '../../src/shared/document-parts';
import type { DocumentReader } from '../documents/reader';
import { Recent } from '../documents/recent-cache';
import type { Secrets } from '../system/secrets';
import { isPlaceholder } from '../system/files';
import { decodeText } from '../system/text';
import type { Hub } from '../mcp/hub';
import type { Catalog } from './catalog';
import { Bounds } from '../folders/bounds';
import { fullPath } from '../folders/paths';

const CHARS = 1500;
/** Larger documents, and those that take longer together, go by their names. */
const MAX_DOCUMENT_BYTES = 3e6;
const PATIENCE_MS = 4000;

async function startOf(path: string): Promise<string> {
  const file = await open(path);
  const { buffer, bytesRead } = await file.read(Buffer.alloc(CHARS * 4), 0, CHARS * 4, 0).finally(() => file.close());
  // A sample that ends inside a character would not pass for UTF-8.
  const whole = bytesRead < buffer.length ? bytesRead : buffer.lastIndexOf(32) + 1 || bytesRead;
  const bytes = buffer.subarray(0, whole);
  return isBinary(bytes) ? '' : decodeText(bytes);
}

export class Openings {
  private readonly extracted = new Recent<string>(500);

  constructor(
    private readonly hub: Hub,
    private readonly catalog: Catalog,
    private readonly documents: DocumentReader,
    private readonly secrets: Secrets,
  ) {}

  /** A text for each path, which is empty where there is none to give. */
  async of(server: string, paths: string[]): Promise<string[]> {
    const folders = await this.catalog.foldersOf(this.hub.get(server));
    const bounds = Bounds.of(folders);
    const signal = AbortSignal.timeout(PATIENCE_MS);
    const texts: string[] = [];
    for (const path of paths) {
      const text = await this.read(bounds, fullPath(path, folders), signal).catch(() => '');
      texts.push(this.secrets.redact(text).slice(0, CHARS));
    }
    return texts;
  }

  private async read(bounds: Bounds, written: string, signal: AbortSignal): Promise<string> {
    const path = bounds.target(written);
    const stats = await stat(path);
    if (!stats.isFile() || !isWanted(path, stats) || isPlaceholder(stats)) return '';
    if (isPrivate(path.slice(bounds.folderOf(path)?.length), stats.size)) return '';
    if (!isDocument(path) && !isPictureName(path)) return startOf(path);
    if (stats.size > MAX_DOCUMENT_BYTES) return '';
    return this.extracted.get(`${stampOf(stats)} ${path}`, async () => {
      signal.throwIfAborted();
      const parts = partsOf(await this.documents.extract(path, await readFile(path), signal, { recognise: 'known' }));
      return parts
        .map(({ text }) => withoutMarks(text.slice(0, CHARS * 2)))
        .slice(0, 3)
        .join('\n');
    });
  }
}
