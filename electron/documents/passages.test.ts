import fc from 'fast-check';
import { expect, test } from 'vitest';
import { markedText, partsOf } from '../../src/shared/document-parts';
import { passagesOf } from './passages';
import { queryTermsOf, termsOf } from './search/terms';

const SEEDED = { seed: 6, numRuns: 200 };
const texts = fc
  .array(fc.constantFrom('word', ' ', '. ', '\n', '\n\n', '😀'.repeat(90), 'x'.repeat(300), '[page 7]'), {
    maxLength: 60,
    size: 'max',
  })
  .map((pieces) => pieces.join(''));

test('passages lose nothing, split no character, and start on the line that they name', () => {
  fc.assert(
    fc.property(texts, (whole) => {
      const passages = passagesOf([{ text: whole }]);
      expect(
        passages
          .map(({ text }) => text)
          .join('')
          .replace(/\s/g, ''),
      ).toBe(whole.replace(/\s/g, ''));
      for (const { text, line } of passages) {
        expect(text.length <= 500 && text.isWellFormed()).toBe(true);
        expect(whole.split('\n')[line - 1]).toContain(text.split('\n')[0]);
      }
    }),
    SEEDED,
  );
});

test('pages survive being joined, also when their text looks like a marker', () => {
  fc.assert(
    fc.property(fc.array(texts, { minLength: 1 }), (pages) => {
      const shape = (parts) => parts.map(({ page, text }) => [page, text.replace(/\s/g, '')]);
      const parts = pages.map((text, at) => ({ page: at + 1, text }));
      expect(shape(partsOf(markedText(parts)))).toEqual(shape(parts));
    }),
    SEEDED,
  );
});

test('rows far down a table keep its header', () => {
  const rows = Array.from({ length: 200 }, (_, at) => `part ${at},${at}`);
  expect(passagesOf([{ text: ['Name,Price', ...rows].join('\n') }]).at(-1).text).toMatch(/^Name,Price\npart 1\d\d/);
});

test.each([
  ['What is the policy?', 'Our POLICIES'],
  ['cafe strasse', 'Café, Straße'],
  ['insurance', 'insur-\nance'],
  ['2400', 'a deposit of 2,400.00'],
  ['家賃', '東京の家賃は十万円'],
  ['office', 'oﬃce'],
])('"%s" meets "%s"', (query, text) => {
  expect(queryTermsOf(query)).not.toEqual([]);
  expect(termsOf(text)).toEqual(expect.arrayContaining(queryTermsOf(query)));
});
