import { readFileSync } from 'node:fs';
import { initWasm, Resvg } from '@resvg/resvg-wasm';
import { chartSvg } from '../../../src/shared/chart-svg';
import type { Chart } from '../../../src/shared/products';
import { readerFile } from '../reader-files';
import { fontsFor } from './fonts';

const SHARPNESS = 2.5;

let loading: Promise<void> | undefined;

export async function chartPng(chart: Chart): Promise<Uint8Array> {
  await (loading ??= initWasm(readFileSync(readerFile('resvg.wasm'))));
  const svg = chartSvg(chart);
  const drawing = new Resvg(svg, { fitTo: { mode: 'zoom', value: SHARPNESS }, font: { fontBuffers: fontsFor(svg) } });
  const picture = drawing.render();
  const bytes = picture.asPng();
  for (const held of [picture, drawing]) held.free();
  return bytes;
}
