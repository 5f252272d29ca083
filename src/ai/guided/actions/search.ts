import { objectOf, TEXT } from '../../requests/structured';
import { UNFILLED, type Action } from './action';

export const search: Action = {
  name: 'search',
  about: 'search inside all files, when none in the list looks right',
  exploratory: true,
  tool: (workspace) => workspace.tool('search'),
  async prepare({ dialogue }, tool) {
    const values = await dialogue.ask(
      `${dialogue.request}\nGive a few words that the file itself would use, as {"query": "…"}.`,
      objectOf({ query: TEXT }),
    );
    return values ? [{ tool, values: { ...values, limit: 4 } }] : UNFILLED;
  },
};
