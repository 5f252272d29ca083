/** Writes into an OpenDocument text or presentation what anydoc leaves out, and then has it converted. */
import { Element, Text, type Document } from 'domhandler';
import { append, prependChild, replaceElement, textContent } from 'domutils';
import { msg } from '../../../../src/shared/i18n';
import { notRead } from '../../../../src/shared/reading-marks';
import { locked } from '../../limits';
import type { Part } from '../../../../src/shared/document-parts';
import type { Archive } from '../archive';
import { comment, margins, MARK, tick, trackedChanges, type Look } from '../../marks';
import type { Source } from '../../source';
import { above, all, attribute, child, fill, localOf, surround } from '../xml';
import { convert } from './convert';

const textOf = (root: Element): string =>
  all(root, 'p', 'h')
    .filter((one) => !above(one, 'change-info'))
    .map((one) => {
      for (const space of all(one, 's', 'tab', 'line-break')) replaceElement(space, new Text(' '));
      return textContent(one);
    })
    .join(' ');

function element(name: string, ...content: (Element | string)[]): Element {
  const made = new Element(name, {});
  fill(made, ...content);
  return made;
}

function looksOf(...parts: Document[]): (name?: string) => Look | undefined {
  const styles = new Map(parts.flatMap((part) => all(part, 'style')).map((style) => [attribute(style, 'name'), style]));
  const lookOf = (name?: string, depth = 0): Look | undefined => {
    const style = name && depth < 20 ? styles.get(name) : undefined;
    const settings = child(style, 'text-properties');
    const position = attribute(settings, 'text-position');
    if (attribute(settings, 'display') === 'none') return 'hidden';
    if (!position) return style && lookOf(attribute(style, 'parent-style-name'), depth + 1);
    return /^(sub|-)/.test(position) ? 'lowered' : /^(super|[1-9])/.test(position) ? 'raised' : undefined;
  };
  return lookOf;
}

function spellForms(content: Document): void {
  const controls = new Map(
    all(content, 'form')
      .flatMap((form) => form.children as Element[])
      .map((one) => [one.attribs && attribute(one, 'id'), one]),
  );
  for (const place of all(content, 'control')) {
    const control = controls.get(attribute(place, 'control'));
    if (!control) continue;
    const isTicked =
      attribute(control, 'current-state') === 'checked' || attribute(control, 'current-selected') === 'true';
    const chosen = all(control, 'option').find((option) => attribute(option, 'current-selected') === 'true');
    const text = /^(checkbox|radio)$/.test(localOf(control.name))
      ? `${tick(isTicked)} ${attribute(control, 'label') ?? ''}`
      : (attribute(chosen, 'label') ?? attribute(control, 'current-value') ?? '');
    replaceElement(place, new Text(` ${text} `));
  }
  for (const field of all(content, 'fieldmark', 'fieldmark-start')) {
    const values = (name: string): string[] =>
      all(field, 'param')
        .filter((one) => attribute(one, 'name') === name)
        .map((one) => attribute(one, 'value') ?? '');
    const type = attribute(field, 'type') ?? '';
    if (type.endsWith('FORMCHECKBOX')) append(field, new Text(tick(values('Checkbox_Checked')[0] === 'true')));
    if (type.endsWith('FORMDROPDOWN'))
      append(field, new Text(values('Dropdown_ListEntry')[Number(values('Dropdown_Selected')[0] ?? 0)] ?? ''));
  }
}

export function readOdf({ name }: Source, file: Archive, format: 'odt' | 'odp'): Part[] {
  if (file.text('META-INF/manifest.xml').includes('encryption-data')) throw locked(name);
  const [content, styles] = [file.xml('content.xml'), file.xml('styles.xml')];
  const lookOf = looksOf(styles, content);
  for (const span of [styles, content].flatMap((part) => all(part, 'span', 'p'))) {
    const look = lookOf(attribute(span, 'style-name'));
    if (look && !child(span, 'note')) surround(span, MARK[look], MARK.end);
  }
  for (const note of all(content, 'annotation')) {
    const said = comment(textOf(note), textContent(child(note, 'creator') ?? []));
    replaceElement(
      note,
      above(note, 'p', 'h') ? new Text(said) : element('draw:frame', element('draw:text-box', element('text:p', said))),
    );
  }
  for (const object of all(content, 'object', 'object-ole')) {
    const folder = (attribute(object, 'href') ?? '').replace(/^\.\/|\/$/g, '');
    const inside = file.xml(`${folder}/content.xml`);
    if (all(inside, 'math').length > 0 || !object.parent) continue;
    const rows =
      all(inside, 'chart').length > 0
        ? all(inside, 'table-row').map((row) => all(row, 'table-cell').map(textOf).join(' | '))
        : [];
    const lines =
      rows.length > 0 ? [...all(inside, 'title').map(textOf), ...rows] : [notRead(msg('gaps.embeddedFile'))];
    fill(object.parent as Element, element('draw:text-box', ...lines.map((line) => element('text:p', line))));
  }
  spellForms(content);

  for (const slide of format === 'odp' ? all(content, 'page') : [])
    prependChild(slide, element('draw:frame', element('draw:text-box', element('text:p', MARK.page))));
  const changes = all(content, 'deletion').map((deletion) => ({ kind: 'deleted' as const, text: textOf(deletion) }));
  const after = (['header', 'footer'] as const).flatMap((kind) =>
    margins(kind, [
      ...all(styles, kind, `${kind}-left`, `${kind}-first`).map(textOf),
      ...all(content, `${kind}-decl`).map(textContent),
    ]),
  );
  const onMasters = all(styles, 'master-page').flatMap((master) => all(master, 'frame'));
  const standing = onMasters.filter(
    (frame) => format === 'odp' && (attribute(frame, 'class') ?? 'footer') === 'footer',
  );
  after.push(...margins('footer', standing.map(textOf)));
  file.set('content.xml', content);
  return convert(name, file.zipped(), format, [...after, ...trackedChanges(changes)]);
}
