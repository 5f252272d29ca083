import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { TableDatabase, type LoadedFile } from '../../electron/documents/tables/database';
import { xlsxOf } from './documents';

/** Text or bytes, or the sheets of a workbook. */
type Content = string | Uint8Array | Parameters<typeof xlsxOf>[0];

export const database = await TableDatabase.open();

/** Gives `use` the path of a file that lasts as long as it runs. */
export async function withFile<T>(content: Content, use: (path: string) => Promise<T>): Promise<T> {
  const folder = mkdtempSync(join(tmpdir(), 'wrenchy-table-'));
  const path = join(folder, 'file');
  writeFileSync(path, typeof content === 'string' || content instanceof Uint8Array ? content : xlsxOf(content));
  return use(path).finally(() => rmSync(folder, { recursive: true }));
}

export async function load(files: Record<string, Content>): Promise<LoadedFile[]> {
  const loaded: LoadedFile[] = [];
  for (const [file, content] of Object.entries(files))
    loaded.push(...(await withFile(content, (real) => database.load([{ file, real, stamp: '' }]))));
  return loaded;
}
