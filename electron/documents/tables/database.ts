/** The SQLite database that holds the files that were queried last. */
import { loadDriver, type Handle, type Value } from '../../system/sqlite';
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
function addFunctions(handle: Handle): void {
  const known = new Map<Value, string>();
  handle.function('plain', (text) => {
    if (known.size > MAX_KNOWN_TEXTS) known.clear();
    if (!known.has(text)) known.set(text, plain(String(text ?? '')));
    return known.get(text)!;
  });
  handle.function('number_in', (text, mark) => {
    const number = readNumber(String(text ?? ''));
    const exact = number && (number[mark as DecimalMark] ?? number['.'] ?? number[',']);
    return exact ? toNumber(exact) : null;
  });
  // Models write these, as other databases have them.
  for (const [at, name] of ['year', 'month', 'day'].entries())
    handle.function(name, (date) => Number(/^(\d{4})-(\d\d)-(\d\d)/.exec(String(date))?.[at + 1]) || null);
  handle.function('hours', (duration) => {
    const [, sign, hours, minutes, seconds = 0] = /^(-?)(\d+):(\d\d)(?::(\d\d))?$/.exec(String(duration)) ?? [];
    return hours ? Number(`${sign}1`) * (Number(hours) + Number(minutes) / 60 + Number(seconds) / 3600) : null;
  });
  handle.function('unit_in', (text) => readNumber(String(text ?? ''))?.unit ?? null);
  handle.function('date_in', (text, order) => {
    const date = readDate(String(text ?? ''));
    return date?.[order as DateOrder] ?? date?.day ?? date?.month ?? null;
  });
}

export class TableDatabase {
  private readonly files = new Map<string, { stamp: string; tables: Table[] }>();
  private made = 0;

  /** What the SQL function `exact` does to a float. */
  exact: (value: number) => number = (value) => value;

  private constructor(readonly handle: Handle) {
    handle.function('exact', (value) => (typeof value === 'number' ? this.exact(value) : value));
  }

  static async open(): Promise<TableDatabase> {
    // Without a name, what outgrows the cache goes to a file that only this process can reach and that ends with it.
    const handle = new (await loadDriver()).DatabaseSync('');
    // Sorting stays in memory, which is watched, so that an endless query can't fill the disk.
    handle.exec(`PRAGMA temp_store = MEMORY; PRAGMA cache_size = -${CACHE_KILOBYTES}; PRAGMA journal_mode = MEMORY`);
    addFunctions(handle);
    return new TableDatabase(handle);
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
    const statement = this.handle.prepare(sql);
    statement.setReturnArrays(true);
    return statement.all() as Row[];
  }

  /** For a query that always gives a row. */
  row<Row extends unknown[]>(sql: string): Row {
    return this.rows<Row>(sql)[0]!;
  }

  private async read(file: string, real: string, encoding?: string): Promise<Table[]> {
    const sheets = await readSheets(file, real, encoding);
    this.handle.exec('BEGIN');
    try {
      const tables = sheets.map((sheet) => loadSheet(this.handle, `"#${++this.made}"`, sheet, file));
      this.handle.exec('COMMIT');
      return tables;
    } catch (error) {
      // After a full disk SQLite has rolled back by itself, and would refuse to do so again.
      this.handle.exec('SAVEPOINT open; ROLLBACK');
      throw error;
    }
  }

  private drop(real: string): void {
    for (const { id } of this.files.get(real)?.tables ?? []) this.handle.exec(`DROP TABLE ${id}`);
    this.files.delete(real);
  }
}
