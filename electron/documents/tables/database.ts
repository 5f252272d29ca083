/** The SQLite database that holds the files that were queried last. */
import { loadDriver, Sqlite, type Value } from '../../system/sqlite';
import { readSheets } from '../formats';
import { readDate, type DateOrder } from '../../../src/shared/values/dates';
import { toNumber } from '../../../src/shared/values/decimal';
import { loadSheet } from './load';
import { plain } from './names';
import { readNumber, type DecimalMark } from '../../../src/shared/values/numbers';
import type { Table } from './table';

export interface TableFile {
  /** The path as it is shown. */
  file: string;
  real: string;
  /** Differs when the file has changed. */
  stamp: string;
  encoding?: string;
}

export interface LoadedFile {
  file: string;
  tables: Table[];
}

const KEPT_FILES = 8;
const CACHE_KILOBYTES = 32_000;
const MAX_KNOWN_TEXTS = 10_000;

/** What `query_table` needs to compare cells as people do, and to read one another way. */
function addFunctions(database: Sqlite): void {
  const known = new Map<Value, string>();
  database.define('plain', (text) => {
    if (known.size > MAX_KNOWN_TEXTS) known.clear();
    if (!known.has(text)) known.set(text, plain(String(text ?? '')));
    return known.get(text)!;
  });
  database.define('number_in', (text, mark) => {
    const number = readNumber(String(text ?? ''));
    const exact = number && (number[mark as DecimalMark] ?? number['.'] ?? number[',']);
    return exact ? toNumber(exact) : null;
  });
  // Models write these, as other databases have them.
  for (const [at, name] of ['year', 'month', 'day'].entries())
    database.define(name, (date) => Number(/^(\d{4})-(\d\d)-(\d\d)/.exec(String(date))?.[at + 1]) || null);
  database.define('hours', (duration) => {
    const [, sign, hours, minutes, seconds = 0] = /^(-?)(\d+):(\d\d)(?::(\d\d))?$/.exec(String(duration)) ?? [];
    return hours ? Number(`${sign}1`) * (Number(hours) + Number(minutes) / 60 + Number(seconds) / 3600) : null;
  });
  database.define('unit_in', (text) => readNumber(String(text ?? ''))?.unit ?? null);
  database.define('date_in', (text, order) => {
    const date = readDate(String(text ?? ''));
    return date?.[order as DateOrder] ?? date?.day ?? date?.month ?? null;
  });
}

export class TableDatabase extends Sqlite {
  private readonly files = new Map<string, { stamp: string; tables: Table[] }>();
  private made = 0;

  /** What the SQL function `exact` does to a float. */
  exact: (value: number) => number = (value) => value;

  static async open(): Promise<TableDatabase> {
    const database = new TableDatabase(await loadDriver(), '');
    // Sorting stays in memory, which is watched, so that an endless query can't fill the disk.
    database.exec(`PRAGMA temp_store = MEMORY; PRAGMA cache_size = -${CACHE_KILOBYTES}; PRAGMA journal_mode = MEMORY`);
    database.define('exact', (value) => (typeof value === 'number' ? database.exact(value) : value));
    addFunctions(database);
    return database;
  }

  /** `reading` is told of each file that has to be read. */
  async load(wanted: TableFile[], reading?: (file: string) => void): Promise<LoadedFile[]> {
    const loaded: LoadedFile[] = [];
    for (const { file, real, stamp, encoding } of wanted) {
      if (this.files.get(real)?.stamp !== stamp) {
        reading?.(file);
        this.drop(real);
      }
      const tables = this.files.get(real)?.tables ?? (await this.read(file, real, encoding));
      this.files.delete(real);
      this.files.set(real, { stamp, tables });
      loaded.push({ file, tables });
    }
    for (const real of [...this.files.keys()].slice(0, -Math.max(KEPT_FILES, wanted.length))) this.drop(real);
    return loaded;
  }

  rows<Row extends unknown[] = Value[]>(sql: string): Row[] {
    const statement = this.prepare(sql);
    statement.setReturnArrays(true);
    return statement.all() as Row[];
  }

  /** For a query that always gives a row. */
  row<Row extends unknown[]>(sql: string): Row {
    return this.rows<Row>(sql)[0]!;
  }

  private async read(file: string, real: string, encoding?: string): Promise<Table[]> {
    const sheets = await readSheets(file, real, encoding);
    return this.transaction(() => sheets.map((sheet) => loadSheet(this, `"#${++this.made}"`, sheet, file)));
  }

  private drop(real: string): void {
    for (const { id } of this.files.get(real)?.tables ?? []) this.exec(`DROP TABLE ${id}`);
    this.files.delete(real);
  }
}
