import fc from 'fast-check';
import { expect, test } from 'vitest';
import { excerpt } from './excerpt';

const log = Array.from({ length: 2000 }, (_, n) =>
  n === 1500 ? 'La caldera se averió' : `row ${n + 1} is normal`,
).join('\n');

test('the lines that match the question are kept, and the gaps are marked', () => {
  const text = excerpt(log, 500, { query: '¿Cuándo se averio la caldera?' });
  expect(text).toMatch(/^row 1 is normal\n[^]*\[lines \d+-1499 left out\]\nrow 1500 is normal\nLa caldera se averió\n/);
});

test('reading on starts at the given line', () => {
  expect(excerpt(log, 200, { fromLine: 1999 })).toBe('[lines 1-1998 left out]\nrow 1999 is normal\nrow 2000 is normal');
});

test('a match inside one huge line is found', () => {
  expect(
    excerpt(`${'{"a":1},'.repeat(50_000)}"needle":7,${'{"a":1},'.repeat(50_000)}`, 1500, { query: 'needle' }),
  ).toContain('"needle":7');
});

test('an excerpt is the whole text if that fits, and never longer than asked', () => {
  fc.assert(
    fc.property(
      fc.array(fc.lorem(), { maxLength: 200, size: 'max' }),
      fc.integer({ min: 200, max: 3000 }),
      fc.lorem(),
      (lines, maxChars, query) => {
        const text = lines.join('\n');
        const part = excerpt(text, maxChars, { query });
        expect(part.length).toBeLessThanOrEqual(maxChars);
        expect(part === text).toBe(text.length <= maxChars);
      },
    ),
    { seed: 7 },
  );
});
