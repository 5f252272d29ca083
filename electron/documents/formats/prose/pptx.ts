/** Writes into the slides what anydoc leaves out, and then has them converted. Each slide is a page. */
import type { Document, Element } from 'domhandler';
import { appendChild, prependChild, textContent } from 'domutils';
import type { Part } from '../../../../src/shared/document-parts';
import type { Archive } from '../archive';
import { comment, margins, MARK, marked } from '../../marks';
import type { Source } from '../../source';
import { all, attribute, child, fill, make } from '../xml';
import { convert } from './convert';

const DRAWING = 'http://schemas.openxmlformats.org/drawingml/2006/main';

function shapeOf(like: Element, text: string): Element {
  const [shape, body] = [make(like, 'sp'), make(like, 'txBody')];
  const paragraph = Object.assign(make(like, 'p'), { name: 'a:p', attribs: { 'xmlns:a': DRAWING } });
  fill(paragraph, make(paragraph, 'pPr', make(paragraph, 'buNone')), make(paragraph, 'r', make(paragraph, 't', text)));
  fill(body, paragraph);
  fill(shape, body);
  return shape;
}

/** Of the shapes whose placeholder, or lack of one, is wanted. */
function textsOf(slide: Document, isWanted: (placeholder?: Element) => boolean): string[] {
  return all(slide, 'sp')
    .filter((shape) => isWanted(all(shape, 'ph')[0]))
    .map((shape) => all(shape, 'p').map(textContent).join(' '));
}

export function readPptx({ name }: Source, file: Archive, main: string): Part[] {
  const slides = file.related(main, 'slide');
  const layouts = [...new Set(slides.flatMap((path) => file.related(path, 'slideLayout')))];
  const masters = [...new Set(layouts.flatMap((path) => file.related(path, 'slideMaster')))];
  const footers = [...layouts, ...masters].flatMap((path) => textsOf(file.xml(path), (placeholder) => !placeholder));
  for (const path of slides) {
    const slide = file.xml(path);
    footers.push(...textsOf(slide, (placeholder) => attribute(placeholder, 'type') === 'ftr'));
    for (const run of all(slide, 'r')) {
      const [text, shift] = [child(run, 't'), parseInt(attribute(child(run, 'rPr'), 'baseline') ?? '0')];
      if (text && shift) fill(text, marked(shift > 0 ? 'raised' : 'lowered', textContent(text)));
    }
    const [shapes] = all(slide, 'spTree');
    if (!shapes) throw new Error(`${path} has no shapes.`);
    const isHidden = /^(0|false)$/.test(attribute(child(slide, 'sld'), 'show') ?? '');
    prependChild(shapes, shapeOf(shapes, MARK.page + (isHidden ? '[hidden slide]' : '')));
    for (const said of file.related(path, 'comments').flatMap((part) => all(file.xml(part), 'cm')))
      appendChild(shapes, shapeOf(shapes, comment(all(said, 'text', 't').map(textContent).join(' '))));
    file.set(path, slide);
  }
  return convert(name, file.zipped(), 'pptx', margins('footer', footers));
}
