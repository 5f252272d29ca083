/** Web pages and e-books. anydoc reads HTML only inside an EPUB, so a page is made the one chapter of a book. */
import { render } from 'dom-serializer';
import { Element, isTag, isText, Text, type ChildNode } from 'domhandler';
import { appendChild, findAll, findOne, textContent } from 'domutils';
import { strToU8, zipSync } from 'fflate';
import { parseDocument } from 'htmlparser2';
import { notRead } from '../../../../src/shared/reading-marks';
import { oneLine } from '../../../../src/shared/text';
import { locked } from '../../limits';
import type { Part } from '../../../../src/shared/document-parts';
import type { Archive } from '../archive';
import { MARK, picture, tick } from '../../marks';
import type { Source } from '../../source';
import { fill, withoutControls } from '../xml';
import { convert } from './convert';

const UNSEEN = /^(script|template|noscript|head|title|style|meta|link|svg|datalist|rp|rt)$/;
const KEPT_ATTRIBUTES = /^(class|id|style|colspan|rowspan|start|value|type|reversed)$/;
const EMBEDDED: Record<string, string> = {
  iframe: 'an embedded page',
  video: 'a video',
  audio: 'a sound',
  canvas: 'a drawing',
};
/** Deeper elements give up their own boxes. Mail nests a quoted message further with each reply. */
const MAX_DEPTH = 100;

/** What a control or a picture shows. Undefined for any other element. */
function faceOf(element: Element): string | undefined {
  const { name, attribs } = element;
  const { type = '', value = '', alt, width, height } = attribs;
  if (name === 'img')
    return alt === '' || Number(width) < 40 || Number(height) < 40 ? (alt ?? '') : ` ${picture(alt)} `;
  if (name === 'input')
    return /^(checkbox|radio)$/i.test(type)
      ? tick('checked' in attribs)
      : /^(hidden|password)$/i.test(type)
        ? ''
        : ` ${value} `;
  if (name !== 'select') return Object.hasOwn(EMBEDDED, name) ? ` ${notRead(EMBEDDED[name]!)} ` : undefined;
  const options = findAll((option) => option.name === 'option', element.children);
  return ` ${textContent(options.find((option) => 'selected' in option.attribs) ?? options[0] ?? [])} `;
}

const ROWS = { own: /^tr$/, wrapper: 'tr' };
const ITEMS = { own: /^li$/, wrapper: 'li' };
/** What lists and tables may hold. Browsers show anything else in them too, but anydoc drops it. */
const HOLDS = new Map([
  ...['ul', 'ol'].map((name) => [name, ITEMS] as const),
  ...['thead', 'tbody', 'tfoot'].map((name) => [name, ROWS] as const),
  ['table', { own: /^(tr|thead|tbody|tfoot|caption)$/, wrapper: 'tr' }],
  ['tr', { own: /^t[dh]$/, wrapper: 'td' }],
]);

/** Puts each stray into the item or cell before it, or into a row of its own. */
function wellFormed(name: string, nodes: ChildNode[]): ChildNode[] {
  const holds = HOLDS.get(name);
  if (!holds) return nodes;
  const isOwn = (node: ChildNode): node is Element => isTag(node) && holds.own.test(node.name);
  const unwrapped = (node: ChildNode): ChildNode[] =>
    isTag(node) && !holds.own.test(node.name) && !HOLDS.has(node.name) && node.children.some(isOwn)
      ? node.children
      : [node];
  const kept: Element[] = [];
  for (const node of nodes.flatMap(unwrapped)) {
    const last = holds.wrapper === 'tr' ? undefined : kept.at(-1);
    if (isOwn(node)) kept.push(node);
    else if (!textContent(node).trim()) continue;
    else if (last) appendChild(last, new Element('div', {}, [node]));
    else kept.push(new Element(holds.wrapper, {}, wellFormed(holds.wrapper, [node])));
  }
  return kept;
}

/** As XML that holds only what is shown. */
function tidied(node: ChildNode, depth: number): ChildNode[] {
  if (isText(node)) return [new Text(withoutControls(node.data))];
  if (!isTag(node) || UNSEEN.test(node.name) || 'hidden' in node.attribs) return [];
  const face = faceOf(node);
  if (face !== undefined) return [new Text(face)];
  if (depth > 10 * MAX_DEPTH) return [new Text(` ${textContent(node)} `)];
  const inside = wellFormed(
    node.name,
    node.children.flatMap((one) => tidied(one, depth + 1)),
  );
  if (/^(html|body)$/.test(node.name)) return inside;
  if (depth > MAX_DEPTH) return [...inside, new Text(' ')];
  const shift = /vertical-align: *(super|sub)\b/.exec(node.attribs.style ?? '')?.[1] ?? node.name;
  const look = /^sup(er)?$/.test(shift) ? 'raised' : shift === 'sub' ? 'lowered' : undefined;
  const attributes = Object.entries(node.attribs).filter(([key]) => KEPT_ATTRIBUTES.test(key));
  const element = new Element(/^[a-z][a-z\d]*$/.test(node.name) ? node.name : 'span', Object.fromEntries(attributes));
  fill(
    element,
    ...(look ? [MARK[look], ...inside, MARK.end] : /^(button|label)$/.test(node.name) ? [...inside, ' '] : inside),
  );
  return [element];
}

function xhtmlOf(html: string, { withTitle }: { withTitle: boolean }): string {
  const { children } = parseDocument(html, { recognizeSelfClosing: true });
  const xml = (nodes: ChildNode[]): string => render(nodes, { xmlMode: true, encodeEntities: 'utf8' });
  const styles = findAll(({ name }) => name === 'style', children).map(
    (style) => `<style>${xml([new Text(textContent(style))])}</style>`,
  );
  const sheets = findAll(({ name, attribs }) => name === 'link' && attribs.rel === 'stylesheet', children).map(
    ({ attribs: { href = '' } }) => xml([new Element('link', { rel: 'stylesheet', href })]),
  );
  const title = withTitle ? oneLine(textContent(findOne(({ name }) => name === 'title', children) ?? [])) : '';
  const body = `<p>${xml([new Text(title)])}</p>${xml(children.flatMap((node) => tidied(node, 0)))}`;
  return `<html xmlns="http://www.w3.org/1999/xhtml"><head>${[...(withTitle ? [] : sheets), ...styles].join('')}</head><body>${body}</body></html>`;
}

const BOOK = {
  mimetype: 'application/epub+zip',
  'META-INF/container.xml':
    '<container xmlns="urn:oasis:names:tc:opendocument:xmlns:container"><rootfiles><rootfile full-path="book.opf" media-type="application/oebps-package+xml"/></rootfiles></container>',
  'book.opf':
    '<package xmlns="http://www.idpf.org/2007/opf"><manifest><item id="page" href="page.xhtml" media-type="application/xhtml+xml"/></manifest><spine><itemref idref="page"/></spine></package>',
};

export function textOfHtml(name: string, html: string): string {
  const files = Object.entries({ ...BOOK, 'page.xhtml': xhtmlOf(html, { withTitle: true }) });
  const book = zipSync(Object.fromEntries(files.map(([path, text]) => [path, strToU8(text)])), { level: 0 });
  return convert(name, book, 'epub')
    .map(({ text }) => text)
    .join('\n');
}

export function readEpub({ name }: Source, file: Archive): Part[] {
  if (file.bytes('META-INF/rights.xml') && file.bytes('META-INF/encryption.xml')) throw locked(name);
  for (const path of file.paths.filter((one) => /\.x?html?$/i.test(one)))
    file.set(path, xhtmlOf(file.text(path), { withTitle: false }));
  return convert(name, file.zipped(), 'epub');
}
