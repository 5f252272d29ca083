import {
  BorderStyle,
  Document,
  ExternalHyperlink,
  HeadingLevel,
  ImageRun,
  Packer,
  Paragraph,
  Table,
  TableCell,
  TableRow,
  TextRun,
  WidthType,
  type ILevelsOptions,
  type IParagraphOptions,
  type IRunOptions,
  type ParagraphChild,
} from 'docx';
import type { MarkedToken, Token, Tokens } from 'marked';
import { CHART_SIZE } from '../../../src/shared/chart-svg';
import type { Chart } from '../../../src/shared/products';
import { chartPng } from './chart-png';
import { alignmentsOf, chartIn, isLineBreak, startsRightToLeft, isWebAddress, plainText } from './tokens';

type Block = Paragraph | Table;

/** In twentieths of a point. */
const [TEXT_WIDTH, INDENT] = [9026, 425];
const CHART_WIDTH = 600;
const MAX_LEVEL = 8;
const MONOSPACE = { font: 'Consolas', size: 19 };
const LOOKS: Record<string, IRunOptions> = {
  strong: { bold: true },
  em: { italics: true },
  del: { strike: true },
  codespan: MONOSPACE,
};
const RULE = { style: BorderStyle.SINGLE, size: 4, color: 'D0CDC6' };
const NO_RULE = { style: BorderStyle.NONE };
const HEADINGS = [HeadingLevel.HEADING_1, HeadingLevel.HEADING_2, HeadingLevel.HEADING_3, HeadingLevel.HEADING_4];

const headingStyle = (size: number): object => ({
  run: { size, bold: true, color: '1F1E1B' },
  paragraph: { keepNext: true, spacing: { before: 280, after: 120 } },
});

function runsOf(tokens: Token[], look: IRunOptions = {}): ParagraphChild[] {
  return (tokens as MarkedToken[]).flatMap((token): ParagraphChild[] => {
    const own = { ...look, ...LOOKS[token.type] };
    if (isLineBreak(token)) return [new TextRun({ break: 1 })];
    if (token.type === 'checkbox') return [new TextRun(token.checked ? '☒ ' : '☐ ')];
    if (token.type === 'link' && isWebAddress(token.href))
      return [
        new ExternalHyperlink({ link: token.href, children: runsOf(token.tokens, { ...own, style: 'Hyperlink' }) }),
      ];
    if ('tokens' in token && token.tokens) return runsOf(token.tokens, own);
    const text = plainText(token);
    return [new TextRun({ ...own, text, rightToLeft: startsRightToLeft(text) || undefined })];
  });
}

function paragraphOf(tokens: Token[], settings: IParagraphOptions, look?: IRunOptions): Paragraph {
  return new Paragraph({
    ...settings,
    children: runsOf(tokens, look),
    bidirectional: startsRightToLeft(plainText({ tokens })) || undefined,
  });
}

function tableOf(token: Tokens.Table): Table {
  const [rows, alignments] = [[token.header, ...token.rows], alignmentsOf(token)];
  const lengths = token.header.map((_, at) =>
    rows.reduce((most, cells) => Math.min(40, Math.max(most, plainText(cells[at]!).length + 4)), 8),
  );
  const total = lengths.reduce((sum, length) => sum + length);
  const columnWidths = lengths.map((length) => Math.floor((TEXT_WIDTH * length) / total));
  const cellOf = ({ tokens, header }: Tokens.TableCell, at: number): TableCell =>
    new TableCell({
      width: { size: columnWidths[at]!, type: WidthType.DXA },
      shading: header ? { fill: 'F1EFEA' } : undefined,
      children: [
        paragraphOf(
          tokens,
          { alignment: alignments[at], spacing: { after: 0 } },
          { size: 20, bold: header || undefined },
        ),
      ],
    });
  return new Table({
    columnWidths,
    width: { size: TEXT_WIDTH, type: WidthType.DXA },
    margins: { top: 50, bottom: 50, left: 100, right: 100 },
    borders: {
      top: RULE,
      bottom: RULE,
      insideHorizontal: RULE,
      left: NO_RULE,
      right: NO_RULE,
      insideVertical: NO_RULE,
    },
    rows: rows.map(
      (cells, at) => new TableRow({ tableHeader: at === 0 || undefined, cantSplit: true, children: cells.map(cellOf) }),
    ),
  });
}

async function pictureOf(chart: Chart): Promise<Paragraph> {
  const transformation = { width: CHART_WIDTH, height: (CHART_WIDTH * CHART_SIZE.height) / CHART_SIZE.width };
  const altText = { name: 'Chart', description: chart.title };
  return new Paragraph({
    children: [new ImageRun({ type: 'png', data: await chartPng(chart), transformation, altText })],
  });
}

class Body {
  /** One for each list, so that each counts from its own start. */
  readonly numberings: { reference: string; levels: ILevelsOptions[] }[] = [];

  private async list({ ordered, start, items }: Tokens.List, level: number): Promise<Block[]> {
    const reference = `list-${this.numberings.length}`;
    const levels = Array.from({ length: level + 1 }, (_, at): ILevelsOptions => ({
      level: at,
      start: start || 1,
      format: ordered ? 'decimal' : 'bullet',
      text: ordered ? `%${at + 1}.` : '•',
      style: { paragraph: { indent: { left: INDENT * (at + 1), hanging: INDENT * 0.8 } } },
    }));
    this.numberings.push({ reference, levels });
    const blocks: Block[] = [];
    for (const { tokens } of items) {
      const end = tokens.findIndex(({ type }) => /^(text|paragraph)$/.test(type)) + 1;
      blocks.push(
        paragraphOf(tokens.slice(0, end), {
          numbering: { reference, level },
          style: 'ListParagraph',
          contextualSpacing: true,
        }),
        ...(await this.of(
          tokens.slice(end),
          { indent: { left: INDENT * (level + 1) } },
          Math.min(MAX_LEVEL, level + 1),
        )),
      );
    }
    return blocks;
  }

  private async block(token: MarkedToken, settings: IParagraphOptions, level: number): Promise<Block[]> {
    const chart = chartIn(token);
    if (chart) return [await pictureOf(chart)];
    switch (token.type) {
      case 'space':
      case 'def':
        return [];
      case 'heading':
        return [paragraphOf(token.tokens, { heading: HEADINGS[token.depth - 1] ?? HEADINGS.at(-1) })];
      case 'list':
        return this.list(token, level);
      case 'table':
        return [tableOf(token), new Paragraph({ spacing: { after: 0 } })];
      case 'hr':
        return [new Paragraph({ border: { bottom: RULE } })];
      case 'blockquote':
        return this.of(token.tokens, { indent: { left: INDENT }, border: { left: { ...RULE, size: 18, space: 10 } } });
      case 'code': {
        const children = token.text
          .split('\n')
          .map((text, at) => new TextRun({ ...MONOSPACE, text, break: Math.sign(at) }));
        return [new Paragraph({ ...settings, children, shading: { fill: 'F6F5F2' } })];
      }
      default:
        return [paragraphOf([token], settings)];
    }
  }

  async of(tokens: Token[], settings: IParagraphOptions = {}, level = 0): Promise<Block[]> {
    const blocks: Block[] = [];
    for (const token of tokens) blocks.push(...(await this.block(token as MarkedToken, settings, level)));
    return blocks;
  }
}

export async function docxOf(tokens: MarkedToken[]): Promise<Uint8Array> {
  const body = new Body();
  const children = await body.of(tokens);
  const document = {
    run: { font: 'Calibri', size: 22 },
    paragraph: { spacing: { after: 160, line: 264, lineRule: 'auto' as const } },
  };
  const headings = {
    heading1: headingStyle(36),
    heading2: headingStyle(28),
    heading3: headingStyle(24),
    heading4: headingStyle(22),
  };
  return Packer.toBuffer(
    new Document({
      creator: '',
      lastModifiedBy: '',
      styles: { default: { document, ...headings } },
      numbering: { config: body.numberings },
      sections: [{ children }],
    }),
  );
}
