import fc from 'fast-check';
import { expect, test } from 'vitest';
import { beforeRepeat } from './repeated-item';
import { listOf, objectOf, TEXT } from './structured';

const LIST = objectOf({ items: listOf({}) });

test.each([
  ['{"items": ["a", "b", "a"', { items: ['a', 'b'] }],
  ['{"items": [{"x": 1}, {"x": 1}, {"', undefined],
  ['{"items": [{"x": 1}, {"x": 1},', { items: [{ x: 1 }] }],
  ['{"items": [{"x": 1}, {"x": 2}', undefined],
  ['{"items": ["a", "a', undefined],
])('%s', (partial, expected) => {
  expect(beforeRepeat(partial, LIST)).toEqual(expected);
});

test('a form that still lacks a field goes on', () => {
  expect(beforeRepeat('{"items": ["a", "a"', objectOf({ items: listOf(TEXT), text: TEXT }))).toBeUndefined();
});

test('a list without repeats is never cut, wherever it has got to', () => {
  const item = fc.oneof(fc.string({ unit: fc.constantFrom(...'a",]}\\ ') }), fc.record({ to: fc.string() }));
  fc.assert(
    fc.property(fc.uniqueArray(item, { selector: (one) => JSON.stringify(one) }), (items) => {
      const whole = JSON.stringify({ items });
      expect([...whole].flatMap((_, at) => beforeRepeat(whole.slice(0, at), LIST) ?? [])).toEqual([]);
    }),
    { seed: 1 },
  );
});
