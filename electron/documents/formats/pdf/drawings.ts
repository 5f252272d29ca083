/** What is on a page beside its text: pictures, lines, form fields and notes. */
import { msg } from '../../../../src/shared/i18n';
import { notRead } from '../../../../src/shared/reading-marks';
import { oneLine } from '../../../../src/shared/text';
import { comment, tick } from '../../marks';
import type { Box, Pdfium } from './pdfium';

export interface Drawings {
  pictures: Box[];
  /** Thin and level. */
  strokes: Box[];
  /** How many shapes are drawn. Text that was turned into outlines is thousands. */
  shapes: number;
  texts: number[];
}

const OBJECT = { text: 1, path: 2, image: 3, form: 5 };
const ANNOTATION = { link: 2, freeText: 3, strikeOut: 12, stamp: 13, ink: 15, popup: 16, file: 17, widget: 20 };
const FIELD = { button: 1, checkbox: 2, radio: 3, signature: 7 };
const HIDDEN = 2;
const MAX_STROKE = 2.5;
const MAX_DEPTH = 12;

type Matrix = [a: number, b: number, c: number, d: number, e: number, f: number];

function transformed({ left, bottom, right, top }: Box, [a, b, c, d, e, f]: Matrix): Box {
  const [xs, ys] = [
    [a * left + c * bottom + e, a * right + c * top + e],
    [b * left + d * bottom + f, b * right + d * top + f],
  ];
  return { left: Math.min(...xs), right: Math.max(...xs), bottom: Math.min(...ys), top: Math.max(...ys) };
}

export function drawingsOf(pdfium: Pdfium, page: number): Drawings {
  const { raw, out } = pdfium;
  const found: Drawings = { pictures: [], strokes: [], shapes: 0, texts: [] };
  const visit = (object: number, outer: Matrix[]): void => {
    const type = raw.FPDFPageObj_GetType!(object);
    if (type === OBJECT.text) return void found.texts.push(object);
    if (type === OBJECT.form) {
      raw.FPDFPageObj_GetMatrix!(object, out);
      const matrices = [[0, 1, 2, 3, 4, 5].map((at) => pdfium.float(at)) as Matrix, ...outer];
      const count = outer.length < MAX_DEPTH ? raw.FPDFFormObj_CountObjects!(object) : 0;
      for (let at = 0; at < count; at++) visit(raw.FPDFFormObj_GetObject!(object, at), matrices);
      return;
    }
    raw.FPDFPageObj_GetBounds!(object, out, out + 4, out + 8, out + 12);
    const own = { left: pdfium.float(0), bottom: pdfium.float(1), right: pdfium.float(2), top: pdfium.float(3) };
    const box = outer.reduce(transformed, own);
    if (type === OBJECT.image) found.pictures.push(box);
    if (type !== OBJECT.path) return;
    found.shapes++;
    if (box.top - box.bottom <= MAX_STROKE && box.right - box.left > MAX_STROKE * 1.5) found.strokes.push(box);
  };
  for (let at = 0, count = raw.FPDFPage_CountObjects!(page); at < count; at++)
    visit(raw.FPDFPage_GetObject!(page, at), []);
  return found;
}

export interface Annotation {
  box: Box;
  /** `written` stands on the page, `remark` is about it, and `stroke` strikes out what is under it. */
  kind: 'written' | 'remark' | 'stroke';
  text: string;
}

function fieldText(pdfium: Pdfium, form: number, widget: number): string {
  const { api } = pdfium;
  const type = api.FPDFAnnot_GetFormFieldType(form, widget);
  if (type === FIELD.button) return '';
  const name = pdfium.string((buffer, length) => api.FPDFAnnot_GetFormFieldName(form, widget, buffer, length));
  if (type === FIELD.checkbox || type === FIELD.radio) {
    // The state that is drawn. PDFium's own answer is wrong for the boxes of some programs.
    const drawn = pdfium.string((buffer, length) => api.FPDFAnnot_GetStringValue(widget, 'AS', buffer, length));
    return tick(drawn ? drawn !== 'Off' : api.FPDFAnnot_IsChecked(form, widget));
  }
  let value = pdfium.string((buffer, length) => api.FPDFAnnot_GetFormFieldValue(form, widget, buffer, length));
  const options = Array.from({ length: Math.max(0, api.FPDFAnnot_GetOptionCount(form, widget)) }, (_, at) => at);
  const chosen = options.filter((at) => api.FPDFAnnot_IsOptionSelected(form, widget, at));
  if (chosen.length > 0)
    value = chosen
      .map((at) => pdfium.string((buffer, length) => api.FPDFAnnot_GetOptionLabel(form, widget, at, buffer, length)))
      .join(', ');
  // A name that a program made up, such as "Text1" or "f1_04[0]", says nothing.
  return !value.trim() || /\d\]?$|^$/.test(name) ? oneLine(value) : `${name}: ${oneLine(value)}`;
}

function annotationsAt(pdfium: Pdfium, form: number, annotation: number): Annotation[] {
  const { api, out } = pdfium;
  const type = api.FPDFAnnot_GetSubtype(annotation);
  if (type === ANNOTATION.link || type === ANNOTATION.popup || api.FPDFAnnot_GetFlags(annotation) & HIDDEN) return [];
  const value = (key: string): string =>
    pdfium.string((buffer, length) => api.FPDFAnnot_GetStringValue(annotation, key, buffer, length));
  const boxOf = (xs: number[], ys: number[]): Box => {
    const [x, y] = [xs, ys].map((places) => places.map((at) => pdfium.float(at))) as [number[], number[]];
    return { left: Math.min(...x), right: Math.max(...x), bottom: Math.min(...y), top: Math.max(...y) };
  };
  api.FPDFAnnot_GetRect(annotation, out);
  const box = boxOf([0, 2], [1, 3]);
  if (type === ANNOTATION.widget) return [{ box, kind: 'written', text: fieldText(pdfium, form, annotation) }];
  const contents = value('Contents') || value('RC').replace(/<[^>]*>/g, ' ');
  if (type === ANNOTATION.freeText)
    return [{ box, kind: 'written', text: oneLine(contents) || notRead(msg('gaps.textAddedPage')) }];
  const unread = {
    [ANNOTATION.stamp]: `a stamp ${value('Name').replace(/^#.*/, '')}`,
    [ANNOTATION.ink]: msg('gaps.handwriting'),
    [ANNOTATION.file]: msg('gaps.attachedFile'),
  }[type];
  const lines = Array.from(
    { length: type === ANNOTATION.strikeOut ? api.FPDFAnnot_CountAttachmentPoints(annotation) || 1 : 0 },
    (_, at) => (api.FPDFAnnot_GetAttachmentPoints(annotation, at, out) ? boxOf([0, 2, 4, 6], [1, 3, 5, 7]) : box),
  );
  return [
    { box, kind: 'remark', text: `${unread ? notRead(unread) : ''}${comment(contents, value('T'))}`.trim() },
    ...lines.map((line): Annotation => ({ box: line, kind: 'stroke', text: '-' })),
  ];
}

export function annotationsOf(pdfium: Pdfium, form: number, page: number): Annotation[] {
  const { api } = pdfium;
  return Array.from({ length: api.FPDFPage_GetAnnotCount(page) }, (_, at) => {
    const annotation = api.FPDFPage_GetAnnot(page, at);
    const found = annotationsAt(pdfium, form, annotation);
    api.FPDFPage_CloseAnnot(annotation);
    return found.filter(({ text }) => text);
  }).flat();
}
