import fc from 'fast-check';
import { expect, test } from 'vitest';
import { spaced } from '../requests/structured';
import { tightened } from './tight-json';

test('a form loses the spaces between its values, and none within them', () =>
  fc.assert(
    fc.property(fc.dictionary(fc.string(), fc.oneof(fc.string(), fc.array(fc.string()), fc.boolean())), (form) => {
      expect(tightened({ role: 'assistant', content: spaced(form) }).content).toBe(JSON.stringify(form));
    }),
    { seed: 13, numRuns: 200 },
  ));

test.each([
  ['user', '{"a": 1}'],
  ['assistant', '{\n  "a": 1\n}'],
  ['assistant', '{not a form}'],
])('a message of the %s with %j stays as it is', (role, content) => {
  expect(tightened({ role, content }).content).toBe(content);
});
