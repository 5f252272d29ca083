/** A workbook's XML, as cells to set and rows to insert. */
import { read, utils } from '@e965/xlsx';
import type { Document, Element } from 'domhandler';
import { append, appendChild, prepend, removeElement, textContent } from 'domutils';
import type { Archive } from '../formats/archive';
import { all, attribute, child, fill, make, withoutControls } from '../formats/xml';
import { afterInsertion, copiedDown, rangesIn, type Insertion } from './references';

interface SheetXml {
  path: string;
  xml: Document;
  /** Written out, also where the file shares one among several cells. */
  formulas: Map<Element, string>;
}

const placeOf = (cell: Element): { r: number; c: number } => utils.decode_cell(cell.attribs.r ?? '');
const lineOf = (row: Element): number => Number(row.attribs.r);
const RANGED = [
  'mergeCell',
  'conditionalFormatting',
  'dataValidation',
  'hyperlink',
  'autoFilter',
  'table',
  'sortState',
  'f',
];

/** The child that has this position, made in its place if there is none. */
function atPosition(parent: Element, name: string, address: string, compare: (one: Element) => number): Element {
  const next = all(parent, name).find((one) => compare(one) >= 0);
  if (next && compare(next) === 0) return next;
  const made = Object.assign(make(parent, name), { attribs: { r: address } });
  if (next) prepend(next, made);
  else appendChild(parent, made);
  return made;
}

export class Workbook {
  readonly is1904: boolean;
  private readonly book: Document;
  private readonly sheets = new Map<string, SheetXml>();
  private readonly changed: [sheet: string, cell: Element][] = [];
  private readonly touched = new Set<string>();

  constructor(
    bytes: Buffer,
    private readonly file: Archive,
    private readonly main: string,
  ) {
    this.book = file.xml(main);
    this.is1904 = /^(1|true)$/.test(attribute(all(this.book, 'workbookPr')[0], 'date1904') ?? '');
    const { Sheets: parsed } = read(bytes, { xlfn: true, sheetStubs: true });
    for (const sheet of all(this.book, 'sheet')) {
      const name = attribute(sheet, 'name') ?? '';
      const path = file.relations(main).find(({ id }) => id === attribute(sheet, 'id'))?.path ?? '';
      const xml = file.xml(path);
      // Positions may be left out where they follow on.
      let line = 0;
      for (const row of all(child(xml, 'worksheet', 'sheetData'), 'row')) {
        line = Number((row.attribs.r ??= String(line + 1)));
        all(row, 'c').reduce(
          (last, cell) => ((cell.attribs.r ??= utils.encode_cell({ r: line - 1, c: last + 1 })), placeOf(cell).c),
          -1,
        );
      }
      const cells = all(xml, 'c').filter((cell) => child(cell, 'f'));
      const formulaOf = (cell: Element): string =>
        textContent(child(cell, 'f')!) || ((parsed[name]?.[cell.attribs.r!] as { f?: string })?.f ?? '');
      this.sheets.set(name, { path, xml, formulas: new Map(cells.map((cell) => [cell, formulaOf(cell)])) });
    }
  }

  get names(): string[] {
    return [...this.sheets.keys()];
  }

  private row(sheet: string, line: number): Element {
    const data = child(this.sheets.get(sheet)!.xml, 'worksheet', 'sheetData')!;
    return atPosition(data, 'row', String(line), (row) => lineOf(row) - line);
  }

  private cell(sheet: string, line: number, column: number): Element {
    const row = this.row(sheet, line);
    delete row.attribs.spans;
    const cell = atPosition(row, 'c', utils.encode_cell({ r: line - 1, c: column }), (one) => placeOf(one).c - column);
    this.changed.push([sheet, cell]);
    return cell;
  }

  /** Text is never a formula. The cell keeps its format. */
  set(sheet: string, line: number, column: number, value: string | number): void {
    const cell = this.cell(sheet, line, column);
    this.sheets.get(sheet)!.formulas.delete(cell);
    delete cell.attribs.t;
    if (typeof value === 'number') return fill(cell, make(cell, 'v', String(value)));
    if (value === '') return fill(cell);
    cell.attribs.t = 'inlineStr';
    fill(
      cell,
      make(
        cell,
        'is',
        Object.assign(make(cell, 't', withoutControls(value)), { attribs: { 'xml:space': 'preserve' } }),
      ),
    );
  }

  /** The new rows get the formats and formulas of the one above. Gives the kinds of thing that were not moved along. */
  insert(insertion: Insertion): string[] {
    const { sheet, after, rows, pushes } = insertion;
    const { path, xml, formulas } = this.sheets.get(sheet)!;
    for (const [name, other] of this.sheets)
      for (const [cell, formula] of other.formulas) {
        const moved = afterInsertion(formula, name, insertion, name !== sheet || placeOf(cell).r >= after);
        if (moved === formula) continue;
        other.formulas.set(cell, moved);
        this.changed.push([name, cell]);
      }
    for (const row of all(xml, 'row').filter((one) => pushes && lineOf(one) > after)) {
      row.attribs.r = String(lineOf(row) + rows);
      for (const cell of all(row, 'c')) cell.attribs.r = utils.encode_cell({ r: lineOf(row) - 1, c: placeOf(cell).c });
    }
    const tables = this.file.related(path, 'table').map((one) => [one, this.file.xml(one)] as const);
    for (const element of [xml, ...tables.map(([, table]) => table)].flatMap((part) => all(part, ...RANGED)))
      for (const key of ['ref', 'sqref'].filter((one) => element.attribs[one]))
        element.attribs[key] = afterInsertion(
          element.attribs[key]!,
          sheet,
          insertion,
          !/mergeCell$|\bf$/.test(element.name),
        );
    for (const element of [...all(this.book, 'definedName'), ...all(xml, 'formula', 'formula1', 'formula2')])
      fill(element, afterInsertion(textContent(element), sheet, insertion, true));
    for (const [one, table] of tables) this.file.set(one, table);

    for (const model of all(this.row(sheet, after), 'c'))
      for (let step = 1; step <= rows; step++) {
        const [cell, formula] = [this.cell(sheet, after + step, placeOf(model).c), formulas.get(model)];
        if (model.attribs.s) cell.attribs.s = model.attribs.s;
        if (formula) formulas.set(cell, copiedDown(formula, step));
      }
    const has = (pattern: RegExp): boolean => this.file.paths.some((one) => pattern.test(one));
    const floats =
      pushes && (this.file.related(path, 'drawing', 'comments').length > 0 || all(xml, 'extLst').length > 0);
    return [
      ...(has(/^xl\/charts\//) ? ['charts'] : []),
      ...(has(/^xl\/pivot/) ? ['pivot tables'] : []),
      ...(floats ? ['notes, pictures or rules'] : []),
    ];
  }

  /** A result that depends on a changed cell would be wrong until the file is next opened, so it is dropped. */
  private dropStaleResults(): void {
    const readers = new Set(
      [...this.sheets].flatMap(([sheet, { formulas }]) =>
        [...formulas].map(([cell, formula]) => ({ sheet, cell, ranges: rangesIn(formula, sheet) })),
      ),
    );
    for (const [sheet, changed] of this.changed) {
      this.touched.add(sheet);
      const { r, c } = placeOf(changed);
      for (const reader of readers) {
        const reads =
          reader.ranges?.some(
            ({ s, e, sheet: own }) => own === sheet && s.r <= r && r <= e.r && s.c <= c && c <= e.c,
          ) ?? true;
        if (!reads && reader.cell !== changed) continue;
        readers.delete(reader);
        all(reader.cell, 'v').forEach(removeElement);
        delete reader.cell.attribs.t;
        this.changed.push([reader.sheet, reader.cell]);
      }
    }
  }

  save(): void {
    const { file, book, main } = this;
    this.dropStaleResults();
    for (const name of this.touched) {
      const { path, xml, formulas } = this.sheets.get(name)!;
      for (const [cell, formula] of formulas) {
        const own = child(cell, 'f') ?? make(cell, 'f');
        if (own.attribs.t === 'shared') own.attribs = {};
        fill(own, formula);
        fill(cell, own, ...cell.children.filter((node) => node !== own));
      }
      // It is only a hint, and some readers stop where it ends.
      all(xml, 'dimension').forEach(removeElement);
      file.set(path, xml);
    }
    const settings = all(book, 'calcPr')[0] ?? make(all(book, 'sheets')[0]!, 'calcPr');
    settings.attribs.fullCalcOnLoad = '1';
    if (!settings.parent)
      append(all(book, 'sheets', 'functionGroups', 'externalReferences', 'definedNames').at(-1)!, settings);
    file.set(main, book);
    // Excel takes a list of formulas that is out of date for damage, and makes a missing one anew.
    for (const chain of file.related(main, 'calcChain')) file.remove(chain);
    for (const path of ['[Content_Types].xml', main.replace(/[^/]+$/, '_rels/$&.rels')])
      file.set(path, file.text(path).replace(/<[^<>]*calcChain[^<>]*\/>/g, ''));
  }
}
