/**
 * PDFium gives each character's place, and the layout is our own. The readers that lay out text themselves doubled
 * overprinted bold, or joined a note's mark to its number.
 */
import { msg } from '../../../../src/shared/i18n';
import { notRead, RECOGNISED } from '../../../../src/shared/reading-marks';
import { checkLength } from '../../limits';
import { Scans } from '../../ocr/scans';
import type { Part } from '../../../../src/shared/document-parts';
import type { Fragment } from '../../layout/fragment';
import { PageLayout } from '../../layout/page';
import { picture } from '../../marks';
import type { Source } from '../../source';
import { textOfPage, upright, type PageText } from './characters';
import { annotationsOf, drawingsOf, type Annotation, type Drawings } from './drawings';
import { withPdf, type Box, type Pdfium } from './pdfium';
import { pgmOf, render } from './render';

const FULL_XFA = 2;
/** Shares of the page. A smaller picture is a logo or an ornament. */
const [NAMED_PICTURE, SCANNED_PICTURE] = [0.03, 0.25];
/** A scan may have a stamp, a page number or a line from a signing service on it. */
const MAX_STAMP_CHARS = 300;
const MANY_SHAPES = 150;

const areaOf = ({ left, right, top, bottom }: Box): number => (right - left) * (top - bottom);

function placed({ box, text }: Pick<Annotation, 'box' | 'text'>, turn: number, near: Fragment[]): Fragment {
  const [[x1, y1], [x2, y2]] = [upright(turn, box.left, box.top), upright(turn, box.right, box.bottom)];
  const [left, right, top, bottom] = [Math.min(x1, x2), Math.max(x1, x2), Math.min(y1, y2), Math.max(y1, y2)];
  // A field or a note belongs to the first line that it is level with.
  const level = near.filter(({ y, size }) => y - size * 0.3 > top && y - size * 0.3 < bottom);
  const [line] = level.sort((a, b) => Math.abs(a.y - top - 12) - Math.abs(b.y - top - 12));
  const size = line?.size ?? 10;
  return {
    text,
    left,
    right: Math.min(right, left + text.length * size * 0.6),
    y: line?.y ?? Math.min(bottom, top + size),
    size,
    order: Infinity,
    afterSpace: true,
  };
}

function typedText(layout: PageLayout, { turns }: PageText, extras: Pick<Annotation, 'box' | 'text'>[]): string[] {
  const lengthOf = (fragments: Fragment[]): number => fragments.reduce((sum, { text }) => sum + text.length, 0);
  const [main = 0, ...others] = [...turns.keys()].sort((a, b) => lengthOf(turns[b]!) - lengthOf(turns[a]!));
  const own = turns[main]!;
  return [
    layout.textOf([...own, ...(main < 4 ? extras.map((extra) => placed(extra, main, own)) : [])]),
    ...others.map((turn) => new PageLayout().textOf(turns[turn]!)),
    ...(main < 4 ? [] : extras.map(({ text }) => text)),
  ];
}

class Pages {
  private readonly layout = new PageLayout();

  constructor(
    private readonly pdfium: Pdfium,
    private readonly form: number,
    private readonly scans: Scans,
    private readonly asked: Source['recognise'],
  ) {}

  private isScan(number: number, { characters }: PageText, { shapes }: Drawings, covered: number): boolean {
    if (characters === 0) return covered > 0 || shapes > MANY_SHAPES;
    if (number === this.asked) return covered > NAMED_PICTURE;
    return characters < MAX_STAMP_CHARS && covered > SCANNED_PICTURE;
  }

  async read(page: number, number: number): Promise<string> {
    const { pdfium } = this;
    const drawings = drawingsOf(pdfium, page);
    const annotations = annotationsOf(pdfium, this.form, page);
    const of = (kind: Annotation['kind']): Annotation[] => annotations.filter((one) => one.kind === kind);
    const text = textOfPage(pdfium, page, [...drawings.strokes, ...of('stroke').map(({ box }) => box)]);
    const area = pdfium.api.FPDF_GetPageWidthF(page) * pdfium.api.FPDF_GetPageHeightF(page);
    const covered = drawings.pictures.reduce((sum, box) => sum + areaOf(box), 0) / area;
    const isGarbled = text.unknown > text.characters * 0.2;
    const hasOwnOcr = text.invisible > text.characters / 2 && covered > SCANNED_PICTURE;
    const remarks = of('remark').map((remark) => remark.text);

    if (isGarbled || (!hasOwnOcr && this.isScan(number, text, drawings, covered))) {
      const recognised = await this.scans.textOf(number, () => {
        // Text that is typed is known exactly, so only what lies around it is recognised.
        for (const object of isGarbled ? [] : drawings.texts) pdfium.api.FPDFPageObj_SetIsActive(object, false);
        return pgmOf(render(pdfium, page));
      });
      const typed = typedText(this.layout, isGarbled ? { ...text, turns: [[]] } : text, of('written'));
      const unread = isGarbled ? notRead(msg('gaps.textFontDoesNot')) : picture();
      return [recognised ?? unread, ...typed, ...remarks].filter(Boolean).join('\n');
    }
    // A picture behind the text is its background.
    const pictures = drawings.pictures.filter((box) => !hasOwnOcr && areaOf(box) > area * NAMED_PICTURE);
    const isBackground = (box: Box): boolean => areaOf(box) > area * 0.6;
    const named = pictures.filter((box) => !isBackground(box)).map((box) => ({ box, text: picture() }));
    return [
      ...(hasOwnOcr ? [RECOGNISED] : []),
      ...typedText(this.layout, text, [...of('written'), ...named]),
      ...(pictures.some(isBackground) ? [picture()] : []),
      ...(text.unknown > 0 ? [notRead(msg('gaps.someCharactersWhoseFont'))] : []),
      ...remarks,
    ]
      .filter(Boolean)
      .join('\n');
  }
}

async function readDocument(source: Source, pdfium: Pdfium, document: number, form: number): Promise<Part[]> {
  const { api } = pdfium;
  const { name, maxChars } = source;
  const count = api.FPDF_GetPageCount(document);
  if (count === 0) throw new Error('It has no pages.');
  const pages = new Pages(pdfium, form, new Scans(source, count), source.recognise);
  const parts: Part[] = [];
  for (let number = 1, chars = 0; number <= count; number++) {
    const page = api.FPDF_LoadPage(document, number - 1);
    const text = page
      ? await pages.read(page, number).finally(() => api.FPDF_ClosePage(page))
      : notRead(msg('gaps.damagedPage'));
    parts.push({ page: number, text });
    checkLength(name, (chars += text.length), maxChars);
  }
  const extras = api.FPDF_GetFormType(document) === FULL_XFA ? [notRead(msg('gaps.formOnlyAdobeReader'))] : [];
  for (let at = 0; at < api.FPDFDoc_GetAttachmentCount(document); at++) {
    const attachment = api.FPDFDoc_GetAttachment(document, at);
    extras.push(
      notRead(
        `the attached file ${pdfium.string((buffer, length) => api.FPDFAttachment_GetName(attachment, buffer, length))}`,
      ),
    );
  }
  parts[0]!.text = [parts[0]!.text, ...extras].filter(Boolean).join('\n');
  return parts;
}

export function readPdf(source: Source): Promise<Part[]> {
  return withPdf(source, (pdfium, document, form) => readDocument(source, pdfium, document, form));
}
