/** What Word and Excel files share: a ZIP archive of XML files. */
import { posix } from 'node:path';
import { unzipSync } from 'fflate';
import { Parser } from 'saxen';
import { formatBytes } from '../../../src/shared/text';
import { decodeText } from '../../system/files';
import { MAX_UNPACKED_BYTES, SPLIT_IT, Unreadable } from '../limits';

/** Names come without their namespace prefix, which differs between the programs that write these files. */
export interface XmlVisitor {
  open?(tag: string, attribute: (name: string) => string | undefined): void;
  close?(tag: string): void;
  text?(text: string): void;
}

export interface Relation {
  id: string;
  /** The last word of its type, such as `worksheet`. */
  kind: string;
  path: string;
}

const local = (name: string): string => name.slice(name.indexOf(':') + 1);
const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" };

/** The parser's own decoder breaks characters beyond U+FFFF. */
function decode(text: string): string {
  return text.replace(/&(?:#(x[\da-f]+|\d+)|(\w+));/gi, (whole, code?: string, name?: string) =>
    code ? String.fromCodePoint(Number(`0${code}`)) : (ENTITIES[name ?? ''] ?? whole),
  );
}

export class OfficeFile {
  private readonly entries: Map<string, Uint8Array>;

  constructor(name: string, bytes: Uint8Array) {
    const isXml = (entry: { name: string }): boolean => /\.(xml|rels)$/i.test(entry.name);
    let unpacked = 0;
    unzipSync(bytes, { filter: (entry) => ((unpacked += isXml(entry) ? entry.originalSize : 0), false) });
    if (unpacked > MAX_UNPACKED_BYTES) {
      const sizes = `${formatBytes(unpacked)}; the limit is ${formatBytes(MAX_UNPACKED_BYTES)}`;
      throw new Unreadable(name, `is too large when unpacked (${sizes})`, SPLIT_IT);
    }
    // No entry is unpacked beyond the size that it declares.
    const entries = Object.entries(unzipSync(bytes, { filter: isXml }));
    this.entries = new Map(entries.map(([path, data]) => [path.replaceAll('\\', '/').toLowerCase(), data]));
  }

  has(path: string): boolean {
    return this.entries.has(path.toLowerCase());
  }

  /** The path of the document or workbook itself. */
  get main(): string | undefined {
    const declared = this.relations('').find(({ kind }) => kind === 'officeDocument')?.path;
    return declared ?? ['word/document.xml', 'xl/workbook.xml'].find((path) => this.has(path));
  }

  relations(path: string): Relation[] {
    const { dir, base } = posix.parse(path);
    const list = posix.join(dir, '_rels', `${base}.rels`);
    const relations: Relation[] = [];
    if (!this.has(list)) return relations;
    this.visit(list, {
      open(tag, attribute) {
        if (tag !== 'Relationship') return;
        relations.push({
          id: attribute('Id') ?? '',
          kind: posix.basename(attribute('Type') ?? ''),
          path: posix.resolve('/', dir, attribute('Target') ?? '').slice(1),
        });
      },
    });
    return relations;
  }

  visit(path: string, visitor: XmlVisitor): void {
    const bytes = this.entries.get(path.toLowerCase());
    if (!bytes) throw new Error(`${path} is missing`);
    const parser = new Parser();
    let depth = 0;
    parser.on('openTag', (tag, attributes) => {
      depth++;
      visitor.open?.(local(tag), (wanted) => {
        const all = attributes();
        const value = all[wanted] ?? all[Object.keys(all).find((key) => local(key) === wanted) ?? ''];
        return value && decode(value);
      });
    });
    parser.on('closeTag', (tag) => (depth--, visitor.close?.(local(tag))));
    parser.on('text', (text) => visitor.text?.(decode(text)));
    parser.on('cdata', (text) => visitor.text?.(text));
    parser.parse(decodeText(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)));
    if (depth > 0) throw new Error(`${path} is cut off`);
  }
}
