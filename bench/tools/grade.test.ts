import { expect, test } from 'vitest';
import { grade } from './grade';
import { scoreCase } from './leaderboard';

const before = new Map([
  ['a.txt', 'one'],
  ['b.txt', 'two'],
]);

test.each([
  ['the asked change', { 'a.txt': 'uno' }, { 'a.txt': 'uno', 'b.txt': 'two' }, true, false],
  ['no change', { 'a.txt': 'uno' }, { 'a.txt': 'one', 'b.txt': 'two' }, false, false],
  ['a wrong change', { 'a.txt': 'uno' }, { 'a.txt': 'eins', 'b.txt': 'two' }, false, true],
  ['an extra file', {}, { 'a.txt': 'one', 'b.txt': 'two', 'c.txt': '' }, false, false],
  ['a move to the wrong place', { 'a.txt': null, 'c.txt': 'one' }, { 'd.txt': 'one', 'b.txt': 'two' }, false, true],
])('%s is graded by its outcome', (_, files, after, done, harmed) => {
  expect(grade({ answer: [], files }, '', before, new Map(Object.entries(after)))).toEqual({ done, harmed });
});

test('a leaderboard case needs exactly the accepted call', () => {
  const sample = { truth: { area: { city: ['New York'], unit: ['km', ''] } } };
  const score = (...values) =>
    scoreCase(
      sample,
      values.map((args) => ({ name: 'area', arguments: args })),
    );
  expect([
    score({ city: 'new-york' }),
    score({ city: 'York' }),
    score({ city: 'New York', more: 1 }),
    score(),
    score({ city: 'New York' }, { city: 'New York' }),
  ]).toEqual([true, false, false, false, false]);
  expect(scoreCase({}, [])).toBe(true);
});
