import type { Pdfium } from './pdfium';

const SCANNER_DPI = 300;
const MAX_PIXELS = 16e6;
const [GREY, FOUR_CHANNELS] = [1, 4];
const WITH_NOTES_IN_RGB = 0x11;

export interface Picture {
  width: number;
  height: number;
  pixels: Uint8Array;
}

/** In grey, as a scanner would see the page. With its `form`, in RGBA and with its notes and fields, as a person would. */
export function render({ api, memory }: Pdfium, page: number, { dpi = SCANNER_DPI, form = 0 } = {}): Picture {
  const [across, down] = [api.FPDF_GetPageWidthF(page), api.FPDF_GetPageHeightF(page)];
  const scale = Math.min(dpi / 72, Math.sqrt(MAX_PIXELS / (across * down)));
  const [width, height] = [Math.ceil((across * scale) / 4) * 4, Math.ceil(down * scale)];
  const bitmap = api.FPDFBitmap_CreateEx(width, height, form ? FOUR_CHANNELS : GREY, 0, 0);
  api.FPDFBitmap_FillRect(bitmap, 0, 0, width, height, 0xffffffff);
  api.FPDF_RenderPageBitmap(bitmap, page, 0, 0, width, height, 0, form && WITH_NOTES_IN_RGB);
  if (form) {
    api.FORM_OnAfterLoadPage(page, form);
    api.FPDF_FFLDraw(form, bitmap, page, 0, 0, width, height, 0, WITH_NOTES_IN_RGB);
    api.FORM_OnBeforeClosePage(page, form);
  }
  const start = api.FPDFBitmap_GetBuffer(bitmap);
  const pixels = memory.HEAPU8.slice(start, start + api.FPDFBitmap_GetStride(bitmap) * height);
  api.FPDFBitmap_Destroy(bitmap);
  return { width, height, pixels };
}

export const pgmOf = ({ width, height, pixels }: Picture): Buffer =>
  Buffer.concat([Buffer.from(`P5\n${width} ${height}\n255\n`), pixels]);
