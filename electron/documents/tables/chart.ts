import { badInput } from '../../../src/shared/errors';
import { msg } from '../../../src/shared/i18n';
import type { Chart } from '../../../src/shared/products';

/** A query's rows as a chart. A column of text gives the labels wherever it stands, and several are joined. */
export function chartOf({ type, title, columns, rows }: Chart): Chart {
  if (rows.length === 0) throw badInput(msg('tables.queryGivesNoRows'));
  const all = [...columns.keys()];
  const numbers = all.filter(
    (at) => rows.some((row) => typeof row[at] === 'number') && rows.every((row) => typeof row[at] !== 'string'),
  );
  const texts = all.filter((at) => rows.some((row) => typeof row[at] === 'string'));
  const [labels, series] =
    type === 'scatter' || texts.length === 0 ? [numbers.slice(0, 1), numbers.slice(1)] : [texts, numbers];
  if (series.length === 0)
    throw badInput(type === 'scatter' ? msg('tables.scatterChartNeedsTwo') : msg('tables.chartNeedsColumnLabels'));
  if (type === 'pie' && rows.some((row) => Number(row[series[0]!]) < 0))
    throw badInput(msg('tables.pieChartCannotShow'));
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
