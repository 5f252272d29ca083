import { leaves } from '../../shared/json';
import { stems, words } from '../../shared/text';
import type { Tool } from '../../shared/tools';

/** The stems that say what a text is about. Short words are mostly grammar, and match anything. */
export const telling = (text: string): string[] =>
  stems(
    words(text)
      .filter((word) => word.length > 3 || /\d/.test(word))
      .join(' '),
  );

const tellingWords = (text: string): Set<string> => new Set(telling(text).filter((stem) => !/\d/.test(stem)));

/** How many of the request's words a tool's definition has. One in its name counts double, one in its parameters half. */
export function relevance(request: string, tool: Tool): number {
  const fields = Object.entries(tool.inputSchema.properties ?? {}).map(([key, field]) => [
    key,
    field?.description,
    field?.enum,
  ]);
  const [name, about, parameters] = [
    new Set(stems(tool.name)),
    tellingWords(tool.description),
    tellingWords(leaves(fields).join(' ')),
  ];
  const long = tellingWords(request);
  const weightOf = (stem: string): number => {
    if (!long.has(stem)) return name.has(stem) && stem.length === 3 ? 1 : 0;
    return name.has(stem) ? 2 : about.has(stem) ? 1 : parameters.has(stem) ? 0.5 : 0;
  };
  return [...new Set(stems(request))].reduce((sum, stem) => sum + weightOf(stem), 0);
}
