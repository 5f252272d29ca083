import { runJob, type Place } from '../jobs';
import type { ExportRequest } from './export';
import type { ImportCounts } from './import';

/** Without `ids`, every chat. The file appears whole or not at all. */
export function exportChats({ ids, format, path, ...place }: Place & ExportRequest): Promise<{ exported: number }> {
  return runJob(place, 'export', { ids, format, path });
}

/** Adds what a JSON export has and the database lacks. A bad file is refused before anything is written. */
export function importChats({ path, ...place }: Place & { path: string }): Promise<ImportCounts> {
  return runJob(place, 'import', path);
}
