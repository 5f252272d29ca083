import fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyChanges, inSyntaxOf } from './edit-lines';
import { keptInOrder, onlyRenumbers, renumbered } from './edit-repairs';
import { Rows } from './edit-rows';

test.each([
  ['- 3 May: Ana\n- 10 May: Bo', '- 10 May: Ana\n- 3 May: Bo', '- 3 May: Bo\n- 10 May: Ana'],
  ['2026-05-03,Ana\n2026-05-10,Bo', '2026-05-10,Ana\n2026-05-03,Bo', '2026-05-03,Bo\n2026-05-10,Ana'],
  ['Ana,3\nBo,5', 'Ana,5\nBo,3', 'Ana,5\nBo,3'],
  ['3 May: Ana\n10 May: Bo', '10 May: Bo\n3 May: Ana', '10 May: Bo\n3 May: Ana'],
])('in %j, the swap %j gives %j', (before, written, after) => {
  const changes = written.split('\n').map((text, line) => ({ kind: 'change', line, text }));
  expect(applyChanges(before, keptInOrder(before, changes, ''))).toBe(after);
});

test('of two rows whose dates the model swaps, only the cells that the message names change places', () => {
  const before = '3 May,Ana,Cyd\n10 May,Bob,Dot';
  const changes = ['10 May,Bob,Cyd', '3 May,Ana,Dot'].map((text, line) => ({ kind: 'change', line, text }));
  expect(applyChanges(before, keptInOrder(before, changes, 'ana and bob swapped'))).toBe(
    '3 May,Bob,Cyd\n10 May,Ana,Dot',
  );
});

test.each([
  ['1. a\n2. b\n3. c', '1. a\n3. c', '1. a\n2. c'],
  ['1) a\n2) b\n\n1) c\n2) d', '2) b\n1) a\n\n1) c\n2) x\n2) d', '1) b\n2) a\n\n1) c\n2) x\n3) d'],
  ['1. a\n1. b\n1. c', '1. a\n1. c', '1. a\n1. c'],
  ['3. Mai: a\n4. Mai: b', '4. Mai: b', '4. Mai: b'],
  ['1. Mai: a\n2. Mai: b\n3. Mai: c', '1. Mai: a\n3. Mai: c', '1. Mai: a\n3. Mai: c'],
])('%j, changed to %j, is numbered %j', (before, after, expected) => {
  expect(renumbered(before, after)).toBe(expected);
});

test('renumbering leaves a text that was not changed as it is', () => {
  const text = fc.string({ unit: fc.constantFrom('1. ', '2. ', '3) ', '  ', 'a', '\n') });
  fc.assert(
    fc.property(text, (one) => renumbered(one, one) === one),
    { seed: 1, numRuns: 300 },
  );
});

test.each([
  ['1. b', true],
  ['2. c', false],
])('the new line %j only renumbers: %s', (text, expected) => {
  expect(onlyRenumbers('1. a\n2. b', { kind: 'change', line: 1, text })).toBe(expected);
});

test('a new number stands in a list that code does not number', () => {
  expect(onlyRenumbers('3. a\n4. b', { kind: 'change', line: 1, text: '3. b' })).toBe(false);
});

test.each([
  ['add Eve', 'Eve,4', 'Eve,5'],
  ['Eve shares 4', 'Eve,4', 'Eve,4'],
  ['add Eve', 'Eve,9', 'Eve,9'],
])('for %j, the new row %j becomes %j', (message, text, expected) => {
  const rows = Rows.of('a.csv', 'name,no\nAna,1\nBo,2\nCy,3\nDi,4\n');
  expect(rows.numbering([{ kind: 'add', below: 4, text }], message)[0].text).toBe(expected);
});

test.each(['"a": 2, "b": true', '{"a": 2, "b": true}', '{"a": 2, "b": true},'])('%j keeps its braces', (written) => {
  expect(inSyntaxOf('  {"a": 1, "b": true},', written)).toBe('{"a": 2, "b": true},');
});
