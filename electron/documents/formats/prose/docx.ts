/** Writes into a Word file's text what anydoc leaves out, and then has it converted. */
import { hex } from 'dingbat-to-unicode';
import { isTag, type Document, type Element } from 'domhandler';
import { append, prepend, prependChild, removeElement, replaceElement, textContent } from 'domutils';
import type { Part } from '../../../../src/shared/document-parts';
import type { Archive } from '../archive';
import { comment, margins, MARK, marked, tick, trackedChanges, type Look } from '../../marks';
import type { Source } from '../../source';
import { above, all, attribute, child, fill, localOf, make } from '../xml';
import { convert } from './convert';

type Styles = Map<string, Element>;

const SYMBOL_FONT = /^(Symbol|Wingdings( [23])?|Webdings)$/i;
const BOXES: [RegExp, string][] = [
  [/[🗹🗷⮽⌧☑]/u, '☒'],
  [/[◻□❑❒🞎🞏🞐]/u, '☐'],
  [/🗸/u, '✓'],
  [/🗶/u, '✗'],
];
/** In half points. */
const RAISED_BY = 4;

const valueOf = (element?: Element): string | undefined => attribute(element, 'val');
const isOn = (element?: Element): boolean => !!element && !/^(0|false|off)$/.test(valueOf(element) ?? '');
const runOf = (like: Element, text: string): Element => make(like, 'r', make(like, 't', text));
const isLive = (element: Element): boolean => !above(element, 'del', 'moveFrom', 'Fallback');

function textOf(root: Element | Document, isWanted = isLive): string {
  const pieces = all(root, 't', 'delText', 'p', 'tab', 'ptab', 'br').filter(isWanted);
  return pieces.map((piece) => (/^(t|delText)$/.test(localOf(piece.name)) ? textContent(piece) : ' ')).join('');
}

function symbolOf(font: string, code: number): string {
  const symbol =
    hex(font, (code & 0xff).toString(16))?.string ?? (code < 0xf000 ? String.fromCharCode(code) : '[symbol]');
  return BOXES.find(([shapes]) => shapes.test(symbol))?.[1] ?? symbol;
}

/** A run's own setting, or else that of its style or its paragraph's. */
function settingOf(run: Element, name: string, styles: Styles): Element | undefined {
  const inStyle = (id = '', depth = 0): Element | undefined => {
    const style = styles.get(id);
    return style && depth < 20
      ? (child(style, 'rPr', name) ?? inStyle(valueOf(child(style, 'basedOn')), depth + 1))
      : undefined;
  };
  return (
    child(run, 'rPr', name) ??
    inStyle(valueOf(child(run, 'rPr', 'rStyle'))) ??
    inStyle(valueOf(child(above(run, 'p'), 'pPr', 'pStyle')))
  );
}

function lookOf(run: Element, text: string, styles: Styles): Look | undefined {
  if (isOn(settingOf(run, 'vanish', styles))) return 'hidden';
  const align = valueOf(settingOf(run, 'vertAlign', styles));
  const position = /^\d{1,3}$/.test(text) ? Number(valueOf(child(run, 'rPr', 'position'))) : 0;
  if (align === 'superscript' || position >= RAISED_BY) return 'raised';
  return align === 'subscript' || position <= -RAISED_BY ? 'lowered' : undefined;
}

function spellRuns(story: Document, styles: Styles): void {
  for (const ruby of all(story, 'ruby')) replaceElement(ruby, make(ruby, 't', textOf(child(ruby, 'rubyBase') ?? ruby)));
  for (const hyphen of all(story, 'noBreakHyphen')) replaceElement(hyphen, make(hyphen, 't', '-'));
  for (const piece of all(story, 't')) {
    const run = piece.parent as Element;
    if (run.name !== piece.name.replace(/t$/, 'r') || above(piece, 'oMath')) continue;
    const font = attribute(child(run, 'rPr', 'rFonts'), 'ascii') ?? '';
    const written = textContent(piece);
    const text = SYMBOL_FONT.test(font)
      ? written.replace(/[!-\xFF\uF020-\uF0FF]/g, (one) => symbolOf(font, one.charCodeAt(0)))
      : written;
    const look = lookOf(run, text, styles);
    if (look || text !== written) fill(piece, look ? marked(look, text) : text);
  }
  for (const symbol of all(story, 'sym'))
    replaceElement(
      symbol,
      make(symbol, 't', symbolOf(attribute(symbol, 'font') ?? '', parseInt(attribute(symbol, 'char') ?? '', 16))),
    );
}

function spellForms(story: Document): void {
  for (const field of all(story, 'ffData')) {
    const [box, list, run] = [child(field, 'checkBox'), child(field, 'ddList'), above(field, 'r')];
    const chosen = all(list, 'listEntry')[Number(valueOf(child(list, 'result') ?? child(list, 'default')) ?? 0)];
    const text = box ? tick(isOn(child(box, 'checked') ?? child(box, 'default'))) : valueOf(chosen);
    if (text && run) prepend(run, runOf(run, text));
  }
  for (const placeholder of all(story, 'showingPlcHdr').filter(isOn))
    all(child(above(placeholder, 'sdt'), 'sdtContent'), 't').forEach((text, at) =>
      fill(text, at === 0 ? '[not filled in]' : ''),
    );
}

/** Gives the lines that list them. */
function acceptChanges(story: Document): string[] {
  const changes = all(story, 'ins', 'del').flatMap((change) => {
    const kind = localOf(change.name) === 'ins' ? ('inserted' as const) : ('deleted' as const);
    return above(change, 'Fallback') ? [] : [{ kind, text: textOf(change, () => true) }];
  });
  for (const mark of all(story, 'del', 'moveFrom', 'cellDel')) {
    const owner = localOf((mark.parent as Element).name);
    const [row, paragraph] = [
      owner === 'trPr' && above(mark, 'tr'),
      owner === 'rPr' && above(mark, 'pPr') && above(mark, 'p'),
    ];
    if (row) removeElement(row);
    let next = paragraph ? paragraph.next : null;
    while (next && !isTag(next)) next = next.next;
    if (!paragraph || !next || next.name !== paragraph.name) continue;
    // Without its mark, a paragraph runs into the next.
    const settings = child(next, 'pPr');
    const own = paragraph.children.filter((node) => node !== child(paragraph, 'pPr'));
    fill(next, ...(settings ? [settings] : []), ...own, ...next.children.filter((node) => node !== settings));
    removeElement(paragraph);
  }
  return trackedChanges(changes);
}

/** Only if Word recorded where its pages end. It records that in every cell of a row, and again after a typed break. */
function markPages(story: Document): void {
  const found = all(story, 'lastRenderedPageBreak', 'br', 't').filter(isLive);
  if (!found.some(({ name }) => name.endsWith('PageBreak'))) return;
  let [afterTyped, brokenRow] = [false, undefined as Element | undefined];
  for (const element of found) {
    const isTyped = attribute(element, 'type') === 'page';
    if (!isTyped && !element.name.endsWith('PageBreak')) afterTyped &&= localOf(element.name) === 'br';
    else {
      const row = above(element, 'tr');
      if (isTyped || !(afterTyped || (row && row === brokenRow)))
        replaceElement(element, make(element, 't', MARK.page));
      [afterTyped, brokenRow] = [isTyped, row];
    }
  }
  const [body] = all(story, 'body');
  if (body) prependChild(body, make(body, 'p', runOf(body, MARK.page)));
}

export async function readDocx({ name, inner }: Source, file: Archive, main: string): Promise<Part[]> {
  const parts = (...kinds: string[]): Document[] => file.related(main, ...kinds).map((path) => file.xml(path));
  const styles: Styles = new Map(
    parts('styles')
      .flatMap((part) => all(part, 'style'))
      .map((style) => [attribute(style, 'styleId') ?? '', style]),
  );
  const comments = new Map(
    parts('comments')
      .flatMap((part) => all(part, 'comment'))
      .map((one) => [attribute(one, 'id'), one]),
  );
  const spelt = (story: Document): Document => (spellRuns(story, styles), spellForms(story), story);
  const after = (['header', 'footer'] as const).flatMap((kind) =>
    margins(
      kind,
      parts(kind).map((part) => textOf(spelt(part))),
    ),
  );

  for (const path of [main, ...file.related(main, 'footnotes', 'endnotes')]) {
    const story = file.xml(path);
    after.push(...acceptChanges(story));
    spelt(story);
    for (const reference of all(story, 'commentReference')) {
      const [said, run] = [comments.get(attribute(reference, 'id')), above(reference, 'r')];
      if (said && run) append(run, runOf(run, comment(textOf(said), attribute(said, 'author'))));
    }
    // Another file, such as a web page, that Word shows in this place.
    for (const chunk of all(story, 'altChunk')) {
      const target = file.relations(path).find(({ id }) => id === attribute(chunk, 'id'))?.path ?? '';
      const text = await inner(target, file.bytes(target) ?? new Uint8Array());
      for (const line of text.split('\n')) prepend(chunk, make(chunk, 'p', runOf(chunk, line)));
    }
    if (path === main) markPages(story);
    file.set(path, story);
  }
  return convert(name, file.zipped(), 'docx', after);
}
