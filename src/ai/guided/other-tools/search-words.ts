/** Many a search takes its words as one phrase. Told to use fewer, a small model writes the same ones. */
import type { JsonObject } from '../../../shared/json';
import { parametersOf } from '../../../shared/ollama-schema';
import { fold } from '../../../shared/text';
import type { Tool } from '../../../shared/tools';

const MAX_SEARCHES = 4;
const MAX_WORDS = 30;
const WORD = /[\p{L}\p{N}]\S*[\p{L}\p{N}]/gu;

/**
 * By argument, the single words that are left to search for. `missed` are the arguments that found nothing, in their
 * order. The words are those of the first, and once the model has had a second try, those of the `message` too.
 */
export function wordsLeft(tool: Tool, missed: JsonObject[], message: string): Record<string, string[]> {
  if (missed.length >= MAX_SEARCHES) return {};
  const { properties } = parametersOf(tool.inputSchema);
  const texts = Object.entries(missed[0] ?? {}).filter(
    (entry): entry is [string, string] => typeof entry[1] === 'string' && !properties[entry[0]]?.enum,
  );
  const left = texts.map(([key, phrase]): [string, string[]] => {
    if (texts.length > 1 && !/\s/.test(phrase.trim())) return [key, []];
    const seen = new Set(missed.map((values) => fold(String(values[key]))));
    const all = `${phrase} ${missed.length > 1 ? message : ''}`.match(WORD) ?? [];
    return [key, all.filter((word) => !seen.has(fold(word)) && seen.add(fold(word))).slice(0, MAX_WORDS)];
  });
  return Object.fromEntries(left.filter(([, words]) => words.length > 0));
}
