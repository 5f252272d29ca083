/** Names are matched without their namespace prefix, which differs between the programs that write these files. */
import { Element, isTag, Text, type ChildNode, type Document, type ParentNode } from 'domhandler';
import { findAll } from 'domutils';
import { parseDocument } from 'htmlparser2';

export const localOf = (name: string): string => name.slice(name.indexOf(':') + 1);

/** The parser forgives a missing end, which would pass half a document for all of it. */
export function checkIsWhole(xml: string): void {
  const [, root] = /<([^\s?!/>][^\s/>]*)/.exec(xml.replace(/<!--[^]*?-->/, '')) ?? [];
  const end = xml.slice(-2000);
  if (
    root &&
    !end.includes(`</${root}`) &&
    !(xml.length < 5000 && /^[^>]*\/>\s*$/.test(xml.slice(xml.lastIndexOf(`<${root}`))))
  )
    throw new Error('The XML is cut off.');
}

export function parseXml(xml: string): Document {
  checkIsWhole(xml);
  return parseDocument(xml, { xmlMode: true });
}

/** At any depth, in the document's order. */
export function all(root: ParentNode | undefined, ...names: string[]): Element[] {
  return root ? findAll(({ name }) => names.includes(localOf(name)), root.children) : [];
}

/** Follows a path of children. */
export function child(parent: ParentNode | undefined, ...[name, ...rest]: string[]): Element | undefined {
  const found = parent?.children.find((node): node is Element => isTag(node) && localOf(node.name) === name);
  return rest.length > 0 ? child(found, ...rest) : found;
}

export function above(node: ChildNode, ...names: string[]): Element | undefined {
  const { parent } = node;
  if (!parent || !isTag(parent)) return undefined;
  return names.includes(localOf(parent.name)) ? parent : above(parent, ...names);
}

export function attribute(element: Element | undefined, name: string): string | undefined {
  return (
    element && (element.attribs[name] ?? Object.entries(element.attribs).find(([key]) => localOf(key) === name)?.[1])
  );
}

/** A new element with the prefix of `like`. */
export function make(like: Element, name: string, ...content: (ChildNode | string)[]): Element {
  const element = new Element(like.name.slice(0, like.name.indexOf(':') + 1) + name, {});
  fill(element, ...content);
  return element;
}

/** Replaces what is in an element. */
export function fill(element: Element, ...content: (ChildNode | string)[]): void {
  element.children = content.map((node) => (typeof node === 'string' ? new Text(node) : node));
  element.children.forEach((node, at, nodes) =>
    Object.assign(node, { parent: element, prev: nodes[at - 1] ?? null, next: nodes[at + 1] ?? null }),
  );
}

/** Puts text at the start and the end of what is in an element. */
export const surround = (element: Element, before: string, after: string): void =>
  fill(element, before, ...element.children, after);

/** With the element's own prefix. */
export function setAttribute(element: Element, name: string, value: string): void {
  element.attribs[element.name.slice(0, element.name.indexOf(':') + 1) + name] = value;
}

/** XML has no way to hold them. */
export const withoutControls = (text: string): string =>
  // eslint-disable-next-line no-control-regex
  text.toWellFormed().replace(/[\0-\x08\x0B\x0C\x0E-\x1F\uFEFF\uFFFE\uFFFF]/g, '');
