import type { Document, Element } from 'domhandler';
import { appendChild, removeElement, textContent } from 'domutils';
import { badInput } from '../../../src/shared/errors';
import { msg, type Msg } from '../../../src/shared/i18n';
import { clip, escapeRegExp } from '../../../src/shared/text';
import type { Archive } from '../formats/archive';
import { tick } from '../marks';
import { above, all, attribute, child, fill, make, setAttribute, withoutControls } from '../formats/xml';
import { bare } from '../tables/names';

export interface TextEdits {
  replace?: { old: string; new: string; all?: boolean }[];
  fields?: Record<string, string | number | boolean>;
}

interface Field {
  names: string[];
  set(value: string): void;
}

const isYes = (value: string): boolean => !/^(false|0|☐|)$/i.test(value);

/** A line break is an element of its own, so the text goes on in new ones. */
function write(piece: Element, text: string): void {
  const run = piece.parent as Element;
  const pieces = withoutControls(text)
    .split('\n')
    .flatMap((line, at) => [
      ...(at > 0 ? [make(piece, 'br')] : []),
      Object.assign(make(piece, 't', line), { attribs: { 'xml:space': 'preserve' } }),
    ]);
  fill(run, ...run.children.flatMap((node) => (node === piece ? pieces : [node])));
}

const piecesOf = (paragraph: Element): Element[] =>
  all(paragraph, 't').filter((piece) => above(piece, 'p') === paragraph);

/** Word cuts a text into runs anywhere. The new text takes the look of the run in which the old one starts. */
function replaceIn(paragraph: Element, pattern: RegExp, replacement: string): void {
  const pieces = piecesOf(paragraph);
  const before = pieces.map((piece) => textContent(piece));
  const characters = before.map((text) => text.split(''));
  const places = characters.flatMap((own) => own.map((_, at) => ({ own, at })));
  for (const { 0: found, index } of before.join('').matchAll(pattern))
    places
      .slice(index, index + found.length)
      .forEach(({ own, at }, offset) => (own[at] = offset === 0 ? replacement : ''));
  pieces.forEach((piece, at) => characters[at]!.join('') !== before[at] && write(piece, characters[at]!.join('')));
}

function replace(name: string, stories: Document[], edit: NonNullable<TextEdits['replace']>[0]): void {
  if (!edit.old.trim()) throw badInput(msg('writing.textReplaceEmpty'));
  const loose = escapeRegExp(edit.old).replace(/\s+/g, '\\s+').replace(/['’]/g, "['’]").replace(/["“”]/g, '["“”]');
  const pattern = new RegExp(loose, 'g');
  const paragraphs = stories.flatMap((story) => all(story, 'p'));
  // A text box is stored twice, for older programs.
  const places = paragraphs
    .filter((paragraph) => !above(paragraph, 'Fallback'))
    .map((paragraph) => textContent(piecesOf(paragraph)))
    .flatMap((text) =>
      [...text.matchAll(pattern)].map(({ index }) => `"${clip(text.slice(Math.max(0, index - 30)), 80)}"`),
    );
  if (places.length === 0) throw badInput(msg('writing.textNotFound', { name, old: clip(edit.old, 80) }));
  if (places.length > 1 && !edit.all)
    throw badInput(
      msg('writing.textAmbiguous', {
        old: clip(edit.old, 80),
        name,
        number: places.length,
        places: places.slice(0, 3).join(', '),
      }),
    );
  for (const paragraph of paragraphs) replaceIn(paragraph, pattern, edit.new);
}

function writeOver([first, ...rest]: Element[], value: string): void {
  if (!first) throw badInput(msg('writing.fieldNoPlaceText'));
  for (const style of all(first.parent as Element, 'rStyle'))
    if (/^Placeholder/.test(attribute(style, 'val') ?? '')) removeElement(style);
  write(first, value);
  rest.forEach(removeElement);
}

function controlOf(control: Element): Field {
  const settings = child(control, 'sdtPr');
  return {
    names: ['alias', 'tag'].flatMap((key) => attribute(child(settings, key), 'val') || []),
    set(value) {
      const box = child(settings, 'checkbox', 'checked');
      if (box) setAttribute(box, 'val', isYes(value) ? '1' : '0');
      // Word would put back the value that the control is bound to.
      all(settings, 'showingPlcHdr', 'dataBinding').forEach(removeElement);
      writeOver(all(child(control, 'sdtContent'), 't'), box ? tick(isYes(value)) : value);
    },
  };
}

/** The older kind of field, whose text stands between two marks. */
function classicFieldOf(data: Element): Field {
  return {
    names: [attribute(child(data, 'name'), 'val') || []].flat(),
    set(value) {
      const [box, list] = [child(data, 'checkBox'), child(data, 'ddList')];
      const chosen = all(list, 'listEntry').findIndex((entry) => bare(attribute(entry, 'val') ?? '') === bare(value));
      if (list && chosen < 0) throw badInput(msg('writing.notAmongFieldChoices', { value }));
      const state = make(data, box ? 'checked' : 'result');
      setAttribute(state, 'val', String(box ? Number(isYes(value)) : chosen));
      all(data, 'checked', 'result').forEach(removeElement);
      if (box) return appendChild(box, state);
      if (list) return fill(list, state, ...list.children);
      const later = all(above(data, 'p'), 'fldChar', 't');
      const own = later.slice(later.indexOf(data.parent as Element) + 1);
      const end = own.findIndex((one) => attribute(one, 'fldCharType') === 'end');
      writeOver(
        own.slice(0, end).filter((one) => !attribute(one, 'fldCharType')),
        value,
      );
    },
  };
}

export function editDocx(name: string, file: Archive, main: string, edits: TextEdits): Msg | undefined {
  const paths = [main, ...file.related(main, 'header', 'footer', 'footnotes', 'endnotes')];
  const stories = paths.map((path) => file.xml(path));
  const before = stories.map((story) => textContent(story));
  const fields = stories.flatMap((story) => [
    ...all(story, 'sdt').map(controlOf),
    ...all(story, 'ffData').map(classicFieldOf),
  ]);
  for (const [key, value] of Object.entries(edits.fields ?? {})) {
    const meant = fields.filter(({ names }) => names.map(bare).includes(bare(key)));
    const known = [...new Set(fields.flatMap(({ names }) => names.slice(0, 1)))].join(', ');
    if (meant.length === 0)
      throw badInput(
        msg('writing.hasNoField', {
          name,
          key,
          text: known ? msg('writing.itsFieldsAre', { known }) : msg('writing.noFieldsUseReplace'),
        }),
      );
    for (const field of meant) field.set(String(value));
  }
  for (const edit of edits.replace ?? []) replace(name, stories, edit);
  stories.forEach((story, at) => (edits.fields || textContent(story) !== before[at]) && file.set(paths[at]!, story));
  const isTracked = file.related(main, 'settings').some((path) => all(file.xml(path), 'trackRevisions').length > 0);
  return isTracked ? msg('writing.tracksChangesNotMarked') : undefined;
}
