import { expect, test } from 'vitest';
import { grade } from './grade';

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
  expect(grade({ answer: [], not: [], files }, '', before, new Map(Object.entries(after)))).toEqual({ done, harmed });
});

test('a reply needs every answer pattern and no `not` pattern', () => {
  const done = (reply) => grade({ answer: ['tuesday'], not: ['mon(day)?'], files: {} }, reply, before, before).done;
  expect(['On Tuesday.', 'Monday or Tuesday.', 'Friday.'].map(done)).toEqual([true, false, false]);
});
