/** What the table reader says about a file. */
import { isTable } from '../../shared/file-types';
import { isObject } from '../../shared/json';
import { textOf } from '../../shared/tools';
import type { Turn } from '../turn';
import { look } from './quiet-calls';

export interface TableFile {
  path: string;
  /** Its columns, first rows and totals, for writing a query. */
  about: string;
  /** In SQL, one for each sheet. */
  names: string[];
  rows: number;
  totals: string[];
}

type Summary = { name: string; rows: number; totals: string[] };

export const mayBeTable = (path: string): boolean => isTable(path) || path.endsWith('.json');

/** Those of the files that hold a table. */
export async function tablesAmong(turn: Turn, paths: string[]): Promise<TableFile[]> {
  const found: TableFile[] = [];
  for (const path of paths.filter(mayBeTable)) {
    const result = await look(turn, 'query', { paths: [path] });
    if (!result) continue;
    const { structuredContent: data } = result;
    const tables = (isObject(data) && Array.isArray(data.tables) ? data.tables : []) as Partial<Summary>[];
    found.push({
      path,
      about: textOf(result, { structured: false }),
      names: tables.flatMap(({ name }) => name ?? []),
      rows: tables.reduce((sum, { rows = 0 }) => sum + rows, 0),
      totals: tables.flatMap(({ totals = [] }) => totals),
    });
  }
  return found;
}
