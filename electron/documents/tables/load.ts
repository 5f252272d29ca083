/** Streams a sheet into a table. */
import { msg } from '../../../src/shared/i18n';
import { Sqlite, type Statement, type Value } from '../../system/sqlite';
import { SPLIT_IT, Unreadable } from '../limits';
import { CellReader } from './cells';
import { isPlaceholder, planColumns, type ColumnPlan } from '../sheets/columns';
import { layoutOf, walkBody, type Layout } from '../sheets/layout';
import { filled, type Row, type SheetStream } from '../sheets/sheet';
import { HIDDEN_COLUMN, type Table } from './table';
import { mayBeTotal, Totals } from '../sheets/totals';

/** SQLite has room for 2,000, and a column may take two. */
const MAX_COLUMNS = 990;
const VALUES_PER_INSERT = 1000;
const WITNESSES_PER_COLUMN = 20;

/** Inserts many rows with each statement, since a call into SQLite costs more than a row does. */
class Inserter {
  private readonly values: Value[];
  private filled = 0;
  private full?: Statement;

  constructor(
    private readonly database: Sqlite,
    private readonly table: string,
    private readonly width: number,
  ) {
    this.values = new Array<Value>(Math.ceil(VALUES_PER_INSERT / width) * width).fill(null);
  }

  push(value: Value): void {
    this.values[this.filled++] = value;
    if (this.filled < this.values.length) return;
    (this.full ??= this.prepare()).run(...this.values);
    this.filled = 0;
  }

  finish(): void {
    if (this.filled > 0) this.prepare().run(...this.values.slice(0, this.filled));
  }

  private prepare(): Statement {
    const row = `(${Array(this.width).fill('?').join()})`;
    return this.database.prepare(
      `INSERT INTO ${this.table} VALUES ${Array(this.filled / this.width)
        .fill(row)
        .join()}`,
    );
  }
}

function definitionsOf({ index, type }: ColumnPlan): string[] {
  const value = `v${index} ${type === 'number' ? 'NUMERIC' : 'TEXT COLLATE NOCASE'}`;
  return type === 'text' ? [value] : [value, `w${index} TEXT`];
}

/** Fills the table by a plan. The witnesses are rows that may show the plan to be wrong. */
function fill(
  database: Sqlite,
  id: string,
  sheet: SheetStream,
  layout: Layout,
  plans: ColumnPlan[],
): { table: Table; witnesses: Row[] } {
  const definitions = ['line INTEGER', ...plans.flatMap(definitionsOf)];
  database.exec(`DROP TABLE IF EXISTS ${id}; CREATE TABLE ${id} (${definitions.join()})`);
  const inserter = new Inserter(database, id, definitions.length);
  const readers = plans.map((plan) => new CellReader(plan));
  const totals = new Totals();
  const table: Table = {
    id,
    name: sheet.name,
    title: sheet.title,
    hidden: sheet.hidden,
    columns: [],
    rows: 0,
    firstLine: 1,
    totals: 0,
    notes: 0,
  };
  table.units = layout.units && filled(layout.units).map(({ text }) => text);
  const headerWidth = sheet.name === undefined && layout.header ? layout.header.cells.length : Infinity;
  // The first cells of every column are witnesses, since the sample may have had none.
  const met: number[] = [];
  const witnesses = new Set<Row>();

  table.notes = walkBody(sheet, layout, (row, below) => {
    if (!sheet.bare && totals.isTotal(row, below)) return void table.totals++;
    const { cells, line } = row;
    if (table.rows++ === 0) table.firstLine = line;
    if (row.hidden) table.hiddenRows = (table.hiddenRows ?? 0) + 1;
    for (let index = 0; index < cells.length; index++) {
      const cell = cells[index];
      if (!cell) continue;
      if (index >= headerWidth) table.longLine ??= line;
      if (met[index] === WITNESSES_PER_COLUMN || isPlaceholder(cell.text)) continue;
      met[index] = (met[index] ?? 0) + 1;
      witnesses.add(row);
    }
    inserter.push(line);
    for (const reader of readers) {
      const { index, type } = reader.plan;
      const cell = cells[index];
      if (type === 'text') inserter.push(cell ? cell.text : null);
      else {
        const value = cell ? reader.read(cell, row) : null;
        if (typeof value === 'number') totals.add(index, value);
        inserter.push(value);
        inserter.push(cell ? reader.written : null);
      }
    }
  });
  inserter.finish();
  table.differingTotal =
    totals.differing &&
    filled(totals.differing)
      .map(({ text, shown }) => shown ?? text)
      .join(' | ');
  table.columns = readers.map(({ plan, facts }) => ({ ...plan, ...facts }));
  return { table, witnesses: [...witnesses, ...readers.flatMap((reader) => [...reader.witnesses.values()])] };
}

/** So that a query can leave out what a filter has hidden. */
function withHiddenColumn(sheet: SheetStream, layout: Layout): { sheet: SheetStream; layout: Layout } {
  const rows = sheet.name === undefined ? [] : [...sheet.batches()].flat();
  if (!layout.header || !rows.some(({ hidden }) => hidden)) return { sheet, layout };
  const column = rows.reduce((most, { cells }) => Math.max(most, cells.length), 0);
  const withCell = (row: Row, text: string): Row => ({
    ...row,
    cells: Object.assign([...row.cells], { [column]: { text } }),
  });
  const marked = (row: Row): Row =>
    filled(row).length > 1 && !mayBeTotal(row) ? withCell(row, row.hidden ? 'yes' : 'no') : row;
  const all = rows.map(marked);
  return {
    sheet: { ...sheet, batches: () => [all] },
    layout: { ...layout, header: withCell(layout.header, HIDDEN_COLUMN), sample: layout.sample.map(marked) },
  };
}

const readingOf = (plans: ColumnPlan[]): string =>
  JSON.stringify(plans.map(({ index, type, mark, order, serial }) => [index, type, serial, mark, order]));

/** The first rows settle how the columns are read. If a later row shows otherwise, the sheet is read once more. */
export function loadSheet(database: Sqlite, id: string, source: SheetStream, file: string): Table {
  const { sheet, layout } = withHiddenColumn(source, layoutOf(source));
  const sample = layout.sample.filter((row) => sheet.bare || !mayBeTotal(row));
  const planFrom = (rows: Row[]): ColumnPlan[] => {
    // Rows are made anew for each pass, so a line tells them apart.
    const plans = planColumns(layout, [...new Map(rows.map((row) => [row.line, row])).values()]);
    if (plans.length > MAX_COLUMNS)
      throw new Unreadable(file, msg('tables.hasOverColumns', { maxColumns: MAX_COLUMNS }), SPLIT_IT);
    return plans;
  };
  const first = planFrom(sample);
  const { table, witnesses } = fill(database, id, sheet, layout, first);
  const mostlyText = table.columns.filter(({ values, wordy }) => wordy > values).map(({ index }) => index);
  const plans = planFrom([...sample, ...witnesses]).map((plan): ColumnPlan =>
    mostlyText.includes(plan.index) ? { ...plan, type: 'text', serial: false } : plan,
  );
  if (readingOf(plans) !== readingOf(first)) return fill(database, id, sheet, layout, plans).table;
  return { ...table, columns: table.columns.map((column, at) => ({ ...column, ...plans[at] })) };
}
