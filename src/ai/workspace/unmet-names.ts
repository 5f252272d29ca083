/** A person or a place that the message names, and that none of the files to be read has. Its file holds a part of the answer. */
import { fold, words } from '../../shared/text';
import type { FolderEntry } from '../../shared/tools';
import type { Matches } from './file-samples';

const MAX_HOLDERS = 3;
/** With a capital, and not where a line or a sentence starts. */
const NAME = /(?<=\p{L} |\p{L},)\p{Lu}\p{Ll}{3,}/gu;

/** Of a search's `matches`, the files that have such a name. */
export function holdersOfUnmetNames(message: string, matches: Matches, read: FolderEntry[]): FolderEntry[] {
  const textOf = (entry: FolderEntry): string => (matches.get(entry) ?? []).map(({ text }) => text).join('\n');
  const texts = [...matches.keys()].map((entry) => [entry, textOf(entry)] as const);
  const names = new Set(texts.flatMap(([, text]) => text.match(NAME) ?? []));
  const [said, all] = [words(message), texts.map(([, text]) => text).join('\n')];
  const lower = new Set((all.match(/(?<!\p{L})\p{Ll}+/gu) ?? []).map(fold));
  const holders = [...names]
    .map(fold)
    .filter((name) => said.includes(name) && !lower.has(name))
    .map((name) => texts.flatMap(([entry, text]) => (words(`${entry.path} ${text}`).includes(name) ? entry : [])))
    .filter((some) => some.length <= MAX_HOLDERS && !some.some((entry) => read.includes(entry)));
  return [...new Set(holders.flat())].slice(0, MAX_HOLDERS);
}
