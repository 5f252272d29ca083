/** A sentence with a made-up figure says what the model lacked, in words that the right file is likely to have. */
import { clip } from '../../shared/text';
import type { Source } from '../../shared/tools';
import { SMALL_RESULT_CHARS } from '../context/attachments';
import type { Turn } from '../turn';
import { fileFor } from '../workspace/candidates';
import { textAt } from '../workspace/quiet-calls';
import { isShort } from '../workspace/neighbours';
import type { Workspace } from '../workspace/workspace';
import { sentencesIn } from '../../shared/sentences';

const MAX_CLAIMS = 3;

/** For each sentence of a text that has one of the `figures`, the likeliest short file among those not yet `read`. */
export async function filesForClaims(
  turn: Turn,
  workspace: Workspace,
  text: string,
  figures: string[],
  read: string[],
): Promise<string[]> {
  const sentences = sentencesIn(text);
  const claims = new Set(figures.flatMap((figure) => sentences.find((one) => one.includes(figure)) ?? []));
  const found = new Set<string>();
  for (const claim of [...claims].slice(0, MAX_CLAIMS)) {
    // A made-up figure would lead to whatever file has it by chance.
    const bare = figures.reduce((left, figure) => left.replaceAll(figure, '…'), claim);
    const entry = await fileFor(turn, workspace, bare, read);
    if (isShort(entry)) found.add(entry.path);
  }
  return [...found];
}

export async function wholeFiles(turn: Turn, paths: string[]): Promise<Source[]> {
  const sources: Source[] = [];
  for (const file of paths) {
    const text = await textAt(turn, file);
    if (text) sources.push({ path: file, file, line: 1, text: clip(text.trimEnd(), SMALL_RESULT_CHARS) });
  }
  return sources;
}
