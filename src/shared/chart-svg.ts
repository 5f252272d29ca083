import { BarChart, LineChart, PieChart, ScatterChart } from 'echarts/charts';
import { GridComponent, LegendComponent, TitleComponent } from 'echarts/components';
import { init, use as register, type EChartsCoreOption } from 'echarts/core';
import { LabelLayout } from 'echarts/features';
import { SVGRenderer } from 'echarts/renderers';
import type { Chart } from './products';

register([
  BarChart,
  LineChart,
  PieChart,
  ScatterChart,
  GridComponent,
  LegendComponent,
  TitleComponent,
  LabelLayout,
  SVGRenderer,
]);

export const CHART_SIZE = { width: 640, height: 360 };
const COLOURS = ['#f28c00', '#3f83c9', '#43a374', '#c9557c', '#8a6fd1', '#b5a52e', '#37a9b8', '#8c8c8c'];
const THEMES = {
  light: { paper: '#ffffff', text: '#26241f', muted: '#66625a', line: '#e4e1da' },
  dark: { paper: 'transparent', text: '#ececec', muted: '#a8a8a8', line: '#3a3a3a' },
};
/** With more values, their figures would crowd each other. */
const MAX_LABELLED = 14;
const MAX_LEVEL_CHARS = 85;

const figure = (value: unknown): string =>
  typeof value === 'number'
    ? value.toLocaleString('en', {
        maximumFractionDigits: Math.abs(value) < 1 ? 4 : 2,
        minimumFractionDigits: Number.isInteger(value) ? 0 : 2,
      })
    : '';

function optionsOf(
  { type, title, columns: [across = '', ...names], rows }: Chart,
  theme: keyof typeof THEMES,
): EChartsCoreOption {
  const { paper, text, muted, line } = THEMES[theme];
  const labels = rows.map(([label]) => String(label ?? ''));
  const hasLegend = type !== 'pie' && names.length > 1;
  const common = {
    animation: false,
    color: COLOURS,
    backgroundColor: paper,
    textStyle: { fontFamily: 'Noto Sans, sans-serif', color: muted },
    title: {
      text: title,
      left: 12,
      top: 10,
      textStyle: { color: text, fontSize: 16, width: 610, overflow: 'truncate' },
    },
    legend: { show: hasLegend, bottom: 6, textStyle: { color: muted } },
  };
  if (type === 'pie') {
    const formatter = (slice: { name: string; value: number; percent: number }): string =>
      `${slice.name}\n${figure(slice.value)} (${Math.round(slice.percent)}%)`;
    const data = rows.map((row, at) => ({ name: labels[at], value: row[1] }));
    return {
      ...common,
      series: [{ type, data, radius: '62%', center: ['50%', '55%'], label: { color: text, formatter } }],
    };
  }
  const axis = {
    axisLine: { lineStyle: { color: muted } },
    splitLine: { lineStyle: { color: line } },
    nameLocation: 'middle',
  };
  const values = { ...axis, type: 'value', scale: type === 'scatter', axisLabel: { color: muted } };
  const isCrowded = Math.max(...labels.map(({ length }) => length + 1)) * labels.length > MAX_LEVEL_CHARS * 1.2;
  const axisLabel = {
    color: muted,
    rotate: isCrowded ? 40 : 0,
    width: 110,
    overflow: 'truncate',
    interval: rows.length > 30 ? 'auto' : 0,
  };
  return {
    ...common,
    grid: { left: 56, right: 24, top: title ? 56 : 28, bottom: hasLegend ? 64 : 40 },
    xAxis:
      type === 'scatter'
        ? { ...values, name: across, nameGap: 26 }
        : { ...axis, type: 'category', data: labels, axisLabel },
    yAxis: { ...values, name: hasLegend ? undefined : names[0], nameGap: 44 },
    series: names.map((name, at) => ({
      type,
      name,
      barMaxWidth: 56,
      data: rows.map((row) => (type === 'scatter' ? [row[0], row[at + 1]] : row[at + 1])),
      labelLayout: { hideOverlap: true },
      label: {
        show: type !== 'scatter' && rows.length * names.length <= MAX_LABELLED,
        position: 'top',
        color: text,
        fontSize: 11,
        formatter: ({ value }: { value: unknown }) => figure(value),
      },
    })),
  };
}

export function chartSvg(chart: Chart, theme: keyof typeof THEMES = 'light'): string {
  const drawing = init(null, null, { renderer: 'svg', ssr: true, ...CHART_SIZE });
  drawing.setOption(optionsOf(chart, theme));
  const svg = drawing.renderToSVGString();
  drawing.dispose();
  return svg;
}
