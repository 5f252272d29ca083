/** A file's text with its places, for a job. These reads have no row of their own, and never ask. */
import { partsOf } from '../../shared/document-parts';
import { badInput, WrenchyError } from '../../shared/errors';
import { msg, msgIn, type Msg } from '../../shared/i18n';
import { isObject, type JsonObject } from '../../shared/json';
import { textOf, type Source } from '../../shared/tools';
import { isAddress } from '../../shared/web';
import { isMadeUp } from '../checks/addresses';
import type { Turn } from '../turn';
import { callQuietly } from '../workspace/quiet-calls';

/** The file can't be read, for a cause that spares the others. */
export class Unread extends WrenchyError {
  constructor(message: Msg) {
    super('bad-input', message);
  }
}

async function read(
  turn: Turn,
  { path, ...more }: JsonObject & { path: string },
): Promise<{ sources: Source[]; pages?: number }> {
  const { workspace } = turn;
  const isPage = isAddress(path) && !!turn.fetcher;
  const tool = isPage ? turn.fetcher : workspace?.tool('read');
  if (tool?.policy !== 'allow')
    throw badInput(msg('jobs.needsRunWithoutAsking', { name: tool?.name ?? 'read_document' }));
  if (isPage && isMadeUp(turn, path)) throw new Unread(msg('jobs.readWithFirst', { path, name: tool.name }));
  const { outcome, result } = await callQuietly(turn, tool, { [isPage ? 'url' : 'path']: path, ...more });
  if (outcome.status === 'refused') throw new Unread(msgIn(outcome, 'message'));
  if (outcome.status === 'needs-approval' || !result) throw new Unread(msg('jobs.privateFile', { path }));

  if (outcome.isError || !isObject(result.structuredContent))
    throw new Unread(msgIn(outcome, 'lead') ?? textOf(result));
  return result.structuredContent as { sources: Source[]; pages?: number };
}

function attachedAt({ workspace }: Turn, path: string): Source[] | undefined {
  const text = workspace?.attached.get(path)?.text;
  return text === undefined
    ? undefined
    : partsOf(text).map((part) => ({ path, file: path, ...part, ...(!part.page && !part.sheet && { line: 1 }) }));
}

export const lengthOf = (sources: Source[]): number => sources.reduce((sum, { text = '' }) => sum + text.length, 0);

/** The start of a file, and whether there is more. */
export async function startOf(turn: Turn, path: string): Promise<{ sources: Source[]; pages?: number }> {
  const attached = attachedAt(turn, path);
  return attached ? { sources: attached } : read(turn, { path });
}

export async function wholeOf(turn: Turn, path: string): Promise<Source[]> {
  const { sources, pages } = await startOf(turn, path);
  if (!pages) return sources;
  const all: Source[] = [];
  for (let page = 1; page <= pages; page++) all.push(...(await read(turn, { path, page })).sources);
  return all;
}

/** All of a file if it fits, and else its opening and the passages that best match the query. */
export async function excerptOf(turn: Turn, path: string, query: string, maxChars: number): Promise<Source[]> {
  const { sources, pages } = await startOf(turn, path);
  if (!pages && lengthOf(sources) <= maxChars) return sources;
  const opening = sources.slice(0, 1).map((first) => ({ ...first, text: first.text?.slice(0, maxChars / 4) }));
  const attached = turn.workspace?.attached.get(path)?.text;
  const text = attached && (await turn.ports.passages?.({ text: attached, query, maxChars }, turn.input.signal));
  const matches = attached
    ? partsOf(text ?? attached).map((part) => ({ path, file: path, ...part }))
    : (await read(turn, { path, query })).sources;
  let room = maxChars;
  return [...opening, ...matches].flatMap((source) => {
    const kept = source.text?.slice(0, Math.max(0, room));
    room -= kept?.length ?? 0;
    return kept ? { ...source, text: kept } : [];
  });
}
