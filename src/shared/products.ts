/** What a call has made for the user to see or save. It goes into a document as it is, and never through the model. */
import type { Msg } from './i18n';
import { escapeLine, markdownTable } from './markdown';
import { codeBlock } from './text';
import type { Source } from './tools';

export const CHART_TYPES = ['bar', 'line', 'pie', 'scatter'] as const;
export const MAX_CHART_ROWS = 1000;

/** The first column has the labels, or the x values, and each other one is a series. */
export interface Chart {
  type: (typeof CHART_TYPES)[number];
  title?: string;
  columns: string[];
  rows: (string | number | null)[][];
}

export interface ResultCell {
  text: string;
  /** Where it stands, with the words that are there. */
  source?: Source;
  /** Why it has to be checked. */
  doubt?: string;
  coded?: { doubt: Msg };
}

export interface ResultTable {
  columns: string[];
  rows: ResultCell[][];
  totals?: string[];
}

/** One of the three. */
export interface Product {
  chart?: Chart;
  table?: ResultTable;
  markdown?: string;
}

/** The language of a code block that holds a chart as JSON. */
export const CHART_BLOCK = 'chart';

/** Doubts get a column of their own. */
function tableText({ columns, rows, totals }: ResultTable, withTotals: boolean): string {
  const doubts = rows.map((cells) =>
    cells.flatMap(({ doubt }, at) => (doubt ? `${at > 0 ? `${columns[at]}: ` : ''}${doubt}` : [])).join('; '),
  );
  const last = (text = ''): string[] => (doubts.some(Boolean) ? [text] : []);
  return markdownTable([
    [...columns, ...last('To check')].map(escapeLine),
    ...rows.map((cells, at) => [...cells.map(({ text }) => text), ...last(doubts[at])].map(escapeLine)),
    ...(totals && withTotals ? [[...totals, ...last()].map((text) => text && `**${escapeLine(text)}**`)] : []),
  ]);
}

export function markdownOfProduct({ chart, table, markdown = '' }: Product, { withTotals = true } = {}): string {
  if (chart) return codeBlock(JSON.stringify(chart), CHART_BLOCK);
  return table ? tableText(table, withTotals) : markdown;
}

/** For a reader who can't be shown a picture. */
export function plainProduct(product: Product): string {
  const { columns, rows } = product.chart ?? {};
  return columns && rows
    ? markdownTable([columns, ...rows].map((cells) => cells.map((cell) => escapeLine(String(cell ?? '')))))
    : markdownOfProduct(product);
}
