import { expect, test } from 'vitest';
import { parentsOf, standingOut } from './edit-excerpt';

test.each([
  ['a.csv', 'who,sum\nAna,1\nBo,2', 2, [0]],
  ['a.ini', '[one]\nx = 1\n\n[two]\nx = 2', 4, [3]],
  ['a.yaml', 'top:\n  a:\n    x: 1\n  b:\n    x: 2', 4, [0, 3]],
  ['a.md', '# One\n- a\n  - b', 2, [0, 1]],
  ['a.txt', 'milk\neggs', 1, []],
])('in %s, %j has line %i under %j', (path, text, at, parents) =>
  expect(parentsOf(path, text.split('\n'), at)).toEqual(parents),
);

test.each([
  [
    [-5, 1, -4.5, 0.5, 0],
    [1, 3, 4],
  ],
  [
    [-6, 2, -3, -4],
    [1, 2],
  ],
  [[-1, -1.5, -2, -2.2], undefined],
])('of the weights %j, %j stand out', (weights, places) => expect(standingOut(weights)).toEqual(places));

test.each([
  ['Lent out:\nsaw\ndrill', [0]],
  ['fees:\n  adult: 9\nlocker: 2', []],
])('in %j, the last line stands under %j', (text, parents) => {
  expect(parentsOf('a.txt', text.split('\n'), 2)).toEqual(parents);
});
