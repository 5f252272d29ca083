/**
 * anydoc reads a document's structure: numbering, tables, notes, text boxes, charts and formulas. This makes lines of
 * it. anydoc keeps clause numbers, merged cells and charts, where mammoth and officeparser lose the numbers and the
 * charts.
 */
import { readFileSync } from 'node:fs';
import {
  initSync,
  toDocument,
  type Block,
  type Document,
  type Format,
  type Inline,
  type List,
  type Table,
} from '@firecrawl/anydoc-wasm';
import { msg } from '../../../../src/shared/i18n';
import { notRead } from '../../../../src/shared/reading-marks';
import { oneLine } from '../../../../src/shared/text';
import { locked, SPLIT_IT, Unreadable } from '../../limits';
import type { Part } from '../../../../src/shared/document-parts';
import { readerFile } from '../../reader-files';
import { MARK, marked, picture, spellOut, tick } from '../../marks';

const ROMAN = { M: 1000, CM: 900, D: 500, CD: 400, C: 100, XC: 90, L: 50, XL: 40, X: 10, IX: 9, V: 5, IV: 4, I: 1 };

function roman(number: number): string {
  const [digits, value] = Object.entries(ROMAN).find(([, worth]) => worth <= number) ?? [];
  return digits && value && number < 4000 ? digits + roman(number - value) : '';
}

function markerOf({ marker, start, items }: List, at: number): string {
  const [number, own] = [start + at, items[at]?.markerLabel];
  if (own || marker === 'bullet') return own ?? '-';
  const letter = String.fromCharCode(65 + ((number - 1) % 26)).repeat(Math.min(9, Math.max(0, Math.ceil(number / 26))));
  const written = (marker.endsWith('Roman') ? roman(number) : marker.endsWith('Alpha') ? letter : '') || String(number);
  return `${marker.startsWith('lower') ? written.toLowerCase() : written}.`;
}

class Lines {
  private readonly notes: Map<string, Block[]>;
  /** How many tables the text is in. */
  private depth = 0;

  constructor(
    private readonly document: Document,
    private readonly format: Format,
  ) {
    this.notes = new Map(document.notes.map(({ id, blocks }) => [id, blocks]));
  }

  private inline(inline: Inline): string {
    const { kind, text = '', style, content, target, alt = '', source, noteId = '' } = inline;
    if (kind === 'text') return style?.strike ? marked('struck', text) : text;
    if (kind === 'link') return this.text(content) || (target?.kind === 'external' ? target.value : '');
    if (kind === 'math') return `$${text}$`;
    if (kind === 'checkbox') return tick(inline.checked === true);
    if (kind === 'lineBreak') return '\n';
    if (kind === 'image') {
      const isObject =
        /ole-object/.test(this.document.assets[source?.assetId ?? -1]?.mediaType ?? '') || /^Embedded object/.test(alt);
      return ` ${isObject ? notRead(msg('gaps.embeddedFile')) : picture(alt)} `;
    }
    const note = this.notes.get(noteId);
    if (!note) return '';
    // Taken out meanwhile, since a note may refer to itself.
    this.notes.delete(noteId);
    const said = oneLine(this.of(note).join(' '));
    this.notes.set(noteId, note);
    return said && ` (note: ${said})`;
  }

  private text(content: Inline[] = []): string {
    return content.map((inline) => this.inline(inline)).join('');
  }

  private list(list: List): string[] {
    return list.items.flatMap(({ blocks }, at) => {
      const [first = '', ...rest] = this.of(blocks);
      // The number is on the page on which its item starts.
      const numbered = first.replace(/^\uFDD5*/, (pages) => `${pages}${markerOf(list, at)} `);
      return [numbered, ...rest.map((line) => `  ${line}`)];
    });
  }

  /** Pages and mail are laid out with tables that hold no data. */
  private isLayout({ grid, kind }: Table): boolean {
    if (kind === 'layout' || grid.every((row) => row.length < 2)) return true;
    const blocks = grid.flat().flatMap(({ cell }) => cell?.blocks ?? []);
    return (
      this.format === 'epub' &&
      grid.length < 4 &&
      blocks.some((block) => block.kind === 'table' || block.kind === 'heading')
    );
  }

  private table(table: Table): string[] {
    const { grid } = table;
    if (this.isLayout(table)) return grid.flat().flatMap(({ cell }) => this.of(cell?.blocks));
    this.depth++;
    const own = grid.map((row) => row.map(({ cell }) => this.of(cell?.blocks).map(oneLine).filter(Boolean).join('; ')));
    this.depth--;
    const rows = grid.map((row, at) =>
      row.map(({ originRow = at, originCol }, column) => {
        // A cell that is merged downwards belongs to each of its rows. An amount would look like several.
        const above =
          originRow < at && originCol === column ? own[originRow]?.[column]?.replaceAll(MARK.page, '') : undefined;
        return above && /^[^\p{L}]*\d[^\p{L}]*$/u.test(above) && column > 0
          ? '(as above)'
          : (above ?? own[at]?.[column] ?? '');
      }),
    );
    const filled = rows.filter((cells) => cells.some(Boolean));
    if (this.depth > 0) return [`[table: ${filled.map((cells) => `(${cells.join(' / ')})`).join(' ')}]`];
    // A row stays whole, on the page where it ends.
    return filled.map((cells) =>
      cells
        .join(' | ')
        .trimEnd()
        .replace(/^([^\uFDD5]+)\uFDD5/, '\uFDD5$1'),
    );
  }

  of(blocks: Block[] = []): string[] {
    return blocks.flatMap(({ kind, content, list, table, text = '', blocks: inner }): string[] => {
      if (list) return this.list(list);
      if (table) return this.table(table);
      if (kind === 'blockQuote' && /^(pptx?|odp)$/.test(this.format))
        return [`[speaker's notes: ${oneLine(this.of(inner).join(' '))}]`];
      if (inner) return this.of(inner);
      const said =
        kind === 'math'
          ? `$${text}$`
          : kind === 'codeBlock'
            ? text
            : this.text(content).replace(/ {2,}(?=\[not read)|(?<=\]) {2,}/g, ' ');
      return spellOut(said)
        .split('\n')
        .map((line) => (kind === 'codeBlock' ? line : line.trim()))
        .filter(Boolean);
    });
  }
}

let isLoaded = false;

/** `MARK.page` in the text starts a new page. `after` are lines to add at the end. */
export function convert(name: string, bytes: Uint8Array, format: Format, after: string[] = []): Part[] {
  if (!isLoaded) initSync({ module: readFileSync(readerFile('anydoc.wasm')) });
  isLoaded = true;
  let document: Document;
  try {
    document = toDocument(bytes, format);
  } catch (error) {
    const { code } = error as { code?: string };
    if (code === 'resourceLimit') throw new Unreadable(name, msg('documents.tooComplex'), SPLIT_IT);
    throw code === 'encrypted' ? locked(name) : error;
  }
  const text = [...new Lines(document, format).of(document.blocks), ...after.map(spellOut)].join('\n');
  if (!text.includes(MARK.page)) return [{ text }];
  return text
    .replace(/^\uFDD5/, '')
    .split(MARK.page)
    .map((page, at) => ({ page: at + 1, text: page.trim() }));
}
