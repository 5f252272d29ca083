import { expect, test } from 'vitest';
import { holdersOfUnmetNames } from './unmet-names';

const FILES = {
  'prices.md': 'Extras for the roof\nGutters: 55',
  'round.csv': 'customer,job\nDr Berg,Roof\nMs Wolf,Door',
  'notes.txt': 'Ring Wolf first',
};
const matches = new Map(Object.entries(FILES).map(([path, text]) => [{ path }, [{ text }]]));

test.each([
  ['roof for dr berg', ['prices.md'], ['round.csv']],
  ['roof for wolf', ['prices.md'], ['round.csv', 'notes.txt']],
  ['roof for wolf', ['notes.txt'], []],
  ['gutters and roof', ['notes.txt'], []],
])('for %j, after %j, the files %j are read too', (message, paths, added) => {
  const read = [...matches.keys()].filter(({ path }) => paths.includes(path));
  expect(holdersOfUnmetNames(message, matches, read).map(({ path }) => path)).toEqual(added);
});
