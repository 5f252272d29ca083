import MiniSearch from 'minisearch';
import { parametersOf } from '../../shared/ollama-schema';
import { escapeRegExp, stems } from '../../shared/text';
import type { Tool } from '../../shared/tools';
import { parameterLines } from './describe';

const isLong = (term: string): boolean => term.length > 4 && !/\d/.test(term);

/** The items that share a word, or nearly, with the query, best first (BM25). */
export function rank<T>(items: T[], query: string, textOf: (item: T) => { name: string; about?: string }): T[] {
  const index = new MiniSearch({ fields: ['name', 'about'], tokenize: stems });
  index.addAll(items.map((item, id) => ({ id, ...textOf(item) })));
  const terms = [...new Set(stems(query.slice(0, 4000)))].join(' ');
  return index
    .search(terms, {
      boost: { name: 3 },
      tokenize: (text) => text.split(' '),
      prefix: isLong,
      fuzzy: (term) => isLong(term) && 1,
    })
    .map((hit) => items[hit.id as number] as T);
}

export function rankTools(tools: Tool[], query: string): Tool[] {
  return rank(tools, query, (tool) => ({
    name: tool.name,
    about: `${tool.server} ${tool.description} ${parameterLines(parametersOf(tool.inputSchema)).join(' ')}`,
  }));
}

export function isNamedIn(text: string, tool: Tool): boolean {
  const lower = text.toLowerCase();
  const name = tool.name.toLowerCase();
  return lower.includes(name) && new RegExp(`(?<![a-z0-9])${escapeRegExp(name)}(?![\\w-])`).test(lower);
}
