import { Scans } from '../ocr/scans';
import type { Part } from '../../../src/shared/document-parts';
import { picture } from '../marks';
import type { Source } from '../source';

const MAX_TIFF_PAGES = 2000;

/** For each page of a TIFF file, a way to get a copy of the file that starts at that page. */
function pagesOfTiff(bytes: Buffer): (() => Buffer)[] {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const isLittle = bytes[0] === 0x49;
  const starts = new Set<number>();
  for (let start = view.getUint32(4, isLittle); start > 0 && !starts.has(start) && starts.size < MAX_TIFF_PAGES;) {
    starts.add(start);
    start = view.getUint32(start + 2 + 12 * view.getUint16(start, isLittle), isLittle);
  }
  return [...starts].map((start) => () => {
    const copy = Buffer.from(bytes);
    copy[isLittle ? 'writeUInt32LE' : 'writeUInt32BE'](start, 4);
    return copy;
  });
}

export async function readPicture(source: Source): Promise<Part[]> {
  const { bytes } = source;
  const pages = /^(II|MM)/.test(bytes.toString('latin1', 0, 2)) ? pagesOfTiff(bytes) : [(): Buffer => bytes];
  const scans = new Scans(source, pages.length);
  const parts: Part[] = [];
  for (const [at, image] of pages.entries())
    parts.push({ ...(pages.length > 1 && { page: at + 1 }), text: (await scans.textOf(at + 1, image)) ?? picture() });
  return parts;
}
