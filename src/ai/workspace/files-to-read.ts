/** Which files are read for a plan: those that the message spells out, the likeliest others, and files that go with them. */
import { isDocument, isPictureName, isTable, typeFolderOf } from '../../shared/file-types';
import type { FolderEntry, Source, Tool } from '../../shared/tools';
import type { Turn } from '../turn';
import { candidatesFor, helperAmong } from './candidates';
import { textAt } from './quiet-calls';
import { contentsOf, isShort, relatedTo, versionsOf } from './neighbours';
import { within } from './passages';
import type { Workspace } from './workspace';

const MAX_SPELT = 4;
const ICON_BYTES = 1000;
/** Of the files that the plan doesn't name. */
const MAX_FOUND = 4;
const MAX_ADDED = 3;
const PASSAGES_EACH = 2;
const PASSAGE_CHARS = 1100;

/**
 * How far to go beyond the files that are named: nowhere, to the likeliest, to all that weigh as much, to the search's best matches as well, or on
 * to a file that goes with the best.
 */
export type Reach = 'named' | 'likely' | 'close' | 'wide' | 'related';

export interface Opening {
  /** The likeliest first. */
  paths: string[];
  calls: { tool: Tool; values: Record<string, unknown> }[];
  /** From files that are too long to read for the sake of a match. */
  passages: Source[];
}

export interface Asked {
  named: string[];
  about: string;
  gloss: string;
}

function callFor(turn: Turn, workspace: Workspace, { path, kind, size }: FolderEntry, query: string): Opening['calls'] {
  const using = (tool: Tool | undefined, values = {}): Opening['calls'] =>
    tool ? [{ tool, values: { path, ...values } }] : [];
  if (kind === 'folder') return using(workspace.tool('list'));
  // Its text stands with the message.
  if (workspace.attached.has(path)) return [];
  const type = typeFolderOf(path);
  if (type === 'Images')
    return using(
      turn.canSee && !/\.tiff?$/i.test(path)
        ? workspace.tool('view')
        : isPictureName(path) && size > ICON_BYTES
          ? workspace.tool('read')
          : undefined,
    );
  if (/^(Audio|Videos|Archives)$/.test(type)) return [];
  const reader = workspace.tool('read');
  if (reader && (isDocument(path) || (size > 1e6 && !isTable(path)))) return using(reader, { query });
  return using(size > 1e6 ? reader : workspace.tool('read-text', 'read'));
}

/** What the files that were found bring with them: the files that they name, and the other versions of the best. */
async function companionsOf(turn: Turn, workspace: Workspace, found: FolderEntry[]): Promise<FolderEntry[]> {
  const texts = await Promise.all(found.filter(isShort).map(({ path }) => textAt(turn, path)));
  const versions = found.slice(0, 1).flatMap((best) => versionsOf(workspace, best));
  return [...workspace.namedIn(texts.join('\n')).filter(isShort), ...versions].slice(0, MAX_ADDED);
}

export async function openingFor(turn: Turn, workspace: Workspace, asked: Asked, reach: Reach): Promise<Opening> {
  const { named, about, gloss } = asked;
  const fresh = [...workspace.attached].flatMap(([path, { name }]) =>
    turn.input.history.at(-1)?.parts.some((part) => part.type === 'attachment' && part.name === name)
      ? (workspace.entry(path) ?? [])
      : [],
  );
  const spelt = [...workspace.namedIn(turn.current.question), ...fresh].slice(0, MAX_SPELT);
  const given = named.flatMap((path) => workspace.resolve(path) ?? []).flatMap((one) => contentsOf(workspace, one));
  const entries = new Set(reach === 'named' ? [...spelt, ...given] : spelt);
  const passages: Source[] = [];
  if (reach !== 'named') {
    const planned = given.filter(({ kind }) => kind === 'file');
    let room = MAX_FOUND;
    const wanted = {
      planned,
      about,
      gloss,
      isWide: reach === 'wide' || reach === 'related',
      isQuestion: reach !== 'likely',
    };
    for (const { entry, passages: matches } of await candidatesFor(turn, workspace, wanted)) {
      if (planned.includes(entry)) entries.add(entry);
      else if (entries.has(entry) || room-- <= 0) continue;
      else if (isTable(entry.path) || isShort(entry)) entries.add(entry);
      else passages.push(...matches.slice(0, PASSAGES_EACH));
    }
    const [best] = entries;
    const goesOn = reach === 'related' && best && spelt.length === 0;
    const helpers = goesOn ? await helperAmong(turn, await relatedTo(turn, workspace, best), best, gloss) : [];
    const folders = given.filter(({ kind }) => kind === 'folder');
    for (const entry of [...(await companionsOf(turn, workspace, [...entries])), ...helpers, ...folders])
      entries.add(entry);
  }
  return {
    paths: [...entries].map(({ path }) => path),
    calls: [...entries].flatMap((entry) => callFor(turn, workspace, entry, `${about} ${turn.current.question}`)),
    passages: within(passages, PASSAGE_CHARS),
  };
}
