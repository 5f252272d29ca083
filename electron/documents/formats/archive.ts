/** What Office, OpenDocument and EPUB files share: a ZIP archive of XML files. */
import { posix } from 'node:path';
import { render } from 'dom-serializer';
import type { Document } from 'domhandler';
import { strToU8, unzipSync, zipSync } from 'fflate';
import { msg } from '../../../src/shared/i18n';
import { formatBytes } from '../../../src/shared/text';
import { decodeText } from '../../system/text';
import { MAX_UNPACKED_BYTES, SPLIT_IT, Unreadable } from '../limits';
import { all, parseXml } from './xml';

export interface Relation {
  id: string;
  /** The last word of its type, such as `worksheet`. */
  kind: string;
  path: string;
}

const MEDIA = /\.(png|jpe?g|gif|bmp|tiff?|[ew]mf|wdp|svg|webp|mp[34]|m4[av]|mov|wav|wm[av]|avi|bin|o?ttf|otf|woff2?)$/i;
const DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>';
const keyOf = (path: string): string => path.replaceAll('\\', '/').toLowerCase();

export class Archive {
  private readonly entries = new Map<string, { name: string; bytes: Uint8Array }>();

  /** Unless it `isWhole`, pictures, films and fonts are not unpacked. Each is one byte, so that its place is still known. */
  constructor(
    name: string,
    bytes: Uint8Array,
    private readonly isWhole = false,
  ) {
    const isWanted = (entry: { name: string }): boolean => isWhole || !MEDIA.test(entry.name);
    let unpacked = 0;
    unzipSync(bytes, {
      filter: (entry) => {
        if (isWanted(entry)) unpacked += entry.originalSize;
        this.entries.set(keyOf(entry.name), { name: entry.name.replaceAll('\\', '/'), bytes: new Uint8Array(1) });
        return false;
      },
    });
    if (unpacked > MAX_UNPACKED_BYTES) {
      throw new Unreadable(
        name,
        msg('documents.tooLargeUnpacked', { size: formatBytes(unpacked), limit: formatBytes(MAX_UNPACKED_BYTES) }),
        SPLIT_IT,
      );
    }
    // No entry is unpacked beyond the size that it declares.
    for (const [path, data] of Object.entries(unzipSync(bytes, { filter: isWanted })))
      this.entries.get(keyOf(path))!.bytes = data;
  }

  get paths(): string[] {
    return [...this.entries.values()].map(({ name }) => name);
  }

  bytes(path: string): Uint8Array | undefined {
    return this.entries.get(keyOf(path))?.bytes;
  }

  /** Empty if it is not there. */
  text(path: string): string {
    return decodeText(this.bytes(path) ?? new Uint8Array());
  }

  xml(path: string): Document {
    return parseXml(this.text(path));
  }

  set(path: string, content: Document | string): void {
    const text = typeof content === 'string' ? content : render(content, { xmlMode: true, encodeEntities: 'utf8' });
    const name = this.entries.get(keyOf(path))?.name ?? path;
    this.entries.set(keyOf(path), { name, bytes: strToU8(text.replace(/^<\?xml[^>]*>/, DECLARATION)) });
  }

  remove(path: string): void {
    this.entries.delete(keyOf(path));
  }

  /** The path of an Office file's document, workbook or presentation. */
  get main(): string | undefined {
    const declared = this.relations('').find(({ kind }) => kind === 'officeDocument')?.path;
    return (
      declared ?? ['word/document.xml', 'xl/workbook.xml', 'ppt/presentation.xml'].find((path) => this.bytes(path))
    );
  }

  relations(path: string): Relation[] {
    const { dir, base } = posix.parse(path);
    return all(this.xml(posix.join(dir, '_rels', `${base}.rels`)), 'Relationship').map(({ attribs }) => ({
      id: attribs.Id ?? '',
      kind: posix.basename(attribs.Type ?? ''),
      path: posix.resolve('/', dir, attribs.Target ?? '').slice(1),
    }));
  }

  related(path: string, ...kinds: string[]): string[] {
    return this.relations(path).flatMap((one) => (kinds.includes(one.kind) && this.bytes(one.path) ? one.path : []));
  }

  zipped(): Uint8Array {
    const files = [...this.entries.values()].filter(({ name }) => !name.endsWith('/'));
    return zipSync(Object.fromEntries(files.map(({ name, bytes }) => [name, bytes])), { level: this.isWhole ? 6 : 0 });
  }
}
