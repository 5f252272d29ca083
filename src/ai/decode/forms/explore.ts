import { isTable } from '../../../shared/file-types';
import { textOf } from '../../../shared/tools';
import { look } from '../../workspace/look';
import { objectOf, TEXT } from '../structured';
import type { Action } from './action';

export const calculate: Action = {
  name: 'calculate',
  about: 'add up, count, average or rank the rows of tables',
  tool: (workspace) => workspace.tool('query'),
  async form({ turn, files }, tool) {
    const tables: { path: string; about: string }[] = [];
    for (const path of files.filter((file) => isTable(file) || file.endsWith('.json'))) {
      const described = await look(turn, 'query', { paths: [path] });
      if (described) tables.push({ path, about: textOf(described, { structured: false }) });
    }
    if (tables.length === 0) return undefined;
    return {
      prompt: `${tables.map(({ about }) => about).join('\n')}\n\nWrite one SQLite query on these tables that gives what the request needs, as {"sql": "SELECT …"}. Write values from other files into it as numbers.`,
      schema: objectOf({ sql: TEXT }),
      read: ({ sql }) => [{ tool, values: { paths: tables.map(({ path }) => path), sql } }],
    };
  },
};

export const search: Action = {
  name: 'search',
  about: 'search inside all files, when none in the list looks right',
  exploratory: true,
  tool: (workspace) => workspace.tool('search'),
  form: (_, tool) => ({
    prompt: 'Give a few words that the file itself would use, as {"query": "…"}.',
    schema: objectOf({ query: TEXT }),
    read: ({ query }) => [{ tool, values: { query, limit: 4 } }],
  }),
};
