import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sumsIn } from './sums';

const corrected = (text) => sumsIn(text).flatMap(({ text, wasWrong }) => (wasWrong ? text : []));

test.each([
  ['£1,200 + £3,450 = £4,750. Then £4,750 - £4,000 = **£750**.', ['1200 + 3450 = 4650', '4650 - 4000 = 650']],
  ['40 (Ana) + 2 × 15 (Bo) = 80', ['40 + 2 × 15 = 70']],
  ['6.5 metres * £32 per metre = £218', ['6.5 * 32 = 208']],
  ['2 million + 3 = 2000003', []],
  ['10 / 3 = 3.33 and 0.1 + 0.2 = 0.3', []],
  ['(2 + 3) * 4 + 1 = 21', []],
  ['200 + 10% + 5 = 225', []],
  ['4 * 5 = 10 + 10', []],
  ['657 / 20,000 = 3.285%', []],
  ['8:15 + 2 = 10:15', []],
  ['1.000,10 + 0,20 = 1.000,30', []],
  ['2025-03-01 - 7 = 2025-02-22', []],
  ['5 / 0 = 1', []],
])('%s', (text, sums) => expect(corrected(text)).toEqual(sums));

test('a right sum is left alone, and a wrong one gets the right result', () =>
  fc.assert(
    fc.property(fc.array(fc.nat(1e7), { minLength: 2 }), fc.nat(3), (figures, slip) => {
      const sum = figures.reduce((a, b) => a + b);
      const text = `So ${figures.map((one) => one.toLocaleString('en')).join(' + ')} = ${sum + slip}.`;
      expect(corrected(text)).toEqual(slip ? [`${figures.join(' + ')} = ${sum}`] : []);
    }),
    { seed: 13, numRuns: 200 },
  ));
