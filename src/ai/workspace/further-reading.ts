/** More to read, after an answer that found nothing or made something up. */
import { isBinaryName } from '../../shared/changes';
import type { Source } from '../../shared/tools';
import type { Turn } from '../turn';
import { textAt } from './quiet-calls';
import { isShort } from './neighbours';
import { searchFor, within } from './passages';

/** About a third of the window. */
const CHARS_PER_WINDOW_TOKEN = 1;
const MAX_CHARS = 5000;
const MAX_FILES = 40;

/**
 * The weaker matches of a search, and in a small folder the short files too, which may say it in other words than any
 * that were searched for.
 */
export async function secondLook(turn: Turn, about: string, read: string[]): Promise<Source[]> {
  const { workspace, overview, info } = turn;
  if (!workspace) return [];
  const short = workspace.files.filter((entry) => isShort(entry) && !isBinaryName(entry.path));
  const seen = turn.current.asides.flatMap(({ sources = [], leads }) => (leads ? [] : sources));
  const isNew = (path: string, text?: string): boolean =>
    !(read.includes(path) && short.some((entry) => entry.path === path)) && !seen.some((one) => one.text === text);
  const matches = await searchFor(turn, `${about} ${turn.current.question}`);
  const found = matches.filter(({ file, text }) => isNew(file, text));
  for (const { path } of overview?.whole ? short.slice(0, MAX_FILES) : []) {
    const text = isNew(path) && !found.some(({ file }) => file === path) && (await textAt(turn, path));
    if (text) found.push({ path, file: path, line: 1, text: text.trimEnd() });
  }
  return within(found, Math.min(MAX_CHARS, info.contextLength * CHARS_PER_WINDOW_TOKEN));
}
