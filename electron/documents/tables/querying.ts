/** The table tools, from paths in the chosen folders to a result with its sources. */
import { open } from 'node:fs/promises';
import { badInput } from '../../../src/shared/errors';
import { msg } from '../../../src/shared/i18n';
import type { Chart } from '../../../src/shared/products';
import { checkIsFile, inaccessible, stampOf, type Cited, type Entry, type Folders } from '../folder/chosen-folders';
import { chartOf } from './chart';
import type { TableFile } from './database';
import type { TableQuery } from './single/answer';
import type { SheetSummary } from './single/query';
import type { SqlResult } from './sql/query';
import type { TableProcess } from './table-process';

const ARGUMENTS = ['path', 'operation', 'sheet', 'column', 'where', 'group_by', 'encoding'];
const CONDITION_KEYS = ['column', 'op', 'value'];

/** An answer that ignored `limit` or `order_by` would pass for the one that was asked for. */
function checkKeys(given: object, known: string[], owner: string): void {
  const unknown = Object.keys(given).filter((key) => !known.includes(key));
  if (unknown.length === 0) return;
  throw badInput(
    msg('tables.noArgumentArguments', {
      owner,
      unknown: unknown.map((key) => `"${key}"`).join(' or '),
      known: known.join(', '),
    }),
  );
}

async function fileOf(entry: Entry, encoding?: string): Promise<TableFile> {
  const { real, stats, source } = entry;
  checkIsFile(entry);
  const opened = await open(real).catch((error: Error) => Promise.reject(inaccessible(source.file, error)));
  await opened.close();
  // A program that replaces a file may keep its size and time.
  return {
    file: source.file,
    real,
    stamp: `${stampOf(stats)} ${stats.ctimeMs} ${stats.ino} ${encoding}`,
    encoding: encoding || undefined,
  };
}

export class Querying {
  constructor(
    private readonly folders: Folders,
    private readonly process: TableProcess,
  ) {}

  async queryTables(
    { paths, sql, encoding }: { paths: string[]; sql?: string; encoding?: string },
    signal: AbortSignal,
    job: 'sql' | 'chart' = 'sql',
  ): Promise<Cited & Omit<SqlResult, 'places'>> {
    const named = await Promise.all(paths.map((path) => this.folders.entry(path)));
    const entries = new Map(named.map((entry) => [entry.source.file, entry]));
    const files = await Promise.all([...entries.values()].map((entry) => fileOf(entry, encoding)));
    // Models fill in an empty text for an argument that they don't need.
    const query = sql?.trim() ? sql : undefined;
    const { places, ...result } = await this.process.run({ job, files, query }, signal);
    // A description is no evidence for an answer, so its sources carry no text to cite.
    const evidence = query && { text: result.text };
    return {
      ...result,
      sources: places.map((place) => ({ ...entries.get(place.file)!.source, ...place, ...evidence })),
    };
  }

  async chartTable(
    { type = 'bar', title, ...query }: { paths: string[]; sql: string } & Partial<Pick<Chart, 'type' | 'title'>>,
    signal: AbortSignal,
  ): Promise<Cited & { chart: Chart }> {
    const { text, sources, columns = [], rows = [] } = await this.queryTables(query, signal, 'chart');
    return { text, sources, chart: chartOf({ type, title, columns, rows }) };
  }

  async queryTable(
    request: TableQuery & { path: string; encoding?: string },
    signal: AbortSignal,
  ): Promise<Cited & { sheets?: SheetSummary[] }> {
    const { path, encoding, ...query } = request;
    const entry = await this.folders.entry(path);
    checkKeys(request, ARGUMENTS, 'query_table');
    for (const condition of query.where ?? []) checkKeys(condition, CONDITION_KEYS, 'A condition');
    const { text, places, sheets } = await this.process.run(
      { job: 'table', files: [await fileOf(entry, encoding)], query },
      signal,
    );
    return { text, sheets, sources: places.map((place) => ({ ...entry.source, ...place, ...(!sheets && { text }) })) };
  }
}
