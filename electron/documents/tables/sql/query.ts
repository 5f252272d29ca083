/** `query_tables`: runs a SELECT on the files' tables, or describes them. */
import { badInput, messageOf, msgOf } from '../../../../src/shared/errors';
import { joinMsgs, msg } from '../../../../src/shared/i18n';
import { formatBytes } from '../../../../src/shared/text';
import type { Place } from '../../../../src/shared/document-parts';
import type { LoadedFile, TableDatabase } from '../database';
import { placeOf } from '../notes';
import { quoteName } from '../../../../src/shared/sql';
import { exactly, precisionOf, withoutNoise, type Precision } from './arithmetic';
import { Catalog, type Field, type NamedTable } from './catalog';
import { withSqliteDates } from './dialects';
import { misplacedIn, withColumnsMended, type Misplaced } from './misplaced';
import { profileOf } from './profile';
import { withNamesQuoted } from './quoting';
import { selectIn } from './statement';
import { is, isAdded, sqlOf, type Token } from './tokens';
import { MAX_ROWS, misplacedLine, noteLines, resultLines, tableLines, valueLines, type Shown } from './wording';

interface TableSummary {
  /** This and the columns' names are without the quotes that they may need in SQL. */
  name: string;
  file: string;
  rows: number;
  /** Sums and counts, in words. */
  totals: string[];
  columns: { name: string; type: 'TEXT' | 'NUMBER' | 'DATE' }[];
}

export interface SqlResult {
  text: string;
  /** One for each file that took part. */
  places: (Place & { file: string })[];
  columns?: string[];
  rows?: Shown[][];
  /** Why a query may have found nothing. */
  misplaced?: Misplaced[];
  /** The query with those columns put right. */
  mended?: string;
  tables?: TableSummary[];
}

const MAX_CELL_CHARS = 10_000;
const SAMPLES = { description: 3, error: 2 };

function placesOf(tables: NamedTable[]): SqlResult['places'] {
  const firsts = tables.filter(({ file }, at) => tables.findIndex((other) => other.file === file) === at);
  return firsts.map(({ file, table }) => ({ file, ...placeOf(table) }));
}

export function describeTables(database: TableDatabase, files: LoadedFile[]): SqlResult {
  if (files.length === 0) throw badInput(msg('tables.givePathsTablesSql'));
  const { shown } = new Catalog(files);
  const profiles = shown.map((each) => profileOf(database, each));
  const lines = shown.flatMap((each, at) => [
    ...tableLines(database, each, SAMPLES.description),
    ...profiles[at]!.values,
    ...profiles[at]!.totals,
    ...noteLines(database, each, each.fields),
  ]);
  const tables = shown.map(({ name, file, table, fields }, at) => ({
    name,
    file,
    rows: table.rows,
    totals: profiles[at]!.totals,
    columns: fields.map((field) => ({
      name: field.name,
      type: field.type.toUpperCase() as Uppercase<Field['type']>,
    })),
  }));
  return { text: lines.join('\n'), places: placesOf(shown), tables };
}

function shownOf(value: unknown, precision: Precision): Shown {
  if (typeof value === 'bigint') return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  if (typeof value === 'number') return Number.isFinite(value) ? withoutNoise(value, precision) : String(value);
  if (value instanceof Uint8Array) return `(${formatBytes(value.length)} of binary data)`;
  return typeof value === 'string' ? value.slice(0, MAX_CELL_CHARS) : null;
}

/** The first rows, and how many there are. Counting them all is also what shows a query to be endless. */
function run(
  database: TableDatabase,
  tokens: Token[],
  precision: Precision,
  most: number,
): { columns: string[]; rows: Shown[][]; total: number } {
  // The query as it was written gives the errors and the headings that its author expects.
  const columns = database
    .prepare(sqlOf(tokens))
    .columns()
    .map(({ name }) => name);
  const sql = sqlOf(exactly(tokens));
  const statement = database.prepare(`SELECT * FROM (${sql}\n) LIMIT ${most + 1}`);
  statement.setReturnArrays(true);
  statement.setReadBigInts(true);
  const rows = (statement.all() as unknown[][]).map((row) => row.map((value) => shownOf(value, precision)));
  const [total] = rows.length > most ? database.row<[number]>(`SELECT count(*) FROM (${sql}\n)`) : [rows.length];
  return { columns, rows: rows.slice(0, most), total };
}

/** Runs `work` with a view for each name, and with nothing to write to. */
function withViews<T>(database: TableDatabase, views: Map<string, NamedTable>, work: () => T): T {
  database.exec('BEGIN');
  try {
    for (const [name, { table, fields }] of views) {
      const columns = fields.map((field) => `${field.sql} AS ${quoteName(field.name)}`);
      database.exec(`CREATE TEMP VIEW IF NOT EXISTS ${quoteName(name)} AS SELECT ${columns.join()} FROM ${table.id}`);
    }
    database.exec('PRAGMA query_only = ON');
    return work();
  } finally {
    // Some errors end the transaction, and the savepoint then opens one to roll back.
    database.exec('PRAGMA query_only = OFF; SAVEPOINT open; ROLLBACK');
  }
}

function fieldsIn({ fields }: NamedTable, tokens: Token[]): Field[] {
  const names = new Set(tokens.filter(({ kind }) => kind !== 'string').map(({ value }) => value.toLowerCase()));
  return fields.filter(({ name }) => names.has(name.toLowerCase()));
}

/** With `most`, the result has all the rows, and a query with more is refused. */
export function querySql(database: TableDatabase, files: LoadedFile[], sql: string, most?: number): SqlResult {
  const catalog = new Catalog(files);
  const tokens = withNamesQuoted(database, catalog, withSqliteDates(selectIn(sql)));
  const views = catalog.namedIn(tokens);
  const used = [...new Set(views.values())];
  const takesAll = tokens.some((token, at) => is(token, '*') && is(tokens[at - 1], 'SELECT', 'DISTINCT', ',', '.'));
  const touched = (table: NamedTable): Field[] => (takesAll ? table.fields : fieldsIn(table, tokens));
  const precision = precisionOf(
    used.flatMap(touched).map(({ column }) => column),
    tokens,
  );
  database.exact = (value) => withoutNoise(value, precision);

  let result: ReturnType<typeof run>;
  try {
    result = withViews(database, views, () => run(database, tokens, precision, most ?? MAX_ROWS));
  } catch (error) {
    const tables = catalog.shown.flatMap((table) => tableLines(database, table, SAMPLES.error));
    const advice = files.length === 0 && /no such table/.test(messageOf(error)) ? [msg('tables.giveFilePaths')] : [];
    throw badInput(joinMsgs([msg('tables.sqlError', { cause: msgOf(error) }), ...advice, ...tables], '\n'));
  }
  if (most && result.total > most) throw badInput(msg('tables.queryGivesOver', { limit: most }));
  const { lines, shown } = resultLines({ ...result, rows: result.rows.slice(0, MAX_ROWS) }, precision.scale);
  // A sum or count of no rows is still a row.
  const foundNothing =
    result.total === 0 ||
    (result.total === 1 && result.rows[0]!.every((value) => !value) && tokens.some((token) => is(token, 'WHERE')));
  const added = tokens.filter((_, at) => isAdded(tokens, at));
  if (foundNothing) lines.push(...used.flatMap((table) => valueLines(database, table, fieldsIn(table, tokens))));
  const misplaced = foundNothing ? used.flatMap((table) => misplacedIn(database, table, tokens)) : [];
  lines.push(...misplaced.map((one) => misplacedLine(database, one)));
  lines.push(...used.flatMap((table) => noteLines(database, table, touched(table), fieldsIn(table, added))));
  return {
    text: lines.join('\n'),
    places: placesOf(used),
    columns: result.columns,
    rows: result.rows.slice(0, most ?? shown),
    ...(misplaced.length > 0 && { misplaced, mended: withColumnsMended(tokens, misplaced) }),
  };
}
