/** Sample PDF pages with text at given places, and scans of them. */
import { encode } from 'fast-png';
import { PDFDocument, StandardFonts, type PDFPage } from 'pdf-lib';
import { withPdf } from '../../electron/documents/formats/pdf/pdfium';
import { render, type Picture } from '../../electron/documents/formats/pdf/render';

/** In points from the bottom left corner of an A4 page, in the order of drawing. */
export type Placed = [text: string, x: number, y: number, size?: number];

export async function drawnPdf(
  pages: Placed[][],
  finish?: (page: PDFPage, pdf: PDFDocument) => unknown,
): Promise<Buffer> {
  const pdf = await PDFDocument.create();
  const font = await pdf.embedFont(StandardFonts.Helvetica);
  for (const texts of pages) {
    const page = pdf.addPage();
    for (const [text, x, y, size = 11] of texts) page.drawText(text, { x, y, size, font });
    await finish?.(page, pdf);
  }
  return Buffer.from(await pdf.save());
}

export const linesAt = (lines: string[], x = 60, y = 780): Placed[] => lines.map((line, at) => [line, x, y - at * 16]);

export async function pictureOf(lines: string[]): Promise<Picture> {
  return withPdf({ name: 'sample', bytes: await drawnPdf([linesAt(lines)]) }, async (pdfium, document) => {
    const page = pdfium.api.FPDF_LoadPage(document, 0);
    const picture = render(pdfium, page);
    pdfium.api.FPDF_ClosePage(page);
    return picture;
  });
}

export const pngOf = ({ width, height, pixels }: Picture): Buffer =>
  Buffer.from(encode({ width, height, data: pixels, channels: 1 }));

/** A PDF page that is a picture of these lines, with `typed` text on top of it. */
export async function scanOf(lines: string[], typed: Placed[] = []): Promise<Buffer> {
  const { width, height, pixels } = await pictureOf(lines);
  return drawnPdf([typed], (page, { context }) => {
    const image = { Subtype: 'Image', Width: width, Height: height, ColorSpace: 'DeviceGray', BitsPerComponent: 8 };
    const name = page.node.newXObject('Scan', context.register(context.flateStream(pixels, image)));
    const drawing = `q ${page.getWidth()} 0 0 ${page.getHeight()} 0 0 cm ${name} Do Q`;
    page.node.addContentStream(context.register(context.stream(drawing)));
  });
}
