/** What the tables are called in SQL. */
import { badInput } from '../../../../src/shared/errors';
import { msg } from '../../../../src/shared/i18n';
import { baseName } from '../../../../src/shared/text';
import type { LoadedFile } from '../database';
import { bare, listed } from '../names';
import { labelOf } from '../notes';
import { quoteName } from '../../../../src/shared/sql';
import { valueOf, writtenOf, type Column, type Table } from '../table';
import { is, sqlOf, tablePlaces, type Token } from './tokens';

/** A column as a query sees it. */
export interface Field {
  name: string;
  type: Column['type'];
  sql: string;
  column: Column;
}

export interface NamedTable {
  /** The name that is shown, with underscores. */
  name: string;
  file: string;
  table: Table;
  fields: Field[];
  /** The names that it answers to, the best first. */
  names: string[];
}

const MAX_NAME_TOKENS = 24;

/** SQLite keeps the names that start with `sqlite_` for itself. */
const underscored = (text: string): string =>
  (text.normalize().match(/[\p{L}\p{M}\p{N}]+/gu) ?? ['data']).join('_').replace(/^(sqlite)_/i, '$1');
const withoutExtension = (path: string): string => path.replace(/(?<=[^/])\.\w+$/, '');

/** Where the value loses something, such as a remark or which currency it is, the text is a column too. */
function fieldsOf({ columns }: Table): Field[] {
  const taken = new Set(columns.map(({ name }) => name.toLowerCase()));
  return columns.flatMap((column) => {
    // SQLite gives no column of a view the name true or false.
    const field: Field = {
      name: column.name.replace(/^(true|false)$/i, '$1_'),
      type: column.type,
      sql: valueOf(column),
      column,
    };
    const name = `${underscored(column.name)}_text`;
    if ((column.wordy === 0 && column.units.length < 2) || taken.has(name.toLowerCase())) return [field];
    taken.add(name.toLowerCase());
    return [field, { name, type: 'text', sql: `${writtenOf(column)} COLLATE NOCASE`, column }];
  });
}

function tablesOf({ file, tables }: LoadedFile): NamedTable[] {
  const usable = tables.filter(({ columns }) => columns.length > 0);
  if (usable.length === 0) throw badInput(msg('tables.isEmpty', { file }));
  const withData = usable.filter(({ rows }) => rows > 0);
  const folders = file.split('/').slice(0, -1);
  const paths = [baseName(file), ...folders.map((_, at) => [...folders.slice(-at - 1), baseName(file)].join('/'))];
  const ofFile = paths.flatMap((path) => [withoutExtension(path), path]);
  return usable.map((table) => {
    const places = [
      table.title,
      labelOf(table),
      table === usable.find(({ name }) => name === table.name) ? table.name : undefined,
    ];
    const ofSheet = [...new Set(places)].flatMap((place) =>
      place === undefined ? [] : ofFile.map((name) => `${name} ${place}`),
    );
    const own = table === (withData[0] ?? usable[0]) ? ofFile : [];
    // Among several sheets, the name of each says what it holds.
    const [first, second] = own.length > 0 && withData.length < 2 ? [own, ofSheet] : [ofSheet, own];
    return { name: '', file, table, fields: fieldsOf(table), names: [...first, ...second].map(underscored) };
  });
}

export class Catalog {
  readonly tables: NamedTable[];
  /** By the letters and digits of a name. */
  private readonly byName = new Map<string, NamedTable[]>();

  constructor(files: LoadedFile[]) {
    this.tables = files.flatMap(tablesOf);
    for (const table of this.tables) for (const name of table.names) this.add(name, table);
    for (const table of this.tables) {
      let name = table.names.find((each) => this.meant(each).length === 1);
      for (let copy = 1; name === undefined; copy++)
        if (this.meant(`${table.names[0]}_${copy}`).length === 0) name = underscored(`${table.names[0]}_${copy}`);
      this.add((table.name = name), table);
    }
    // A sheet also answers to its own name, where no file does.
    const own = this.tables.map((sheet) => ({ sheet, name: sheet.table.title ?? sheet.table.name ?? '' }));
    for (const { sheet, name } of own.filter((one) => bare(one.name) && this.meant(one.name).length === 0))
      this.add(name, sheet);
  }

  /** Without the sheets that hold only a title, unless the file has no others. */
  get shown(): NamedTable[] {
    const hasData = (file: string): boolean => this.tables.some((each) => each.file === file && each.table.rows > 0);
    return this.tables.filter(({ file, table }) => table.rows > 0 || !hasData(file));
  }

  /** Quotes a name of several tokens in a FROM clause, such as `sales.csv` or `Accounts 2025`. */
  quoteNames(tokens: Token[]): Token[] {
    const quoted: Token[] = [];
    const places = tablePlaces(tokens);
    for (let at = 0; at < tokens.length; at++) {
      const length = places[at] ? this.nameLength(tokens.slice(at, at + MAX_NAME_TOKENS)) : 0;
      const token = tokens[at]!;
      if (length === 0) quoted.push(token);
      else {
        const written = sqlOf(tokens.slice(at, at + length)).slice(token.before.length);
        const [meant, ...others] = this.meant(written);
        // Columns are then qualified by the name that is shown, as in `sales.Amount`.
        const value = length > 1 && others.length === 0 ? meant!.name : written;
        quoted.push({ kind: 'name', text: quoteName(value), value, before: token.before || ' ' });
        at += length - 1;
      }
    }
    return quoted;
  }

  /** The tables that a query names, by each spelling that it uses. */
  namedIn(tokens: Token[]): Map<string, NamedTable> {
    const found = new Map<string, NamedTable>();
    const places = tablePlaces(tokens);
    tokens.forEach(({ kind, value }, at) => {
      const placed = places[at];
      if (kind === 'sign' || !(placed || (is(tokens[at - 1], '(', 'IN') && kind !== 'number'))) return;
      const meant = this.meant(value);
      if (meant.length === 1) found.set(value, meant[0]!);
      if (meant.length < 2 || !placed) return;
      const choices = listed(meant.map(({ name, file }) => `${quoteName(name)} (${file})`));
      throw badInput(msg('tables.severalTablesCalled', { value, choices }));
    });
    return found;
  }

  private meant(name: string): NamedTable[] {
    return this.byName.get(bare(name)) ?? [];
  }

  private add(name: string, table: NamedTable): void {
    this.byName.set(bare(name), [...new Set([...this.meant(name), table])]);
  }

  /** How many of these tokens are a table's name without quotes. */
  private nameLength(tokens: Token[]): number {
    let longest = 0;
    for (const [at, token] of tokens.entries()) {
      if (token.kind === 'name' || token.kind === 'string' || is(token, ',', '(', ')')) break;
      // A word after a whole name is its alias, or a keyword.
      if (longest === at && at > 0 && token.before && /^\p{L}/u.test(token.text)) break;
      if (token.kind !== 'sign' && this.meant(sqlOf(tokens.slice(0, at + 1))).length > 0) longest = at + 1;
    }
    return longest;
  }
}
