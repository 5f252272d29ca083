import { resolve } from 'node:path';
import type { ChangedFile, HistoryEntry } from '../../src/shared/changes';
import { clip, count, formatBytes } from '../../src/shared/text';
import { Bounds } from '../folders/bounds';
import { historyOf, spaceOf } from '../changes/history';
import { expandHome } from '../system/paths';
import type { Session } from './session';
import { note, print } from './terminal';

export interface HistoryOptions {
  json?: boolean;
  limit?: number;
  all?: boolean;
}

const USUAL = { turns: 20, files: 8 };
const VERBS = { create: 'Created', edit: 'Edited', move: 'Moved', delete: 'Deleted', mkdir: 'Made' };

/** A turn's or call's id cut to eight characters, with a file's number kept. */
export const shortId = (id: string): string => id.replace(/^([^:]{8})[^:]*/, '$1');

export function titleOf({ request, counts }: HistoryEntry): string {
  if (request) return `"${clip(request.replace(/\s+/g, ' '), 80)}"`;
  const kinds = Object.entries(counts) as [ChangedFile['kind'], number][];
  return kinds
    .map(([kind, amount]) => `${VERBS[kind]} ${count(amount, kind === 'mkdir' ? 'folder' : 'file')}`)
    .join(', ');
}

function linesOf(entry: HistoryEntry, maxFiles: number): string[] {
  const { id, at, state, files, folders } = entry;
  const when = new Date(at).toLocaleString('sv').slice(0, 16);
  return [
    `${shortId(id)}  ${when}  ${titleOf(entry)}${state === 'made' ? '' : ` (${state.replace('-', ' ')})`}`,
    `  in ${folders.join(', ')}`,
    ...files.slice(0, maxFiles).map((file) => {
      const mark = file.undone && state !== 'undone' ? ' (undone)' : '';
      return `  ${shortId(file.id)}  ${VERBS[file.kind]} ${file.path}${file.to ? ` to ${file.to}` : ''}${mark}`;
    }),
    ...(files.length > maxFiles ? [`  and ${count(files.length - maxFiles, 'more file')}`] : []),
  ];
}

/** With a path, only the changes to that file or in that folder. */
export async function history(
  { services }: Session,
  path: string | undefined,
  options: HistoryOptions,
): Promise<number> {
  const [folder] = path ? Bounds.of([resolve(expandHome(path))]).folders : [];
  const limit = options.limit ?? (options.json || options.all ? undefined : USUAL.turns);
  const { entries, more } = await historyOf(services, { folder, limit });
  if (options.json) {
    const shown = entries.map(({ target, counts, total, at, ...entry }) => ({
      ...entry,
      at: new Date(at).toISOString(),
    }));
    return (print(`${JSON.stringify(shown)}\n`), 0);
  }
  if (entries.length === 0)
    return (note(path ? `Wrenchy has changed nothing at ${folder}.` : 'Wrenchy has changed no files.'), 0);
  print(`${entries.map((entry) => linesOf(entry, options.all ? Infinity : USUAL.files).join('\n')).join('\n\n')}\n`);
  if (more || (!options.all && entries.some(({ files }) => files.length > USUAL.files)))
    note('\nAdd --all for the rest.');
  const { bytes, maxBytes, maxCalls, deletedBytes } = await spaceOf(services.checkpoints);
  note(
    `\nCheckpoints use ${formatBytes(bytes)}. The oldest go at ${formatBytes(maxBytes)} or ${count(maxCalls, 'change')}. Deleted files use ${formatBytes(deletedBytes)}.`,
  );
  return 0;
}
