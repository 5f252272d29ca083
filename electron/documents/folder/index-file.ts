/** The passages of every file, in SQLite. It is only a cache, which the app and the command may use at once. */
import { hash } from 'node:crypto';
import { closeSync, mkdirSync, openSync, readFileSync, rmSync } from 'node:fs';
import { dirname, sep } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { messageOf } from '../../../src/shared/errors';
import { isBusy, loadDriver, Sqlite, type Driver, type Value } from '../../system/sqlite';
import type { IndexedPassage, Passage } from '../passages';
import { readerFile } from '../reader-files';
import { statOf } from './tree';

export interface Extracted {
  path: string;
  stamp: string;
  /** Why it can't be read. */
  fault?: string;
  passages: IndexedPassage[];
}

/** Differs when a reader or a language of the scans does. An index of another format is built again. */
export function indexFormat(languages: string[]): number {
  const version = readFileSync(readerFile('version'), 'utf8');
  return parseInt(hash('sha256', [version, ...languages].join()).slice(0, 7), 16);
}

const TABLES = `
  CREATE TABLE files (id INTEGER PRIMARY KEY, path TEXT NOT NULL UNIQUE, folder TEXT NOT NULL, stamp TEXT NOT NULL, fault TEXT);
  CREATE INDEX files_by_folder ON files (folder);
  CREATE INDEX faulty_files ON files (path) WHERE fault IS NOT NULL;
  CREATE TABLE passages (id INTEGER PRIMARY KEY AUTOINCREMENT, file INTEGER NOT NULL REFERENCES files ON DELETE CASCADE,
    page INTEGER, sheet TEXT, line INTEGER, text TEXT NOT NULL);
  CREATE INDEX passages_by_file ON passages (file);
  CREATE VIRTUAL TABLE terms USING fts5 (text, name, content='', contentless_delete=1, tokenize='ascii');
  CREATE TRIGGER forget_terms AFTER DELETE ON passages BEGIN DELETE FROM terms WHERE rowid = old.id; END;
  CREATE TABLE vectors (id INTEGER PRIMARY KEY AUTOINCREMENT, passage INTEGER NOT NULL REFERENCES passages ON DELETE CASCADE,
    model TEXT NOT NULL, vector BLOB NOT NULL, UNIQUE (passage, model))`;

export const isDamage = (error: unknown): boolean =>
  /malformed|not a database|corrupt|no such (table|column)|vtable|file format|another format/i.test(messageOf(error));

/** A condition on `path` for these files and folders, and its values. */
export function within(scope: string[]): [string, ...string[]] {
  const values = scope.flatMap((path) => {
    const stem = path.endsWith(sep) ? path.slice(0, -1) : path;
    return [path, stem + sep, stem + String.fromCharCode(sep.charCodeAt(0) + 1)];
  });
  return [`(${scope.map(() => 'path = ? OR (path >= ? AND path < ?)').join(' OR ') || '0'})`, ...values];
}

export class IndexFile extends Sqlite {
  private readonly inode?: number;
  private version?: number;

  private constructor(
    driver: Driver,
    private readonly file?: string,
  ) {
    super(driver, file || ':memory:', { busyMs: 30_000 });
    this.inode = file ? statOf(file)?.ino : undefined;
  }

  /** A damaged file is replaced. If there can be no file, the index is kept in memory. */
  static async open(path: string | undefined, format: number, attempts = 50): Promise<IndexFile> {
    let index: IndexFile | undefined;
    try {
      if (path) {
        mkdirSync(dirname(path), { recursive: true });
        // It holds the documents' text, so it is for its owner only.
        if (!statOf(path)) closeSync(openSync(path, 'a', 0o600));
      }
      index = new IndexFile(await loadDriver(), path);
      index.setUp(format);
      return index;
    } catch (error) {
      if (!path) throw error;
      if (isDamage(error)) index?.discard();
      else index?.close();
      const mayPass = attempts > 0 && (isDamage(error) || isBusy(error));
      await delay(20);
      return IndexFile.open(mayPass ? path : undefined, format, attempts - 1);
    }
  }

  private setUp(wanted: number): void {
    this.share();
    const format = (): number => this.number('PRAGMA user_version');
    if (format() === wanted) return;
    this.transaction(() => {
      if (this.all('SELECT 1 FROM sqlite_schema').length === 0) this.exec(`${TABLES}; PRAGMA user_version = ${wanted}`);
      if (format() !== wanted) throw new Error('The index is in another format.');
    });
  }

  /** Closes and deletes it, unless another process has already put a new one in its place. */
  discard(): void {
    const { file: path } = this;
    const same = path && statOf(path)?.ino === this.inode;
    this.close();
    try {
      if (same) for (const ending of ['-wal', '-shm', '']) rmSync(path + ending, { force: true });
    } catch {
      // Windows keeps a file that another process has open. Opening it then fails, and memory is used.
    }
  }

  private number(sql: string, ...values: Value[]): number {
    return Number(Object.values(this.all<object>(sql, ...values)[0] ?? {})[0] ?? 0);
  }

  /** Since the last time that this was asked. True the first time. */
  changedElsewhere(): boolean {
    const before = this.version;
    this.version = this.number('PRAGMA data_version');
    return this.version !== before;
  }

  stampsIn(folder: string): Map<string, string> {
    const rows = this.all<{ path: string; stamp: string }>('SELECT path, stamp FROM files WHERE folder = ?', folder);
    return new Map(rows.map(({ path, stamp }) => [path, stamp]));
  }

  holds(path: string, stamp: string): boolean {
    return this.all('SELECT 1 FROM files WHERE path = ? AND stamp = ?', path, stamp).length > 0;
  }

  foldersIn(root: string): string[] {
    const [where, ...values] = within([root]);
    const rows = this.all<{ folder: string }>(`SELECT DISTINCT folder FROM files WHERE ${where}`, ...values);
    return rows.map(({ folder }) => folder);
  }

  remove(paths: string[]): void {
    if (paths.length > 0)
      this.transaction(() => paths.forEach((path) => this.all('DELETE FROM files WHERE path = ?', path)));
  }

  save(files: Extracted[]): void {
    if (files.length === 0) return;
    const insert = (sql: string, ...values: Value[]): number =>
      this.number(`INSERT INTO ${sql} RETURNING id`, ...values);
    this.transaction(() => {
      for (const { path } of files) this.all('DELETE FROM files WHERE path = ?', path);
      const rows = files.flatMap(({ path, stamp, fault = null, passages }) => {
        const file = insert('files VALUES (NULL, ?, ?, ?, ?)', path, dirname(path), stamp, fault);
        return passages.map(({ page = null, sheet = null, line = null, text, terms, nameTerms }) => [
          insert('passages VALUES (NULL, ?, ?, ?, ?, ?)', file, page, sheet, line, text),
          terms,
          nameTerms,
        ]);
      });
      // Last and together, since FTS5 writes out a segment whenever another kind of statement comes between.
      for (const row of rows) this.all('INSERT INTO terms (rowid, text, name) VALUES (?, ?, ?)', ...row);
    });
  }

  faults(scope: string[]): { path: string; fault: string }[] {
    const [where, ...values] = within(scope);
    const sql = `SELECT path, fault FROM files INDEXED BY faulty_files WHERE fault IS NOT NULL AND ${where}`;
    return this.all(sql, ...values);
  }

  /** The highest id. Ids only rise. */
  lastPassage(): number {
    return this.number('SELECT max(id) FROM passages');
  }

  countPassages(): number {
    return this.number('SELECT count(*) FROM passages');
  }

  /** How many passages have the term. */
  holders(term: string): number {
    return this.number('SELECT count(*) FROM terms WHERE terms MATCH ?', `"${term}"`);
  }

  /** The passages that have a term of each group, best and lowest BM25 score first. A file's name counts half. */
  matching(groups: string[][], scope: string[], limit: number): { id: number; score: number }[] {
    const [where, ...values] = within(scope);
    return this.all(
      `SELECT passages.id, bm25(terms, 1, 0.5) AS score FROM terms CROSS JOIN passages ON passages.id = terms.rowid
       CROSS JOIN files ON files.id = file WHERE terms MATCH ? AND ${where} ORDER BY score, passages.id LIMIT ?`,
      groups.map((terms) => `("${terms.join('" OR "')}")`).join(' AND '),
      ...values,
      limit,
    );
  }

  passage(id: number): { path: string; stamp: string; passage: Passage } | undefined {
    const [row] = this.all<Passage & { path: string; stamp: string }>(
      'SELECT path, stamp, page, sheet, line, text FROM passages JOIN files ON files.id = file WHERE passages.id = ?',
      id,
    );
    if (!row) return undefined;
    const { path, stamp, text, page, sheet, line } = row;
    return { path, stamp, passage: { ...(page ? { page } : sheet ? { sheet } : { line }), text } };
  }
}
