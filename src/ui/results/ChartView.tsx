import { useMemo, type ReactNode } from 'react';
import { chartSvg } from '../../shared/chart-svg';
import { t } from '../../shared/i18n';
import type { Chart } from '../../shared/products';
import { Disclosure } from '../common/Disclosure';
import { SortableTable } from '../common/SortableTable';

const THEMES = ['light', 'dark'] as const;

export default function ChartView({ chart }: { chart: Chart }): ReactNode {
  const pictures = useMemo(
    () => THEMES.map((theme) => `data:image/svg+xml,${encodeURIComponent(chartSvg(chart, theme))}`),
    [chart],
  );
  const rows = useMemo(() => chart.rows.map((cells) => cells.map((cell) => String(cell ?? ''))), [chart]);
  return (
    <>
      {THEMES.map((theme, at) => (
        <img
          key={theme}
          className={`chart for-${theme}`}
          src={pictures[at]}
          alt={chart.title || t('documents.chart')}
        />
      ))}
      <Disclosure summary={<span className="hint">{t('documents.figures')}</span>}>
        <SortableTable label={t('documents.figures')} columns={chart.columns} rows={rows} />
      </Disclosure>
    </>
  );
}
