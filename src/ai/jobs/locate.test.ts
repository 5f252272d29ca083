import fc from 'fast-check';
import { expect, test } from 'vitest';
import { locate } from './locate';
import { sectionsOf } from './sections';
import { formatAmount, totalsOf } from './totals';

const page = (text) => [{ path: 'a', file: 'a', page: 2, text }];

test.each([
  ['1234.50', 'Summe | 1.234,50 €', '1.234,50 €'],
  ['2026-03-14', 'Issued on 14 March 2026.', '14 March 2026'],
  ['brook & sons', 'From: BROOK & SONS\nLtd', 'BROOK & SONS'],
  ['Brook and Sons Ltd', 'Brook and\nSons Ltd', 'Brook and Sons Ltd'],
  ['234.50', 'Total 1,234.50', undefined],
  ['2026-03-15', 'Issued on 14 March 2026', undefined],
  ['Rook', 'Brook Ltd', undefined],
])('%s in "%s" is %s', (value, text, found) => expect(locate(value, page(text))?.text).toBe(found));

test.each([
  [['€0.10', '€0.20', ''], '€0.30'],
  [['€1.00', '£2.00', '€3.00'], '€4.00 + £2.00'],
  [['2025', '2026'], undefined],
  [['1.50', 'free'], undefined],
])('the total of %j is %s', (texts, total) => {
  expect(totalsOf({ columns: ['File', 'Sum'], rows: texts.map((text) => [{ text: 'a' }, { text }]) })?.[1]).toBe(total);
});

test('sections hold every word in order, and none is too long', () =>
  fc.assert(
    fc.property(
      fc.array(fc.stringMatching(/^[ab .\n]{0,200}$/, { size: 'max' })),
      fc.integer({ min: 20, max: 90 }),
      (pages, most) => {
        const sections = sectionsOf(pages.flatMap(page), most);
        expect(
          sections
            .map(({ text }) => text)
            .join('')
            .replace(/\s/g, ''),
        ).toBe(pages.join('').replace(/\s/g, ''));
        for (const { text } of sections) expect(text.length).toBeLessThanOrEqual(most + 1);
      },
    ),
    { seed: 16 },
  ));

test('a currency is written one way', () => expect(formatAmount({ units: 150n, scale: 2 }, 'EUR')).toBe('€1.50'));

test('a name that was copied with one wrong letter is given as the file has it', () => {
  const sources = [{ path: 'a', file: 'a', text: 'Haldenby Glazing Ltd | Invoice' }];
  expect(
    ['Haldnby Glazing Ltd', 'Holdenby Glazing Ltd', 'Holdnby Glazing Ltd'].map((name) => locate(name, sources)?.text),
  ).toEqual(['Haldenby Glazing Ltd', 'Haldenby Glazing Ltd', undefined]);
});
