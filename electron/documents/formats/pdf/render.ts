import type { Pdfium } from './pdfium';

const DPI = 300;
const MAX_PIXELS = 16e6;

/** A byte for each pixel. */
export interface GreyPicture {
  width: number;
  height: number;
  pixels: Uint8Array;
}

/** The page as a scanner would see it. */
export function render({ api, memory }: Pdfium, page: number): GreyPicture {
  const [across, down] = [api.FPDF_GetPageWidthF(page), api.FPDF_GetPageHeightF(page)];
  const scale = Math.min(DPI / 72, Math.sqrt(MAX_PIXELS / (across * down)));
  const [width, height] = [Math.ceil((across * scale) / 4) * 4, Math.ceil(down * scale)];
  const bitmap = api.FPDFBitmap_CreateEx(width, height, 1, 0, 0);
  api.FPDFBitmap_FillRect(bitmap, 0, 0, width, height, 0xffffffff);
  api.FPDF_RenderPageBitmap(bitmap, page, 0, 0, width, height, 0, 0);
  const start = api.FPDFBitmap_GetBuffer(bitmap);
  const pixels = memory.HEAPU8.slice(start, start + width * height);
  api.FPDFBitmap_Destroy(bitmap);
  return { width, height, pixels };
}

export const pgmOf = ({ width, height, pixels }: GreyPicture): Buffer =>
  Buffer.concat([Buffer.from(`P5\n${width} ${height}\n255\n`), pixels]);
