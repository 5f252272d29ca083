/** The tables of a Markdown text, for the formats that hold nothing else. */
import type { MarkedToken } from 'marked';
import { badInput } from '../../../src/shared/errors';
import { msg } from '../../../src/shared/i18n';
import type { Chart } from '../../../src/shared/products';
import { chartIn, plainText } from './tokens';

export interface Grid {
  /** The heading above it. */
  title?: string;
  /** The first is the header. */
  rows: { text: string; isBold: boolean }[][];
  /** The lines of text around it. */
  remarks: string[];
  chart?: Chart;
}

export function gridsIn(name: string, tokens: MarkedToken[]): Grid[] {
  const grids: Grid[] = [];
  let [title, titleAt, remarks] = [undefined as string | undefined, 0, [] as string[]];
  for (const token of tokens) {
    const chart = chartIn(token);
    const rows = chart
      ? [chart.columns, ...chart.rows].map((cells) =>
          cells.map((cell) => ({ text: String(cell ?? ''), isBold: false })),
        )
      : token.type === 'table' &&
        [token.header, ...token.rows].map((cells) =>
          cells.map((cell) => ({ text: plainText(cell), isBold: cell.tokens[0]?.type === 'strong' })),
        );
    if (rows) {
      grids.push({ title: title ?? chart?.title, rows, remarks, chart });
      [title, remarks] = [undefined, []];
    } else if (token.type === 'heading') {
      if (title) remarks.splice(titleAt, 0, title);
      titleAt = remarks.length;
      title = plainText(token);
    } else remarks.push(...plainText(token).split('\n').filter(Boolean));
  }
  if (grids.length === 0) throw badInput(msg('writing.needsMarkdownTableText', { name }));
  grids.at(-1)!.remarks.push(...(title ? remarks.toSpliced(titleAt, 0, title) : remarks));
  return grids;
}
