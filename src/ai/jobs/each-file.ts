/** `for_each_file`. */
import { badInput } from '../../shared/errors';
import { extensionOf } from '../../shared/file-types';
import { msg, withCodes, type Msg } from '../../shared/i18n';
import { markdownOfProduct, type ResultCell, type ResultTable } from '../../shared/products';
import { fold } from '../../shared/text';
import { isSmall } from '../tool-mode';
import type { Workspace } from '../workspace/workspace';
import { cellFor, copyFrom, textOfSources, type Wanted } from './extract';
import type { Job, JobResult } from './job';
import { meaningsOf } from './column-meanings';
import { blanksIn, movesFor } from './moves';
import { excerptOf, Unread } from './reading';
import { lookAgain, type Reading } from './doubtful-cells';
import { filesAmong } from './select';
import { totalsOf } from './totals';

export interface EachFile extends Partial<Wanted> {
  files: string[];
  save_as?: string;
  move_to?: string;
}

const MAX_FILES = 1000;
const MAX_NAMED = 8;
const [SMALL_CHARS, LARGE_CHARS] = [4000, 16_000];
const FILE = 'File';
export const CATEGORY = 'Category';

/** Undefined for a file of another kind. */
async function readingOf(job: Job, path: string, wanted: Wanted, width: number): Promise<Reading | undefined> {
  const { turn } = job;
  const own: ResultCell = { text: path, source: { path, file: path } };
  const failed = (doubt: Msg): Reading => ({
    cells: [{ ...own, ...withCodes({ doubt }) }, ...Array.from({ length: width - 1 }, () => ({ text: '' }))],
    sources: [],
  });
  const maxChars = Math.min(isSmall(turn.info) ? SMALL_CHARS : LARGE_CHARS, turn.info.contextLength);
  const sources = await excerptOf(turn, path, wanted.fields.join(' '), maxChars).catch((error: unknown) => {
    if (error instanceof Unread) return error;
    throw error;
  });
  if (sources instanceof Unread) return failed(sources.msg);
  const text = textOfSources(sources);
  if (!text) return failed(msg('jobs.noText'));
  const copied = await job.piece([text, wanted], () => copyFrom(turn, sources, wanted));
  if (copied.isOther) return undefined;
  const category = { text: copied.category ?? '', ...(!copied.category && withCodes({ doubt: msg('jobs.noneFits') })) };
  const cells = wanted.fields.map((field) => cellFor(field, copied.values[field], sources));
  return { cells: [own, ...cells, ...(wanted.categories ? [category] : [])], sources, meanings: wanted.meanings };
}

function remarksOn({ rows, totals }: ResultTable, others: string[]): Msg[] {
  const doubtful = rows.filter((cells) => cells.some(({ doubt }) => doubt)).length;
  const hasGaps = rows.some((cells) => cells.some(({ text }, at) => !text && totals?.[at]));
  const named = others.slice(0, MAX_NAMED).join(', ') + (others.length > MAX_NAMED ? ', …' : '');
  return [
    msg('jobs.filesCovered', { count: rows.length + others.length }),
    ...(doubtful > 0 ? [msg('jobs.rowsToCheck', { count: doubtful })] : []),
    ...(hasGaps ? [msg('jobs.totalsLackAmountsMissing')] : []),
    ...(others.length > 0 ? [msg('jobs.leftOutAnotherKind', { named })] : []),
  ];
}

export async function forEachFile(job: Job, workspace: Workspace, request: EachFile): Promise<JobResult> {
  const { only, categories, save_as: saveAs, move_to: pattern } = request;
  const saved = saveAs && workspace.relative(saveAs);
  const paths = filesAmong(workspace, request.files).filter((path) => path !== saved);
  const given = [FILE, ...(categories ? [CATEGORY] : [])].map(fold);
  const named = [...(request.fields ?? []), ...blanksIn(pattern ?? '')].map((field) => field.trim());
  const fields = named.filter(
    (field, at) => field && !given.includes(fold(field)) && named.map(fold).indexOf(fold(field)) === at,
  );
  if (fields.length === 0 && !categories) throw badInput(msg('jobs.giveFieldsTakeEach'));
  if (paths.length === 0) throw badInput(msg('jobs.noFileMatches', { files: request.files.join(', ') }));
  if (paths.length > MAX_FILES) throw badInput(msg('jobs.tooManyFiles', { count: paths.length, limit: MAX_FILES }));

  const columns = [FILE, ...fields, ...(categories ? [CATEGORY] : [])];
  const [readings, others] = [[] as Reading[], [] as string[]];
  const rowsSoFar = (): ResultCell[][] => readings.map(({ cells }) => [...cells]);
  const meanings =
    isSmall(job.turn.info) && fields.length > 0
      ? await job.once(fields, () => meaningsOf(job.turn, fields))
      : undefined;
  for (const [at, path] of paths.entries()) {
    job.report(at, paths.length, 'file', { table: { columns, rows: rowsSoFar() } });
    const reading = await readingOf(job, path, { fields, meanings, only, categories }, columns.length);
    if (reading) readings.push(reading);
    else others.push(path);
  }
  for (const [at, field] of fields.entries()) {
    job.report(paths.length, paths.length, 'file', { table: { columns, rows: rowsSoFar() } });
    await lookAgain(
      job,
      readings.filter(({ sources }) => sources.length > 0),
      field,
      at + 1,
    );
  }
  const rows = rowsSoFar();
  const table: ResultTable = { columns, rows, ...(!pattern && { totals: totalsOf({ columns, rows }) }) };
  const moves = pattern ? movesFor(workspace, table, pattern) : [];
  const markdown = markdownOfProduct({ table }, { withTotals: extensionOf(saveAs ?? '') !== 'csv' });
  return {
    label: msg('labels.wentThroughFilesCount', { count: paths.length }),
    remarks: [
      ...remarksOn(table, others),
      ...(pattern && moves.length < rows.length
        ? [msg('jobs.notMovedFiles', { count: rows.length - moves.length })]
        : []),
    ],
    product: { table },
    next: [
      ...(saveAs && rows.length > 0 ? [{ role: 'write-document' as const, values: { path: saveAs, markdown } }] : []),
      ...(moves.length > 0 ? [{ role: 'move-many' as const, values: { moves } }] : []),
    ],
  };
}
