import type { Chart } from '../../../src/shared/products';
import { refusal } from '../limits';

/** A query's rows as a chart. A column of text gives the labels wherever it stands, and several are joined. */
export function chartOf({ type, title, columns, rows }: Chart): Chart {
  if (rows.length === 0) throw refusal('The query gives no rows to chart.');
  const all = [...columns.keys()];
  const numbers = all.filter(
    (at) => rows.some((row) => typeof row[at] === 'number') && rows.every((row) => typeof row[at] !== 'string'),
  );
  const texts = all.filter((at) => rows.some((row) => typeof row[at] === 'string'));
  const [labels, series] =
    type === 'scatter' || texts.length === 0 ? [numbers.slice(0, 1), numbers.slice(1)] : [texts, numbers];
  if (series.length === 0)
    throw refusal(
      type === 'scatter'
        ? 'A scatter chart needs two columns of numbers.'
        : 'A chart needs a column of labels and a column of numbers.',
    );
  if (type === 'pie' && rows.some((row) => Number(row[series[0]!]) < 0))
    throw refusal("A pie chart can't show amounts below zero. Use a bar chart.");
  const shown = type === 'pie' ? series.slice(0, 1) : series;
  const labelOf = (row: Chart['rows'][0]): string | number | null =>
    labels.length > 1 ? labels.map((at) => row[at]).join(' ') : (row[labels[0]!] ?? null);
  return {
    type,
    ...(title && { title }),
    columns: [labelOf(columns) as string, ...shown.map((at) => columns[at]!)],
    rows: rows
      .filter((row) => type === 'line' || shown.some((at) => row[at] !== null))
      .map((row) => [labelOf(row), ...shown.map((at) => row[at] ?? null)]),
  };
}
